import type { Attachment } from '#shared/statements/price-contracts';
import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import type { UsageHistory } from '../usage/usage-store';
import { blockCosts } from './block-costs';
import type { Cost, CycleFacts, BoughtTopUp } from './cost';
import { spanOf, type Span } from './held-days';
import type { CycleTerms, Tally } from './tally';
import type { LineOrders } from './line-orders';
import { overageCosts } from './overage-costs';
import { gapsOf, paidDaysOf, paidFrom } from './paid-days';
import { planCosts } from './plan-costs';
import { planPeriods, planTimeline, type PlanPeriod } from './plan-periods';
import type { PriceBook } from './price-book';
import { ownBlocks, type SharedBlocks } from './shared-blocks';

export interface BillingFacts extends UsageHistory {
  line: Line;
  orders: LineOrders;
  attachments: Attachment[];
  purchases: BoughtTopUp[];
  sharedBlocks: SharedBlocks;
  /** As the last finalised month left it. */
  tally: Tally | undefined;
}

export interface CostedCycle extends CycleFacts {
  costs: Cost[];
}

function billedTerms({ tally }: BillingFacts, span: Span): CycleTerms | undefined {
  return tally?.cycles.find((each) => each.start === span.start);
}

/** A cycle keeps the list prices and the setting that it was first billed with. */
function termsOf(
  facts: BillingFacts,
  span: Span,
  periods: PlanPeriod[],
  book: PriceBook,
): CycleTerms {
  const billed = billedTerms(facts, span);
  const listPriceOf = (productId: string | null) =>
    billed?.planCosts?.[productId ?? ''] ??
    (billed?.productId === productId ? billed.planCost : null) ??
    book.planCost(facts.line.accountNumber, productId);
  const prices = periods.flatMap(({ productId }) => {
    const price = listPriceOf(productId);
    return productId && price ? [[productId, price] as const] : [];
  });
  const productId = periods.at(-1)?.productId ?? null;
  return {
    ...span,
    productId,
    planCost: listPriceOf(productId),
    planCosts: Object.fromEntries(prices),
    earlyEnd: billed?.earlyEnd ?? book.earlyEnd,
  };
}

function costsOf(facts: CycleFacts, book: PriceBook): Cost[] {
  if (facts.days.length === 0) return [];
  return [...planCosts(facts), ...blockCosts(facts, book), ...overageCosts(facts)];
}

/** What Starlink charges for each wanted cycle, and whose cost it is. No day is in two cycles. */
export function lineCosts(
  facts: BillingFacts,
  book: PriceBook,
  { settledUntil, isWanted }: { settledUntil: number; isWanted(span: Span): boolean },
): CostedCycle[] {
  const { line, orders, purchases, sharedBlocks } = facts;
  const gaps = gapsOf(line, orders);
  const cycles = facts.cycles.map((cycle) => ({
    ...cycle,
    productId: cycle.productId ?? billedTerms(facts, spanOf(cycle))?.productId ?? null,
  }));
  const earlierPlans = [...facts.earlierPlans, ...orders.earlierPlans];
  const timeline = planTimeline({ presentProductId: line.productId, cycles, earlierPlans, gaps });

  const costed: CostedCycle[] = [];
  for (const cycle of cycles) {
    const span = spanOf(cycle);
    const start = Math.max(span.start, costed.at(-1)?.terms.end ?? settledUntil);
    if (!isWanted(span) || span.end <= start) continue;
    const unbilled = { start, end: span.end };
    const periods = planPeriods(timeline, paidFrom(gaps, unbilled), span.end * DAY);
    const terms = termsOf(facts, span, periods, book);
    const days = paidDaysOf(line, gaps, unbilled, terms.earlyEnd ?? book.earlyEnd);
    const blocks = ownBlocks(line, cycle, cycles, sharedBlocks);
    const ofCycle = { line, cycle, terms, blocks, periods, days, purchases, orders };
    costed.push({ ...ofCycle, costs: costsOf(ofCycle, book) });
  }
  return costed;
}
