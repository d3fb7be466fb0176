import * as z from 'zod';
import { moneySchema, sumOf, toAmount, type Money } from '#shared/money/money';
import { dateOf } from '#shared/statements/calendar';
import { productKindSchema } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { batchesOf, lastTallies, readBillingFacts, type Billing } from './billing-facts';
import { AUTOMATIC, type Cost } from './cost';
import { costOfShare, cycleCharges } from './cycle-charges';
import type { Entry } from './tally';
import { lineCosts, type CostedCycle, type BillingFacts } from './line-costs';
import type { PriceBook } from './price-book';
import { priceCharges } from './price-charges';

const money = moneySchema.nullable();

/** What Starlink should charge for one product in one cycle of a line. */
export const expectedCostSchema = z.object({
  serviceLineNumber: z.string(),
  kind: productKindSchema,
  /** For overage, the plan's. */
  productId: z.string().nullable(),
  cycle: z.object({ start: z.number(), end: z.number() }),
  firstDay: z.string(),
  lastDay: z.string(),
  quantity: z.number(),
  unitCost: money,
  cost: money,
  isAutomatic: z.boolean(),
  /** Set where this is the line's share of a pool's blocks. Such a cost is not rounded. */
  poolId: z.string().nullable(),
  /** `sell` is null without a client or a price. A billed cycle has the price that it was billed at. */
  parts: z.array(
    z.object({ clientId: z.string().nullable(), cost: z.string().nullable(), sell: money }),
  ),
});
export type ExpectedCost = z.infer<typeof expectedCostSchema>;

function rounded(money: Money | null): Money | null {
  return money && { ...money, amount: toAmount(money.amount, money.currency) };
}

/** An item in place of the plan's price counts as the price of the cycle's last plan. */
function sellOf(entries: Entry[]): Money | null {
  const priced = entries.filter((entry) => entry.unitPrice !== null);
  const currency =
    priced.findLast((entry) => Number(entry.amount) !== 0)?.currency ?? priced[0]?.currency;
  if (!currency) return null;
  const amounts = priced.filter((each) => each.currency === currency).map((each) => each.amount);
  return { amount: toAmount(sumOf(amounts), currency), currency };
}

function ofCycle(costed: CostedCycle, facts: BillingFacts, book: PriceBook): ExpectedCost[] {
  const charges = cycleCharges({ ...costed, attachments: facts.attachments }, book);
  const entries = priceCharges(charges, facts.tally?.entries ?? [], book);
  const lastPlan = costed.costs.findLast((cost) => cost.kind === 'plan');
  const entriesOf = (cost: Cost, clientId: string | null) => {
    const own = charges.filter(
      ({ origin, source }) =>
        origin === cost || (cost === lastPlan && 'replacesPlan' in source && source.replacesPlan),
    );
    return entries.filter(
      (entry) => entry.clientId === clientId && own.some(({ key }) => key === entry.key),
    );
  };
  return costed.costs.map((cost) => ({
    serviceLineNumber: facts.line.serviceLineNumber,
    kind: cost.kind,
    productId: cost.productId,
    cycle: { start: costed.terms.start, end: costed.terms.end },
    firstDay: dateOf(cost.firstDay),
    lastDay: dateOf(cost.lastDay),
    quantity: cost.quantity.toNumber(),
    unitCost: cost.unitCost,
    cost: cost.poolId ? cost.total : rounded(cost.total),
    isAutomatic: cost.tag.startsWith(AUTOMATIC),
    poolId: cost.poolId,
    parts: cost.shares.map((share) => ({
      clientId: share.clientId,
      cost: rounded(costOfShare(cost, share))?.amount ?? null,
      sell: sellOf(entriesOf(cost, share.clientId)),
    })),
  }));
}

/** For each cycle that ends after `sinceDay`, the running one included. */
export function expectedCostsOf(facts: BillingFacts, book: PriceBook, sinceDay: number) {
  const cycles = lineCosts(facts, book, { settledUntil: 0, isWanted: ({ end }) => end > sinceDay });
  return cycles.flatMap((costed) => ofCycle(costed, facts, book));
}

/** By the rules that statements use, for lines with and without a client. */
export async function expectedCosts(lines: Line[], billing: Billing, sinceDay: number) {
  const costs: ExpectedCost[] = [];
  for (const [name, batch] of batchesOf(lines)) {
    const facts = await readBillingFacts(batch, await lastTallies(name, billing), billing);
    costs.push(...facts.flatMap((each) => expectedCostsOf(each, billing.book, sinceDay)));
  }
  return costs;
}
