/** A file that cannot be read at all. The message says why, and what to do. */
export class UnreadableFile extends Error {}

const MAX_BYTES = 10 * 1024 * 1024;
export const MAX_ROWS = 50_000;
/** How far down the header may be, below a title or notes. */
export const HEADER_SEARCH_ROWS = 30;

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_BYTES) throw new UnreadableFile('The file is larger than 10 MB. Split it.');
}

export function tooManyRows(): UnreadableFile {
  return new UnreadableFile('The file has more than 50,000 rows. Split it.');
}
