import Big from 'big.js';
import { searchableText } from '#shared/api/search';
import { invoicesOf } from '#shared/ledger/ledger';
import { sumOf, toAmount } from '#shared/money/money';
import type { Payment } from '#shared/payments/contracts';
import { HOUR } from '#shared/time/durations';
import { loadLedgers, perLedger } from '../ledger/all-ledgers';
import { Cache } from '../platform/cache';
import { groupBy } from '../platform/chunks';

export type BookedPayment = Omit<Payment, 'clientName'> & { searchText: string };

/** One client's payments, the last booked first. */
const paymentsOf = perLedger((ledger): BookedPayment[] => {
  const { clientId, entries, positions } = ledger;
  const numbers = new Map(invoicesOf(ledger).map((each) => [each.invoiceId, each.number]));
  const allocations = groupBy(
    positions.flatMap((position) => position.allocations),
    (allocation) => allocation.entryId,
  );
  const reversals = new Map(
    entries.filter((entry) => entry.kind === 'reversal').map((entry) => [entry.paymentId, entry]),
  );
  const payments = entries.filter((entry) => entry.kind === 'payment').reverse();
  return payments.map(({ entryId, date, amount, withheld, currency, reference }) => {
    const paid = (allocations.get(entryId) ?? []).map((allocation) => ({
      ...allocation,
      number: numbers.get(allocation.invoiceId) ?? '',
    }));
    const reversal = reversals.get(entryId) ?? null;
    const unused = new Big(amount).plus(withheld).minus(sumOf(paid.map((part) => part.amount)));
    return {
      paymentId: entryId,
      clientId,
      date,
      amount,
      withheld,
      currency,
      reference,
      paid,
      unused: toAmount(reversal ? 0 : unused, currency),
      reversal,
      searchText: searchableText([reference, amount, date, ...paid.map((part) => part.number)]),
    };
  });
});

const cache = new Cache<BookedPayment[]>(HOUR);

/** Every client's payments, newest first. */
export async function loadPayments(): Promise<BookedPayment[]> {
  const ledgers = await loadLedgers();
  const load = () => {
    const byDate = groupBy([...ledgers.values()].flatMap(paymentsOf), ({ date }) => date);
    const dates = [...byDate.keys()].sort().reverse();
    return dates.flatMap((date) => byDate.get(date) ?? []);
  };
  return cache.get('payments', load, ledgers);
}
