import Big from 'big.js';
import type { Entry } from './entry';

interface Turnover {
  /** Invoices less credit notes, with tax. */
  billed: Big;
  /** Money received less reversals. Tax that was withheld never arrived, so it is left out. */
  collected: Big;
}

const NO_TURNOVER: Turnover = { billed: new Big(0), collected: new Big(0) };

function withEntry({ billed, collected }: Turnover, { kind, amount }: Entry): Turnover {
  if (kind === 'invoice') return { billed: billed.plus(amount), collected };
  if (kind === 'credit_note') return { billed: billed.minus(amount), collected };
  if (kind === 'payment') return { billed, collected: collected.plus(amount) };
  if (kind === 'reversal') return { billed, collected: collected.minus(amount) };
  return { billed, collected };
}

/** Gives the look-up of these entries' turnover in a month. */
export function turnoverByMonth(entries: Entry[]): (month: string, currency: string) => Turnover {
  const months = new Map<string, Turnover>();
  for (const entry of entries) {
    const key = entry.date.slice(0, 7) + entry.currency;
    months.set(key, withEntry(months.get(key) ?? NO_TURNOVER, entry));
  }
  return (month, currency) => months.get(month + currency) ?? NO_TURNOVER;
}
