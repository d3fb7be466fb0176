import { monthlyPrice, type Product, type RecurringBlocks } from '#shared/catalog/product';
import type { Plan } from '#shared/line-commands/plan';
import type { Line } from '../lines/line';
import { listUsageSummaries } from '../usage/usage-summaries';

/**
 * A line resumes with its recurring data, which a plan from stored data leaves out. Its newest cycle
 * stands in. If Starlink has other blocks for it, the order is refused for its price.
 */
export async function withOwnBlocks(lines: Line[]) {
  const blocks = new Map<string, RecurringBlocks>();
  for (const accountNumber of new Set(lines.map((line) => line.accountNumber))) {
    for (const summary of await listUsageSummaries(accountNumber)) {
      blocks.set(summary.serviceLineNumber, summary.recurringBlocks);
    }
  }
  return ({ serviceLineNumber }: Line, plan: Plan, product: Product | undefined): Plan =>
    product ? { ...plan, price: monthlyPrice(product, blocks.get(serviceLineNumber) ?? []) } : plan;
}
