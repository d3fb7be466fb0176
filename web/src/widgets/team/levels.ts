import { levelSchema, mayGiveLevel, type Level } from '#shared/access/permissions';
import { LEVEL_NAMES } from '#shared/users/contracts';
import { useSession } from '../../lib/session';

const HINTS: Record<Level, string> = {
  viewer: 'Sees the sites and their usage, and changes nothing.',
  operator: 'Also reboots, changes WiFi and makes requests.',
  manager: 'Also buys data, sees invoices, and manages sites, the team and API keys.',
};

/** The levels that the signed-in user may give, and the one that a member already has. */
export function useLevelOptions(clientId: string, current?: Level) {
  const { profile } = useSession();
  return levelSchema.options
    .filter((level) => level === current || mayGiveLevel(profile, level, clientId))
    .map((value) => ({ value, label: LEVEL_NAMES[value], hint: HINTS[value] }));
}
