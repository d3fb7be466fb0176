import { execFileSync, spawnSync } from 'node:child_process';

export const hasPoppler = !spawnSync('pdftotext', ['-v']).error;

/** Each page's text as Poppler reads it, with runs of spaces made one. */
export function pagesOf(bytes) {
  const text = execFileSync('pdftotext', ['-layout', '-', '-'], { input: bytes, maxBuffer: 1e8 });
  return text.toString().replace(/ +/g, ' ').split('\f').slice(0, -1);
}
