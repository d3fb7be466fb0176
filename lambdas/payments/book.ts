import Big from 'big.js';
import type { Principal } from '#shared/access/principal';
import { conflict, notFound } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import type { Entry } from '#shared/ledger/entry';
import type { NewPayment, WriteOff } from '#shared/payments/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { bookingWrites } from '../ledger/booking';
import { currenciesOf, openAccount } from '../ledger/client-account';
import type { StoredLedger } from '../ledger/ledger-store';
import { organisationToday } from '../organisation/organisation-store';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { IS_NEW } from '../platform/tables';
import { digestOf, paymentIdOf, paymentRequests } from './payment-store';
import { checkPayment, paymentEntry, writeOffEntry } from './rules';

interface Booking {
  caller: Principal;
  action: AuditAction;
  writes?: Write[];
}

async function book(ledger: StoredLedger, entry: Entry, { caller, action, writes = [] }: Booking) {
  const { clientId } = ledger;
  const subject = { type: 'client', id: clientId };
  const audit = auditWrite({ actor: actorOf(caller), action, subject, after: entry });
  await commit([...writes, ...bookingWrites(ledger, entry), audit]);
  await announce(['ledger'], { clientIds: [clientId] });
}

export async function recordPayment(payment: NewPayment, caller: Principal) {
  const { clientId } = payment;
  const paymentId = paymentIdOf(payment.requestId);
  const entry = paymentEntry(paymentId, payment);
  const fingerprint = digestOf([clientId, entry]);
  // A gateway may date its payments in UTC, which can be a day ahead of the organisation.
  const today = await organisationToday();
  const todayInUtc = toIso(Date.now()).slice(0, 10);
  const latestDate = today > todayInUtc ? today : todayInUtc;

  await retryingStaleWrites(async () => {
    // The ledger is read first, so a twin request shows in the next read or fails the commit.
    const { ledger } = await openAccount(caller, clientId);
    const earlier = await paymentRequests.get({ paymentId });
    if (earlier?.fingerprint === fingerprint) return;
    if (earlier) throw conflict('A different payment is already booked under this requestId');

    checkPayment(entry, { ledger, currencies: await currenciesOf(ledger), latestDate });
    const request = paymentRequests.toPut(
      { paymentId, clientId, fingerprint },
      { condition: IS_NEW },
    );
    await book(ledger, entry, { caller, action: 'payment.recorded', writes: [request] });
  });
  return { paymentId };
}

export async function reversePayment(paymentId: string, reason: string, caller: Principal) {
  const request = await paymentRequests.get({ paymentId });
  if (!request) throw notFound('Payment');
  const entryId = `${paymentId}:reversal`;
  const date = await organisationToday();

  await retryingStaleWrites(async () => {
    const { ledger } = await openAccount(caller, request.clientId);
    if (ledger.entries.some((entry) => entry.entryId === entryId)) return;
    const payment = ledger.entries.find((entry) => entry.entryId === paymentId);
    if (payment?.kind !== 'payment') throw notFound('Payment');
    const { amount, withheld, currency } = payment;
    const reversal = { entryId, paymentId, date, amount, withheld, currency, reason };
    await book(ledger, { kind: 'reversal', ...reversal }, { caller, action: 'payment.reversed' });
  });
  return { paymentId };
}

function isSameWriteOff(entry: Entry, { invoiceId, amount, reason }: WriteOff): boolean {
  return (
    entry.kind === 'write_off' &&
    entry.invoiceId === invoiceId &&
    entry.reason === reason &&
    new Big(entry.amount).eq(amount)
  );
}

export async function writeOff(request: WriteOff, caller: Principal) {
  const entryId = `off_${digestOf(request.requestId)}`;
  const date = await organisationToday();

  await retryingStaleWrites(async () => {
    const { ledger } = await openAccount(caller, request.clientId);
    const earlier = ledger.entries.find((entry) => entry.entryId === entryId);
    if (earlier && isSameWriteOff(earlier, request)) return;
    if (earlier) throw conflict('A different write-off is already booked under this requestId');
    const entry = writeOffEntry(ledger, request, { entryId, date });
    await book(ledger, entry, { caller, action: 'debt.written_off' });
  });
  return { writeOffId: entryId };
}
