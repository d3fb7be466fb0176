import Big from 'big.js';
import * as z from 'zod';

/** An exact decimal as text, such as `"12.50"`. Do arithmetic on it with big.js, never as a float. */
export const amountSchema = z
  .string()
  .regex(/^-?\d{1,12}(\.\d{1,8})?$/, 'Enter a number, such as 12.50');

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
  return new Big(value).toFixed(decimalsOf(currency), Big.roundHalfUp);
}

export function formatMoney(amount: string, currency: string): string {
  return formatOf(currency).formatter.format(Number(toAmount(amount, currency)));
}
