import { totalsByCurrency } from '#shared/money/money';
import type { Row, Totals } from '#shared/statements/statement';
import { sumGb } from '../usage/cycle';

export function totalsOf(rows: Row[]): Totals {
  const margins = rows.flatMap(({ margin, currency }) =>
    margin === null ? [] : { amount: margin, currency },
  );
  const costs = rows.flatMap(({ cost }) => (cost && Number(cost.amount) !== 0 ? cost : []));
  return {
    lineCount: new Set(rows.flatMap((row) => row.serviceLineNumber || [])).size,
    daysHeld: rows.reduce((sum, row) => sum + row.daysHeld, 0),
    usageGb: sumGb(rows.map((row) => row.usageGb)),
    topUpGb: sumGb(rows.map((row) => row.topUpGb)),
    adjustmentCount: rows.filter((row) => row.isAdjustment).length,
    sell: totalsByCurrency(rows),
    cost: totalsByCurrency(costs),
    margin: margins.length === rows.length ? totalsByCurrency(margins) : null,
  };
}
