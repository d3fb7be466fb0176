import Big from 'big.js';
import { sumOf, toAmount } from '#shared/money/money';
import { dayOf } from '#shared/statements/calendar';
import type { Ledger } from './ledger';
import { isOpen } from './standing';

/** The ages and `credit`, which is zero or negative, add up to `owed`. */
export const AGED_AMOUNTS = [
  'notDue',
  'upTo30',
  'upTo60',
  'upTo90',
  'over90',
  'credit',
  'owed',
] as const;
export type AgedAmount = (typeof AGED_AMOUNTS)[number];
export type Ageing = Record<AgedAmount | 'overdue' | 'currency', string>;

function ageOf(daysLate: number): AgedAmount {
  if (daysLate <= 0) return 'notDue';
  if (daysLate <= 30) return 'upTo30';
  if (daysLate <= 60) return 'upTo60';
  return daysLate <= 90 ? 'upTo90' : 'over90';
}

/** Debt by days past its due date, in each currency. For a past day, pass `ledgerAsOf` that day. */
export function ageingOf(ledger: Ledger, day: string): Ageing[] {
  return ledger.positions.map(({ currency, owed, credit, invoices }) => {
    const aged = invoices.filter(isOpen).map(({ dueDate, balance }) => ({
      age: ageOf(dayOf(day) - dayOf(dueDate)),
      balance,
    }));
    const total = (...ages: AgedAmount[]) => {
      const ofAge = aged.filter(({ age }) => ages.includes(age));
      return toAmount(sumOf(ofAge.map(({ balance }) => balance)), currency);
    };
    return {
      currency,
      notDue: total('notDue'),
      upTo30: total('upTo30'),
      upTo60: total('upTo60'),
      upTo90: total('upTo90'),
      over90: total('over90'),
      overdue: total('upTo30', 'upTo60', 'upTo90', 'over90'),
      credit: toAmount(new Big(0).minus(credit), currency),
      owed,
    };
  });
}
