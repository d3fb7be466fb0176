import { roleSchema } from '#shared/access/permissions';
import { ROLE_NAMES } from '#shared/users/contracts';

export const ROLE_OPTIONS = roleSchema.options.map((value) => ({
  value,
  label: ROLE_NAMES[value],
}));
