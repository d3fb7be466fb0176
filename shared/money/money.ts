import Big from 'big.js';
import * as z from 'zod';

/** An exact decimal as text, such as `"12.50"`. Do arithmetic on it with big.js, never as a float. */
export const amountSchema = z
  .string()
  .regex(/^-?\d{1,12}(\.\d{1,8})?$/, 'Enter a number, such as 12.50');

export const moneySchema = z.object({ amount: z.string(), currency: z.string() });
export type Money = z.infer<typeof moneySchema>;

export const currencySchema = z
  .string('Currency is required')
  .trim()
  .toUpperCase()
  .min(1, 'Currency is required')
  .regex(/^[A-Z]{3}$/, 'Use a three-letter currency code, such as USD');

/** Making a format takes a hundred times as long as rounding an amount, and a month has many. */
const formats = new Map<string, { formatter: Intl.NumberFormat; decimals: number }>();

function formatOf(currency: string) {
  const known = formats.get(currency);
  if (known) return known;
  const formatter = new Intl.NumberFormat('en-US', { style: 'currency', currency });
  const format = { formatter, decimals: formatter.resolvedOptions().maximumFractionDigits ?? 2 };
  formats.set(currency, format);
  return format;
}

/** How many decimals the currency has: 2 for USD, 0 for JPY. */
export function decimalsOf(currency: string): number {
  return formatOf(currency).decimals;
}

/** Rounds half up to the currency's smallest unit. It also makes exact a price that Starlink sent as a float. */
export function toAmount(value: Big.BigSource, currency: string): string {
  const decimals = decimalsOf(currency);
  // Rounded first, or a tiny credit would read -0.00.
  return new Big(value).round(decimals, Big.roundHalfUp).toFixed(decimals);
}

export function sumOf(values: Big.BigSource[]): Big {
  return values.reduce<Big>((sum, value) => sum.plus(value), new Big(0));
}

export function totalsByCurrency(amounts: Money[]): Money[] {
  const totals = new Map<string, Big>();
  for (const { amount, currency } of amounts) {
    totals.set(currency, new Big(amount).plus(totals.get(currency) ?? 0));
  }
  return [...totals]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([currency, total]) => ({ amount: toAmount(total, currency), currency }));
}

export function formatMoney(amount: string, currency: string): string {
  return formatOf(currency).formatter.format(Number(toAmount(amount, currency)));
}
