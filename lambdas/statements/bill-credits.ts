import { toAmount } from '#shared/money/money';
import { dayOf } from '#shared/statements/calendar';
import type { Credit } from '#shared/statements/terms-contracts';
import { stillOpen } from './bill-line';
import { NO_FIGURES } from './cycle-charges';
import { differences } from './differences';
import type { Entry, Tally } from './tally';
import { isWithin, type Period } from './period';
import type { PriceBook } from './price-book';
import { rowOf } from './rows';

function entryOf({ creditId, clientId, date, amount, currency, reason }: Credit): Entry {
  return {
    ...NO_FIGURES,
    key: creditId,
    clientId,
    kind: 'one_off',
    description: `Credit: ${reason}`,
    firstDay: date,
    lastDay: date,
    unitPrice: `-${amount}`,
    amount: `-${amount}`,
    currency,
    cost: { amount: toAmount(0, currency), currency },
  };
}

/** Credits belong to no line. They have a tally like one, so each is given once. */
export function billCredits(
  credits: Credit[],
  before: Tally | undefined,
  period: Period,
  book: PriceBook,
) {
  const entries = credits.filter((credit) => isWithin(period, dayOf(credit.date))).map(entryOf);
  const changes = differences(stillOpen(before, period).entries, entries);
  const tally: Tally = { serviceLineNumber: '', settledUntil: 0, cycles: [], entries };
  return { tally, rows: changes.map((change) => rowOf(change, null, period, book)) };
}
