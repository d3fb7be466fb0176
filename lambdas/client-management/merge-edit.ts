import { conflict } from '#shared/api/errors';
import type { Client } from '#shared/clients/contracts';

const FIELDS = ['name', 'contactEmail', 'contactPhone', 'notes'] as const;
type Details = Pick<Client, (typeof FIELDS)[number]>;

/** Lays an edit over what others have saved since `shown`. Refuses a field that both changed. */
export function mergeEdit(stored: Details, edited: Details, shown: Details = stored): Details {
  const merged = { ...edited };
  const clashes: Record<string, string> = {};
  for (const field of FIELDS) {
    if (edited[field] === shown[field]) merged[field] = stored[field];
    else if (stored[field] !== shown[field] && stored[field] !== edited[field]) {
      const change = stored[field] ? `changed this to “${stored[field]}”` : 'cleared this';
      clashes[field] = `Someone else has ${change}. Open the form again to replace it`;
    }
  }
  if (Object.keys(clashes).length === 0) return merged;
  throw conflict('Someone else has changed this client, so nothing was saved', clashes);
}
