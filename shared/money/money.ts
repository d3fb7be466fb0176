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

function formatterFor(currency: string) {
  return new Intl.NumberFormat('en-US', { style: 'currency', currency });
}

/** How many decimals the currency has: 2 for USD, 0 for JPY. */
export function decimalsOf(currency: string): number {
  return formatterFor(currency).resolvedOptions().maximumFractionDigits ?? 2;
}

/** Rounds half up to the currency's smallest unit. It also makes exact a price that Starlink sent as a float. */
export function toAmount(value: Big.BigSource, currency: string): string {
  return new Big(value).toFixed(decimalsOf(currency), Big.roundHalfUp);
}

export function formatMoney(amount: string, currency: string): string {
  return formatterFor(currency).format(Number(toAmount(amount, currency)));
}
