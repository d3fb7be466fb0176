import Big from 'big.js';
import { currencySchema, decimalsOf, toAmount } from '#shared/money/money';
import { MAX_REFERENCE_LENGTH } from '#shared/payments/contracts';
import { dateSchema } from '#shared/statements/calendar';
import type { Receipt } from './contracts';

/** What one row or transaction of a bank file comes to. */
export type Outcome = { receipt: Receipt } | { problem: string } | 'outgoing';

export interface BankReading {
  receipts: Receipt[];
  /** How many rows bring no money in. */
  outgoing: number;
  problems: string[];
}

/** Checks a transaction whose amount is signed. `place` names it in a problem. */
export function outcomeOf(place: string, transaction: Receipt): Outcome {
  const { amount, date } = transaction;
  if (new Big(amount).lte(0)) return 'outgoing';
  const currency = currencySchema.safeParse(transaction.currency).data;
  if (!currency) {
    return { problem: `${place}: "${transaction.currency}" is not a currency code, such as USD.` };
  }
  if (!dateSchema.safeParse(date).success) {
    return { problem: `${place}: "${date}" is not a date in this century.` };
  }
  const rounded = toAmount(amount, currency);
  if (!new Big(amount).eq(rounded)) {
    const decimals = decimalsOf(currency);
    return {
      problem: `${place}: ${amount} has more than the ${decimals} decimals of ${currency}.`,
    };
  }
  const text = transaction.text
    .normalize()
    .replace(/\s+/g, ' ')
    .slice(0, MAX_REFERENCE_LENGTH)
    .replace(/\p{Surrogate}/gu, '')
    .trim();
  return { receipt: { ...transaction, amount: rounded, currency, text } };
}

export function readingOf(outcomes: Outcome[]): BankReading {
  const others = outcomes.filter((outcome) => outcome !== 'outgoing');
  return {
    receipts: others.flatMap((outcome) => ('receipt' in outcome ? outcome.receipt : [])),
    outgoing: outcomes.length - others.length,
    problems: others.flatMap((outcome) => ('problem' in outcome ? outcome.problem : [])),
  };
}
