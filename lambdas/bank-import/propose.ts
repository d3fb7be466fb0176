import type { Receipt } from '#shared/bank-import/contracts';
import { toAmount } from '#shared/money/money';
import { dayOf } from '#shared/statements/calendar';
import { utcDay } from '#shared/time/utc-day';
import type { BookedPayment } from '../payments/payment-list';
import { groupBy } from '../platform/chunks';
import { identify, keyOf, type Identified } from './identify';
import { matcher, type Known, type Match } from './match';

/** How differently a bank and a gateway or bookkeeper may date the same money. */
const DAYS_APART = 5;

type Finding = Omit<Match, 'invoices'> & { invoices: { invoiceId: string; number: string }[] };

const amountKey = ({ amount, currency }: Pick<Receipt, 'amount' | 'currency'>) =>
  currency + toAmount(amount, currency);

/**
 * Gives the search for a payment that may be the same money, booked by hand, by a gateway or from
 * a file of another format. Each payment accounts for one of its client's receipts at most.
 */
function twinFinder(payments: BookedPayment[], identified: Identified[]) {
  const taken = new Set(identified.map(({ payment }) => payment));
  const byAmount = groupBy(
    payments.filter((payment) => !payment.reversal),
    amountKey,
  );
  return (receipt: Receipt, { clientId, state }: Match) => {
    const day = dayOf(receipt.date);
    const twin = byAmount.get(amountKey(receipt))?.find((payment) => {
      if (taken.has(payment)) return false;
      if (payment.clientId === clientId) return Math.abs(dayOf(payment.date) - day) <= DAYS_APART;
      // A person may have booked it to another client than the one that its text points to.
      const isAlike = state !== 'matched' || keyOf(payment.reference) === keyOf(receipt.text);
      return isAlike && payment.date === receipt.date;
    });
    if (twin?.clientId === clientId) taken.add(twin);
    return twin;
  };
}

export function propose(receipts: Receipt[], known: Known, payments: BookedPayment[]) {
  const byId = new Map(payments.map((payment) => [payment.paymentId, payment]));
  const identified = identify(receipts, byId);
  const matchOf = matcher(known);
  const twinOf = twinFinder(payments, identified);

  const findingOf = ({ receipt, payment }: Identified): Finding => {
    if (payment && !payment.reversal) {
      const { clientId, paid } = payment;
      return { state: 'booked', note: 'Already booked', clientId, invoices: paid };
    }
    const match = matchOf(receipt);
    const doubt = (note: string): Finding => ({
      ...match,
      note,
      state: match.clientId ? 'doubtful' : 'unmatched',
    });
    if (payment?.reversal) return doubt(`Booked before, and reversed: ${payment.reversal.reason}`);
    const twin = twinOf(receipt, match);
    if (!twin) return match;
    const dated = utcDay(Date.parse(twin.date));
    return doubt(`Perhaps booked already: an equal payment is dated ${dated}`);
  };
  return identified.map((each) => ({
    ...each.receipt,
    ...findingOf(each),
    requestId: each.requestId,
  }));
}
