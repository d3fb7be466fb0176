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
});
export type MarginRow = z.infer<typeof marginRowSchema>;

function convert(amount: Big, from: string, to: string, rateOf: RateOf): Big | null {
  const rate = from === to ? 1 : rateOf(from, to);
  return rate === null ? null : amount.times(rate);
}

function salesOf({ due, instalments, outstanding }: Settlement) {
  const invoiced = sumOf(instalments.flatMap(({ charges }) => charges.map(({ amount }) => amount)));
  return due.costs
    .flatMap(({ parts }) => parts)
    .flatMap(({ clientId, cost, sell }) => {
      if (clientId === null) return [];
      const share = due.total.eq(0) ? new Big(0) : new Big(cost ?? 0).div(due.total);
      return {
        month: monthOfDay(due.cycle.end - 1),
        clientId,
        sell: sell?.amount ?? null,
        sellCurrency: sell?.currency ?? due.currency,
        invoicedCost: invoiced.times(share),
        expectedCost: outstanding.times(share),
        costCurrency: due.currency,
      };
    });
}

/** Like statements, a cycle counts in the month of its last day. */
export function marginRows(settlements: Settlement[], rateOf: RateOf): MarginRow[] {
  const groups = groupBy(settlements.flatMap(salesOf), (sale) =>
    [sale.month, sale.clientId, sale.sellCurrency, sale.costCurrency].join(' '),
  );
  return [...groups.values()].flatMap((sales) => {
    const [first] = sales;
    if (!first) return [];
    const { sellCurrency, costCurrency } = first;
    const sell = sumOf(sales.map((sale) => sale.sell ?? 0));
    const invoicedCost = toAmount(sumOf(sales.map((sale) => sale.invoicedCost)), costCurrency);
    const expectedCost = toAmount(sumOf(sales.map((sale) => sale.expectedCost)), costCurrency);
    const cost = convert(sumOf([invoicedCost, expectedCost]), costCurrency, sellCurrency, rateOf);
    const isPriced = sales.every((sale) => sale.sell !== null);
    const margin = cost && isPriced ? toAmount(sell.minus(cost), sellCurrency) : null;
    return { ...first, sell: toAmount(sell, sellCurrency), invoicedCost, expectedCost, margin };
  });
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
