import { levelSchema, type Level } from '#shared/access/permissions';
import { LEVEL_NAMES } from '#shared/users/contracts';

const HINTS: Record<Level, string> = {
  viewer: 'Sees the sites and their usage, and changes nothing.',
  operator: 'Also reboots, changes WiFi and makes requests.',
  manager: 'Also buys data, sees invoices, and manages sites, the team and API keys.',
};

export const LEVEL_OPTIONS = levelSchema.options.map((value) => ({
  value,
  label: LEVEL_NAMES[value],
  hint: HINTS[value],
}));
