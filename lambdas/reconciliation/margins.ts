import { totalsByCurrency } from '#shared/money/money';
import type { Margin } from '#shared/reconciliation/contracts';
import { groupBy } from '../platform/chunks';
import type { Excess } from '../statements/invoiced-costs';
import type { MarginRow } from './cost-of-sales';
import { readMonth } from './report-store';

function basisOf(rows: MarginRow[]): Margin['costBasis'] {
  if (rows.every((row) => Number(row.invoicedCost) === 0)) return 'expected';
  return rows.every((row) => Number(row.expectedCost) === 0) ? 'invoiced' : 'mixed';
}

export function marginOf(rows: MarginRow[]): Margin {
  const invoiced = rows.map((row) => ({ amount: row.invoicedCost, currency: row.costCurrency }));
  const expected = rows.map((row) => ({ amount: row.expectedCost, currency: row.costCurrency }));
  const margins = rows.flatMap(({ margin, sellCurrency }) =>
    margin === null ? [] : { amount: margin, currency: sellCurrency },
  );
  return {
    sell: totalsByCurrency(rows.map((row) => ({ amount: row.sell, currency: row.sellCurrency }))),
    cost: totalsByCurrency([...invoiced, ...expected]),
    invoicedCost: totalsByCurrency(invoiced),
    costBasis: basisOf(rows),
    margin: margins.length === rows.length ? totalsByCurrency(margins) : null,
  };
}

export function excessOf(row: MarginRow): Excess {
  const { excess, excessAsSold, costCurrency, sellCurrency } = row;
  return {
    costBasis: basisOf([row]),
    cost: [{ amount: excess, currency: costCurrency }],
    asSold: excessAsSold === null ? null : [{ amount: excessAsSold, currency: sellCurrency }],
  };
}

/**
 * By client id: sales of Starlink's products in the cycles that end in the month, with their cost
 * as invoiced where it has been. Empty for a month that has not been reconciled.
 */
export async function marginsByClient(month: string): Promise<Map<string, Margin>> {
  const byClient = groupBy((await readMonth(month)).margins, (row) => row.clientId);
  return new Map([...byClient].map(([clientId, rows]) => [clientId, marginOf(rows)]));
}
