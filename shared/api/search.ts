type Fields = (string | null | undefined)[];

const BETWEEN_FIELDS = '\u0000';

/** Text as search compares it: no case, no accents. */
export function fold(text: string): string {
  return text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
}

/** Fields joined so that no word can match across two of them. */
export function searchableText(fields: Fields): string {
  return fold(fields.filter(Boolean).join(BETWEEN_FIELDS));
}

/** Punctuation stays part of its word. */
export function wordsOf(search: string): string[] {
  return fold(search).split(/\s+/).filter(Boolean);
}

/** Whether each word is somewhere in `texts`, which `searchableText` made. */
export function hasWords(words: string[], ...texts: string[]): boolean {
  return words.every((word) => texts.some((text) => text.includes(word)));
}

/** Keeps the items that have each word of `search` in any of their fields. */
export function filterBySearch<Item>(
  items: Item[],
  search: string,
  fieldsOf: (item: Item) => Fields,
): Item[] {
  const words = wordsOf(search);
  if (words.length === 0) return items;
  return items.filter((item) => hasWords(words, searchableText(fieldsOf(item))));
}

/** How well a text fits a search, best first. */
export const FIT = { wholeField: 0, phrase: 1, words: 2 };

/** Gives the fit of a searchable text to `search`, or null if a word is missing from it. */
export function fitTo(search: string): (text: string) => number | null {
  const words = wordsOf(search);
  const phrase = words.join(' ');
  const asField = BETWEEN_FIELDS + phrase + BETWEEN_FIELDS;
  return (text) => {
    if (!hasWords(words, text)) return null;
    if (!text.includes(phrase)) return FIT.words;
    return (BETWEEN_FIELDS + text + BETWEEN_FIELDS).includes(asField) ? FIT.wholeField : FIT.phrase;
  };
}
