import * as z from 'zod';
import type { ReportedUsage } from './reported-usage';

/** Enough for the 12 months in which a cycle can be revised. */
const MAX_EARLIER_PLANS = 48;

/** The line was on this product just before `until`, in epoch milliseconds. */
const earlierPlanSchema = z.object({
  productId: z.string(),
  until: z.number(),
  /** Starlink or our own order gave the time. Otherwise it is when the change was noticed. */
  isExact: z.boolean(),
});
export type EarlierPlan = z.infer<typeof earlierPlanSchema>;

export const planHistorySchema = z.object({
  earlierPlans: z.array(earlierPlanSchema),
  /** The product changed, and Starlink's partial periods have not been read since. */
  needsPeriods: z.boolean(),
});
export type PlanHistory = z.infer<typeof planHistorySchema>;

interface LastSeen {
  planHistory?: PlanHistory;
  plan: { productId: string | null } | null;
  newest: { end: number } | null;
}

export function withEarlierPlans(known: EarlierPlan[], added: EarlierPlan[]): EarlierPlan[] {
  const distinct = new Map(
    [...known, ...added].map((plan) => [`${plan.productId}#${plan.until}`, plan]),
  );
  return [...distinct.values()].sort((a, b) => a.until - b.until).slice(-MAX_EARLIER_PLANS);
}

/** Starlink's usage names only the present product, so each change is noted as it is seen. */
export function nextPlanHistory(
  stored: LastSeen | undefined,
  { plan, hasChangedPlan, at }: ReportedUsage & { at: number },
): PlanHistory | undefined {
  const history = stored?.planHistory;
  const before = stored?.plan?.productId;
  if (!before || !plan?.productId || before === plan.productId) {
    return history ?? (hasChangedPlan ? { earlierPlans: [], needsPeriods: true } : undefined);
  }
  // A pending product takes over on the bill day, even on a line that ends then.
  const until = Math.min(at, stored.newest?.end ?? at);
  const left = { productId: before, until, isExact: false };
  return {
    earlierPlans: withEarlierPlans(history?.earlierPlans ?? [], [left]),
    needsPeriods: true,
  };
}
