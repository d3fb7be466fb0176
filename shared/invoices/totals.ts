import Big from 'big.js';
import { sumOf, toAmount } from '#shared/money/money';
import type { InvoiceLine, Totals } from './invoice';

type Taxed = Pick<InvoiceLine, 'amount' | 'taxRate'>;

export function lineAmount(quantity: string, unitPrice: string, currency: string): string {
  return toAmount(new Big(quantity).times(unitPrice), currency);
}

const baseAt = (rate: string, lines: Taxed[]) =>
  sumOf(lines.filter((line) => line.taxRate === rate).map((line) => line.amount));

/**
 * Tax is rounded once per rate, half away from zero. A credit note passes the lines that earlier
 * ones credited, and gets what its own add to their tax, so that the notes add up to the invoice.
 */
export function totalsOf(lines: Taxed[], currency: string, earlier: Taxed[] = []): Totals {
  const rates = [...new Set(lines.map((line) => line.taxRate))];
  const taxes = rates
    .sort((a, b) => Number(b) - Number(a))
    .map((rate) => {
      const taxOn = (base: Big) => toAmount(base.times(rate).div(100), currency);
      const base = baseAt(rate, lines);
      const earlierBase = baseAt(rate, earlier);
      const tax = new Big(taxOn(earlierBase.plus(base))).minus(taxOn(earlierBase));
      return { rate, base: toAmount(base, currency), tax: toAmount(tax, currency) };
    });
  const net = sumOf(taxes.map((each) => each.base));
  const tax = sumOf(taxes.map((each) => each.tax));
  return {
    net: toAmount(net, currency),
    taxes,
    tax: toAmount(tax, currency),
    total: toAmount(net.plus(tax), currency),
  };
}
