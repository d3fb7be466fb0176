import Big from 'big.js';
import { decimalsOf } from '#shared/money/money';
import type { Money } from '#shared/statements/statement';
import { groupBy } from '../platform/chunks';

/** Asking `Intl` costs more than the arithmetic, and a large fleet rounds a million times. */
const decimals = new Map<string, number>();

/** Half up, to the currency's smallest unit. */
export function rounded(value: Big.BigSource, currency: string): string {
  const places = decimals.get(currency) ?? decimalsOf(currency);
  decimals.set(currency, places);
  return new Big(value).round(places, Big.roundHalfUp).toFixed(places);
}

export function sumOf(values: Big.BigSource[]): Big {
  return values.reduce<Big>((sum, value) => sum.plus(value), new Big(0));
}

export function totalsByCurrency(amounts: Money[]): Money[] {
  return [...groupBy(amounts, (each) => each.currency)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([currency, alike]) => ({
      amount: rounded(sumOf(alike.map((each) => each.amount)), currency),
      currency,
    }));
}
