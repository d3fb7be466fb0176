import { LOW_AT_PERCENT, type LowSite } from '#shared/client-home/contracts';
import { DAY } from '#shared/time/durations';
import type { HeldCycle } from '../usage/held-cycles';

/** A few busy days at a cycle's start would otherwise put most sites on the list. */
const FORECAST_AFTER = 3 * DAY;

/** Those that have run out come first, then those that soon will. */
function urgencyOf({ usedPercent, runsOutAt, renewsAt }: LowSite): string {
  if (usedPercent >= 100) return '0';
  return runsOutAt ? `1 ${runsOutAt}` : `2 ${renewsAt}`;
}

export function lowSitesOf(held: HeldCycle[], now: number): LowSite[] {
  const sites = held.flatMap(({ line, cycle }): LowSite[] => {
    const { usedPercent, allowanceGb, priorityGb: usedGb, endDate: renewsAt } = cycle;
    if (usedPercent === null || allowanceGb === null) return [];
    const isSettled = now - Date.parse(cycle.startDate) >= FORECAST_AFTER;
    const runsOutAt = isSettled ? cycle.runsOutAt : null;
    if (usedPercent < LOW_AT_PERCENT && !runsOutAt) return [];
    const { serviceLineNumber, nickname } = line;
    return [{ serviceLineNumber, nickname, usedGb, allowanceGb, usedPercent, runsOutAt, renewsAt }];
  });
  return sites.sort(
    (a, b) => urgencyOf(a).localeCompare(urgencyOf(b)) || b.usedPercent - a.usedPercent,
  );
}
