import { FIT } from '#shared/api/search';

export const NOTHING = { items: [], total: 0, fit: FIT.words };

/** The first `limit` of the items that fit, best fit first and otherwise in their given order. */
export function bestOf<Item>(items: Item[], limit: number, fitOf: (item: Item) => number | null) {
  const byFit: Item[][] = Object.values(FIT).map(() => []);
  for (const item of items) {
    const fit = fitOf(item);
    if (fit !== null) byFit[fit]?.push(item);
  }
  const best = byFit.findIndex((found) => found.length > 0);
  return {
    items: byFit.flatMap((found) => found.slice(0, limit)).slice(0, limit),
    total: byFit.reduce((sum, found) => sum + found.length, 0),
    fit: best < 0 ? FIT.words : best,
  };
}
