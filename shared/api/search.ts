/** Text as search compares it: no case, no accents. */
export function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Fields joined so that no search can match across two of them. */
export function searchableText(fields: (string | null | undefined)[]): string {
  return fold(fields.filter(Boolean).join('\u0000'));
}

/** Keeps the items that have `search`, taken literally, in one of their fields. */
export function filterBySearch<Item>(
  items: Item[],
  search: string,
  fieldsOf: (item: Item) => (string | null | undefined)[],
): Item[] {
  const needle = fold(search);
  return needle ? items.filter((item) => searchableText(fieldsOf(item)).includes(needle)) : items;
}
