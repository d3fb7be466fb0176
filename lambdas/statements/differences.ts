import Big from 'big.js';
import { toAmount } from '#shared/money/money';
import { roundGb } from '../usage/cycle';
import type { Entry } from './tally';
import type { PriceBook } from './price-book';

const FIGURES = ['daysHeld', 'usageGb', 'topUpGb', 'daysCharged', 'quantity'] as const;

function minus(due: Entry, billed: Entry): Entry {
  const less = (a: string, b: string, currency: string) => toAmount(new Big(a).minus(b), currency);
  const change = {
    ...due,
    amount: less(due.amount, billed.amount, due.currency),
    cost: due.cost && {
      ...due.cost,
      amount: less(due.cost.amount, billed.cost?.amount ?? '0', due.cost.currency),
    },
  };
  for (const figure of FIGURES) change[figure] = roundGb(due[figure] - billed[figure]);
  return change;
}

function reversalOf(billed: Entry): Entry {
  const nothing = { ...billed, amount: '0', cost: billed.cost && { ...billed.cost, amount: '0' } };
  for (const figure of FIGURES) nothing[figure] = 0;
  return minus(nothing, billed);
}

function isComparable(due: Entry, billed: Entry): boolean {
  return (
    due.unitPrice === billed.unitPrice &&
    due.discountPercent === billed.discountPercent &&
    due.currency === billed.currency &&
    (billed.cost === null || due.cost?.currency === billed.cost.currency)
  );
}

function isSame(due: Entry, billed: Entry): boolean {
  return (
    due.amount === billed.amount &&
    due.cost?.amount === billed.cost?.amount &&
    FIGURES.every((figure) => due[figure] === billed[figure])
  );
}

export interface Change extends Entry {
  /** What had been billed under the same key. */
  billed?: Entry;
  isReversal: boolean;
}

/** What must be billed or credited so that the total billed becomes what is due. */
export function differences(billed: Entry[], due: Entry[]): Change[] {
  const unmatched = new Map(billed.map((entry) => [entry.key, entry]));
  const changes = due.flatMap((entry) => {
    const before = unmatched.get(entry.key);
    const marks = { billed: before, isReversal: false };
    if (!before || !isComparable(entry, before)) return [{ ...entry, ...marks }];
    unmatched.delete(entry.key);
    return isSame(entry, before) ? [] : [{ ...minus(entry, before), ...marks }];
  });
  const reversals = [...unmatched.values()].map((entry) => ({
    ...reversalOf(entry),
    billed: entry,
    isReversal: true,
  }));
  return [...reversals, ...changes];
}

export function marginOf(
  { amount, currency, cost }: Pick<Entry, 'amount' | 'currency' | 'cost'>,
  book: PriceBook,
) {
  if (!cost) return { margin: null, rate: null };
  const needsRate = cost.currency !== currency && Number(cost.amount) !== 0;
  const rate = needsRate ? book.rate(cost.currency, currency) : null;
  if (needsRate && rate === null) return { margin: null, rate };
  const converted = toAmount(new Big(cost.amount).times(rate ?? 1), currency);
  return { margin: toAmount(new Big(amount).minus(converted), currency), rate };
}
