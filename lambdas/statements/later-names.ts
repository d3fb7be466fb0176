import type { Row } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { holderAt } from './held-days';

/** A row has the line's name at the time of calculation, which may be that of a later site. */
export function withoutLaterName(row: Row, line: Line | undefined, calculatedAt: string): Row {
  const at = Date.parse(calculatedAt);
  const wasHeld = !line || holderAt(line.assignments, at) === row.clientId;
  return wasHeld && !row.hasChangedHands ? row : { ...row, hasChangedHands: true, nickname: null };
}
