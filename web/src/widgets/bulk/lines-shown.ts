import type { PreviewLine } from '#shared/batches/preview';

export const LINES_SHOWN = 100;
/** So that a long list still says why lines are skipped. */
const ROOM_FOR_SKIPPED = 20;

/** The lines that will change, in the server's order, which has warnings first. Then skipped ones. */
export function linesShown(lines: PreviewLine[]): PreviewLine[] {
  const skipped = lines.filter((line) => line.isSkipped);
  const changing = lines
    .filter((line) => !line.isSkipped)
    .slice(0, LINES_SHOWN - Math.min(skipped.length, ROOM_FOR_SKIPPED));
  return [...changing, ...skipped].slice(0, LINES_SHOWN);
}
