/** A name as it is stored: single spaces, and no invisible characters. */
export function tidyName(name: string): string {
  return name
    .replace(/[\u00ad\u200b\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Client names are unique in this form. */
export function comparableName(name: string): string {
  return tidyName(name).normalize('NFC').toLowerCase();
}
