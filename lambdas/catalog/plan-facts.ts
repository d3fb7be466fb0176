import type { UsagePlan } from '#shared/usage/contracts';
import { listUsageSummaries } from '../usage/usage-summaries';

/** What only Starlink's usage reports say about an account's lines and products. */
export async function loadPlanFacts(accountNumber: string) {
  const summaries = await listUsageSummaries(accountNumber);
  const byLine = new Map(summaries.map((summary) => [summary.serviceLineNumber, summary]));
  const byProduct = new Map<string | null, UsagePlan>();
  for (const { plan } of summaries) {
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
      const cycle = byLine.get(serviceLineNumber)?.cycle;
      return cycle?.isCurrent ? cycle.endDate : null;
    },
  };
}
