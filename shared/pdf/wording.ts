import Big from 'big.js';
import { decimalsOf } from '#shared/money/money';

// These are spelt out, not left to Intl, so that no update of Node changes an issued document.

const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

/** `2026-12` reads December 2026. */
export function monthText(month: string): string {
  return `${MONTHS[Number(month.slice(5, 7)) - 1]} ${month.slice(0, 4)}`;
}

/** `2026-12-05` reads 5 Dec 2026, which no country takes for another day. */
export function dateText(date: string): string {
  return `${Number(date.slice(8, 10))} ${monthText(date).slice(0, 3)} ${date.slice(0, 4)}`;
}

export function periodText(firstDay: string, lastDay: string): string {
  if (firstDay === lastDay) return dateText(firstDay);
  const isSame = (length: number) => firstDay.slice(0, length) === lastDay.slice(0, length);
  if (isSame('2026-12'.length)) return `${Number(firstDay.slice(8))}–${dateText(lastDay)}`;
  const first = dateText(firstDay);
  return `${isSame('2026'.length) ? first.slice(0, -5) : first} – ${dateText(lastDay)}`;
}

/** With thousands marked, and every decimal that the value has. */
export function numberText(value: Big.BigSource, minDecimals = 0): string {
  const exact = new Big(value);
  const [whole = '', fraction = ''] = exact.abs().toFixed().split('.');
  const decimals = fraction.padEnd(minDecimals, '0');
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, ',');
  return `${exact.lt(0) ? '−' : ''}${grouped}${decimals && `.${decimals}`}`;
}

export const figureText = (amount: Big.BigSource, currency: string) =>
  numberText(amount, decimalsOf(currency));

/** By its code, since many countries share a sign. */
export const moneyText = (amount: Big.BigSource, currency: string) =>
  `${currency} ${figureText(amount, currency)}`;
