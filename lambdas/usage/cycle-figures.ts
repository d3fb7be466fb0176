import { DAY, HOUR, toIso } from '#shared/time/durations';
import type { UsageCycle, UsageDay } from '#shared/usage/contracts';
import { roundGb, sumDays, type Amounts, type Cycle } from './cycle';
import { extrasOf } from './extras';

const NOTHING: Amounts = [0, 0, 0, 0];

/** Stops a placeholder date, such as the year 1, from filling a reply with empty days. */
const MAX_DAYS = 366;

interface Viewpoint {
  now: number;
  /** When Starlink last confirmed the figures. A forecast's rate is measured up to then. */
  syncedAt: number;
  /** A line that has ended uses no more, though its cycle runs on. */
  hasEnded: boolean;
}

export function named([priorityGb, optInPriorityGb, standardGb, nonBillableGb]: Amounts) {
  return {
    priorityGb,
    optInPriorityGb,
    standardGb,
    nonBillableGb,
    totalGb: roundGb(priorityGb + standardGb + nonBillableGb),
    billableGb: roundGb(priorityGb + standardGb),
  };
}

export function isCurrentAt({ start, end }: Pick<Cycle, 'start' | 'end'>, now: number): boolean {
  return start <= now && now < end;
}

/** A cycle's totals, share of its allowance and forecast, counting from `from` if that is later. */
export function cycleFigures(
  cycle: Pick<Cycle, 'start' | 'end' | 'totals' | 'allowanceGb'>,
  { now, syncedAt, hasEnded }: Viewpoint,
  from = cycle.start,
): Omit<UsageCycle, 'days'> {
  const { start, end, allowanceGb } = cycle;
  const amounts = named(cycle.totals);
  const isCurrent = isCurrentAt(cycle, now);
  const isPartial = from > start;
  const since = Math.max(start, from);
  // In whole hours, so that a sync which finds nothing new does not move the forecast.
  const elapsed = Math.floor((Math.min(syncedAt, end) - since) / HOUR) * HOUR;
  // A few hours say little about a month.
  const canForecast = isCurrent && !hasEnded && elapsed >= DAY;

  // The rest of a partial cycle also drew on the allowance, and is not the viewer's to know.
  const used = allowanceGb && !isPartial ? amounts.priorityGb / allowanceGb : null;
  const runsOut = canForecast && used && used < 1 ? since + elapsed / used : Infinity;
  return {
    startDate: toIso(start),
    endDate: toIso(end),
    isCurrent,
    isPartial,
    ...amounts,
    allowanceGb,
    // Rounded down, so that 100 means that the allowance is gone.
    usedPercent: used === null ? null : Math.floor(roundGb(used * 1000)) / 10,
    forecastGb: canForecast
      ? Math.round((100 * amounts.billableGb * (end - since)) / elapsed) / 100
      : null,
    runsOutAt: runsOut < end ? toIso(Math.round(runsOut)) : null,
  };
}

/** Every day of the cycle up to today, with zeros for those that Starlink left out. */
export function elapsedDays(cycle: Cycle, now: number, from = cycle.start): UsageDay[] {
  const days = new Map(cycle.days);
  const last = Math.floor(Math.min(now, cycle.end - 1) / DAY);
  const first = Math.max(Math.floor(Math.max(cycle.start, from) / DAY), last - MAX_DAYS);
  for (let day = first; day <= last; day++) {
    if (!days.has(day)) days.set(day, NOTHING);
  }
  return [...days]
    .sort(([a], [b]) => a - b)
    .map(([day, amounts]) => ({ date: toIso(day * DAY).slice(0, 10), ...named(amounts) }));
}

/**
 * The cycles as someone sees them who may look back to `visibleFrom`, newest first. A day cannot
 * be split, so the day on which a line changed hands is left out unless that was at midnight.
 */
export function visibleCycles(
  cycles: Cycle[],
  viewpoint: Viewpoint,
  visibleFrom: number,
): UsageCycle[] {
  const from = visibleFrom > 0 ? Math.ceil(visibleFrom / DAY) * DAY : -Infinity;
  const shown = cycles
    .filter((cycle) => cycle.end > from)
    .map((cycle) => {
      const days = cycle.days.filter(([day]) => day * DAY >= from);
      const isWhole = cycle.start >= from && days.length === cycle.days.length;
      const own = isWhole ? cycle : { ...cycle, days, totals: sumDays(days) };
      const { topUpGb, overageGb } = extrasOf(cycle);
      return {
        ...cycleFigures(own, viewpoint, from),
        ...(isWhole && { topUpGb, overageGb }),
        days: elapsedDays(own, viewpoint.now, from),
      };
    })
    .reverse();
  const current = shown.find((cycle) => cycle.isCurrent);
  return shown.map((cycle) => ({ ...cycle, isCurrent: cycle === current }));
}
