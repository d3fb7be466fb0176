import { toIso } from '#shared/time/durations';
import type { UsagePlan } from '#shared/usage/contracts';
import { isCurrentAt } from '../usage/cycle-figures';
import { loadNewestUsage } from '../usage/newest-usage';

/** What only Starlink's usage reports say about an account's lines and products. */
export async function loadPlanFacts(accountNumber: string) {
  const byLine = await loadNewestUsage(accountNumber);
  const now = Date.now();
  const byProduct = new Map<string | null, UsagePlan>();
  for (const { plan } of byLine.values()) {
    if (plan && plan.isMobilePlan !== null) byProduct.set(plan.productId, plan);
  }
  return {
    isMobile: (productId: string) => byProduct.get(productId)?.isMobilePlan ?? null,
    /** Just after a change the line's own report is about its old product, so another line's stands in. */
    planOf(serviceLineNumber: string, productId: string): UsagePlan | undefined {
      const own = byLine.get(serviceLineNumber)?.plan;
      return own?.productId === productId ? own : byProduct.get(productId);
    },
    nextBillDate(serviceLineNumber: string): string | null {
      const cycle = byLine.get(serviceLineNumber)?.newest;
      return cycle && isCurrentAt(cycle, now) ? toIso(cycle.end) : null;
    },
  };
}
