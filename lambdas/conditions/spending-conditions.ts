import type { Line } from '../lines/line';
import { defineCondition } from './condition';
import { onEachLine, openLine } from './line-condition';
import { readFleetFacts } from './line-facts';

/** Starlink has no spending limit, so a line's only ceiling is to be opted out. */
function hasCeiling(line: Line): boolean {
  return line.optInProductId === null;
}

export const noCeiling = defineCondition({
  kind: 'no_ceiling',
  isForClients: false,
  row: { label: 'No Ceiling', severity: 'neutral', action: openLine('Review Overage') },
  read: readFleetFacts,
  find: onEachLine(({ line, about, cycle }) => {
    if (hasCeiling(line)) return null;
    return {
      about,
      detail: 'Opted in to overage, so Starlink charges for data past its allowance without limit.',
      since: null,
      weight: cycle?.usedPercent ?? 0,
    };
  }),
});
