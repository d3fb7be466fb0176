import { DAY } from '#shared/time/durations';
import type { Cycle } from '../usage/cycle';
import type { EarlierPlan } from '../usage/plan-history';
import { spanOf } from './held-days';
import { gapAt, type Gap } from './paid-days';

/** A stretch on one product, in epoch milliseconds, with `to` excluded. */
export interface PlanPeriod {
  productId: string | null;
  from: number;
  to: number;
}

/** Each product with the time until which the line was on it, oldest first. The last has no end. */
export type PlanTimeline = { productId: string | null; until: number }[];

interface PlanEvidence {
  presentProductId: string | null;
  cycles: Cycle[];
  earlierPlans: EarlierPlan[];
  gaps: Gap[];
}

const endOf = (cycle: Cycle) => spanOf(cycle).end * DAY;

/** Whether an exact record shows that the line had left the product earlier in that cycle. */
function isOutdated(plan: EarlierPlan, exact: EarlierPlan[], cycles: Cycle[]): boolean {
  const cycle = cycles.find((each) => each.start < plan.until && plan.until <= endOf(each));
  const lastChange = exact.findLast(
    ({ until }) => until <= plan.until && until > (cycle?.start ?? Infinity),
  );
  return lastChange?.productId === plan.productId;
}

export function planTimeline(evidence: PlanEvidence): PlanTimeline {
  const { presentProductId, cycles, earlierPlans, gaps } = evidence;
  const byTime = (a: EarlierPlan, b: EarlierPlan) => a.until - b.until;
  const exact = earlierPlans.filter((plan) => plan.isExact).sort(byTime);
  const noticed = earlierPlans.filter((plan) => !plan.isExact);
  const ofCycles = cycles.flatMap((cycle) =>
    cycle.productId ? { productId: cycle.productId, until: endOf(cycle), isExact: false } : [],
  );
  const rough = [...noticed, ...ofCycles].filter((plan) => !isOutdated(plan, exact, cycles));
  // A line stays on its product while it has no service, whatever was pending.
  const known = [...exact, ...rough]
    .sort(byTime)
    .map(({ productId, until }) => ({ productId, until: gapAt(gaps, until)?.to ?? until }));
  return [...known, { productId: presentProductId, until: Infinity }];
}

export function planPeriods(timeline: PlanTimeline, from: number, to: number): PlanPeriod[] {
  const periods: PlanPeriod[] = [];
  for (const { productId, until } of timeline) {
    const last = periods.at(-1);
    const period = { productId, from: last?.to ?? from, to: Math.min(until, to) };
    if (period.to <= period.from) continue;
    if (last?.productId === productId) last.to = period.to;
    else periods.push(period);
  }
  return periods;
}
