import Big from 'big.js';
import * as z from 'zod';
import { formatMoney, sumOf, toAmount } from '#shared/money/money';
import type { Finding } from '#shared/reconciliation/finding';
import { groupBy } from '../platform/chunks';
import type { ExpectedCost } from '../statements/expected-costs';
import { daysOf, finding, monthOfDay } from './findings';
import type { Settlement } from './settle-due';

export type RateOf = (from: string, to: string) => string | null;

/** A client's sales and their cost in a month, for one pair of currencies. */
export const marginRowSchema = z.object({
  month: z.string(),
  clientId: z.string(),
  sell: z.string(),
  sellCurrency: z.string(),
  invoicedCost: z.string(),
  /** Expected, and not on an invoice that has been read. */
  expectedCost: z.string(),
  costCurrency: z.string(),
  /** In `sellCurrency`. Null without a selling price or a needed rate. */
  margin: z.string().nullable(),
  /** By how much the invoices exceed the expected cost. */
  excess: z.string(),
  /** The same in `sellCurrency`. Null without a needed rate. */
  excessAsSold: z.string().nullable(),
});
export type MarginRow = z.infer<typeof marginRowSchema>;

function convert(amount: Big, from: string, to: string, rateOf: RateOf): Big | null {
  const rate = from === to ? 1 : rateOf(from, to);
  return rate === null ? null : amount.times(rate);
}

interface MarginPart extends Pick<
  MarginRow,
  'month' | 'clientId' | 'sellCurrency' | 'costCurrency'
> {
  isPriced: boolean;
  sell: Big;
  invoicedCost: Big;
  expectedCost: Big;
  excess: Big;
}

/** Like statements, a cycle counts in the month of its last day. */
function salesOf({ due, instalments, outstanding }: Settlement): MarginPart[] {
  const invoiced = sumOf(instalments.flatMap(({ charges }) => charges.map(({ amount }) => amount)));
  const excess = invoiced.plus(outstanding).minus(due.total);
  const parts = due.costs.flatMap((cost) => cost.parts);
  return parts.flatMap(({ clientId, cost, sell }) => {
    if (clientId === null) return [];
    const share = due.total.eq(0)
      ? new Big(1).div(parts.length)
      : new Big(cost ?? 0).div(due.total);
    return {
      month: monthOfDay(due.cycle.end - 1),
      clientId,
      sellCurrency: sell?.currency ?? due.currency,
      costCurrency: due.currency,
      isPriced: sell !== null,
      sell: new Big(sell?.amount ?? 0),
      invoicedCost: invoiced.times(share),
      expectedCost: outstanding.times(share),
      excess: excess.times(share),
    };
  });
}

function plus(sum: MarginPart, sale: MarginPart): MarginPart {
  return {
    ...sum,
    isPriced: sum.isPriced && sale.isPriced,
    sell: sum.sell.plus(sale.sell),
    invoicedCost: sum.invoicedCost.plus(sale.invoicedCost),
    expectedCost: sum.expectedCost.plus(sale.expectedCost),
    excess: sum.excess.plus(sale.excess),
  };
}

function rowOf({ isPriced, ...sum }: MarginPart, rateOf: RateOf): MarginRow {
  const { sell, sellCurrency, costCurrency } = sum;
  const asSold = (amount: Big) => convert(amount, costCurrency, sellCurrency, rateOf);
  const invoicedCost = toAmount(sum.invoicedCost, costCurrency);
  const expectedCost = toAmount(sum.expectedCost, costCurrency);
  const excess = toAmount(sum.excess, costCurrency);
  const cost = asSold(sumOf([invoicedCost, expectedCost]));
  const excessAsSold = Number(excess) === 0 ? new Big(0) : asSold(new Big(excess));
  return {
    ...sum,
    sell: toAmount(sell, sellCurrency),
    invoicedCost,
    expectedCost,
    margin: cost && isPriced ? toAmount(sell.minus(cost), sellCurrency) : null,
    excess,
    excessAsSold: excessAsSold && toAmount(excessAsSold, sellCurrency),
  };
}

/** Keeps only each client's sums, so that no settlement has to be kept. */
export function sumMargins(rateOf: RateOf) {
  const sums = new Map<string, MarginPart>();
  return {
    add(settlement: Settlement): void {
      for (const sale of salesOf(settlement)) {
        const key = [sale.month, sale.clientId, sale.sellCurrency, sale.costCurrency].join(' ');
        const sum = sums.get(key);
        sums.set(key, sum ? plus(sum, sale) : sale);
      }
    },
    rows: () => [...sums.values()].map((sum) => rowOf(sum, rateOf)),
  };
}

/**
 * A client's whole cycle of a line is judged, as data may be priced into its plan. The cost is the
 * expected one, so that an overcharge is not counted as lost twice.
 */
export function belowCostFindings(expected: ExpectedCost[], rateOf: RateOf): Finding[] {
  const sold = expected.flatMap((of) =>
    of.parts.flatMap((part) => (part.clientId && of.cost ? { ...part, of } : [])),
  );
  const groups = groupBy(sold, ({ of, clientId }) =>
    [of.serviceLineNumber, of.cycle.start, clientId].join(' '),
  );
  return [...groups].flatMap(([key, parts]) => {
    const [first] = parts;
    const currency = first?.sell?.currency;
    if (!first || !currency || parts.some(({ sell }) => sell?.currency !== currency)) return [];
    const costs = parts.map(({ cost, of }) =>
      convert(new Big(cost ?? 0), of.cost?.currency ?? currency, currency, rateOf),
    );
    if (costs.includes(null)) return [];
    const cost = toAmount(sumOf(costs.map((each) => each ?? 0)), currency);
    const sell = toAmount(sumOf(parts.map((part) => part.sell?.amount ?? 0)), currency);
    if (new Big(sell).gte(cost)) return [];
    return finding([key], {
      kind: 'below_cost',
      month: monthOfDay(first.of.cycle.end - 1),
      invoiceId: null,
      serviceLineNumber: first.of.serviceLineNumber,
      clientId: first.clientId,
      product: 'Plan and data',
      ...daysOf(first.of.cycle),
      amount: new Big(cost).minus(sell),
      currency,
      evidence: `Sold for ${formatMoney(sell, currency)}. Costs ${formatMoney(cost, currency)}.`,
    });
  });
}
