import * as z from 'zod';

export const searchSchema = z.string().trim().max(200).default('');

/** The input of a searched list with numbered pages. Spread it into a contract's input. */
export function pageInput(defaultLimit: number) {
  return {
    search: searchSchema,
    page: z.int().min(1).max(1_000_000).default(1),
    limit: z.int().min(1).max(1000).default(defaultLimit),
  };
}

export function pageOutput<Item extends z.ZodType>(item: Item) {
  return z.object({ items: z.array(item), total: z.int(), page: z.int() });
}

/** One page of `items`. A page beyond the end gives the last one. */
export function pageOf<Item>(items: Item[], { page, limit }: { page: number; limit: number }) {
  const shown = Math.max(1, Math.min(page, Math.ceil(items.length / limit)));
  return {
    items: items.slice((shown - 1) * limit, shown * limit),
    total: items.length,
    page: shown,
  };
}

export type SortValue = string | number | boolean | null | undefined;

const collator = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });

/**
 * Each text's place in the collator's order. The collator is slow, so it gets each text once, and
 * in an order that is nearly right.
 */
function ranksOf(texts: string[]): Map<string, number> {
  const ranks = new Map<string, number>();
  let [previous, rank] = ['', 0];
  for (const text of [...new Set(texts)].sort().sort(collator.compare)) {
    if (collator.compare(previous, text) !== 0) rank++;
    ranks.set((previous = text), rank);
  }
  return ranks;
}

/** A sorted copy, with missing values last in either direction. */
export function sortBy<Item>(
  items: readonly Item[],
  valueOf: (item: Item) => SortValue,
  order: 'asc' | 'desc' = 'asc',
): Item[] {
  const direction = order === 'asc' ? 1 : -1;
  const values = items.map((item) => valueOf(item) ?? null);
  const ranks = ranksOf(values.filter((value) => typeof value === 'string'));
  const valued = items.map((item, at) => {
    const value = values[at] ?? null;
    return { item, value: typeof value === 'string' ? (ranks.get(value) ?? null) : value };
  });
  valued.sort(({ value: a }, { value: b }) => {
    if (a === b) return 0;
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return direction * (Number(a) - Number(b));
  });
  return valued.map(({ item }) => item);
}
