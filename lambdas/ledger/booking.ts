import type { Entry } from '#shared/ledger/entry';
import { entriesToBook } from '#shared/ledger/ledger';
import { eventWrite } from '../events/outbox';
import type { Write } from '../platform/dynamo';
import { appendWrites, type StoredLedger } from './ledger-store';

const EVENT_TYPES = {
  payment: 'payment.received',
  reversal: 'payment.reversed',
  credit_note: 'invoice.credited',
  write_off: 'invoice.written_off',
} as const;

function eventWrites(clientId: string, entry: Entry): Write[] {
  if (entry.kind === 'invoice' || entry.kind === 'write_back') return [];
  const { entryId, amount, currency, date } = entry;
  const data = { entryId, amount, currency, date };
  if (entry.kind === 'payment' || entry.kind === 'reversal') {
    const subject = { type: 'client', id: clientId } as const;
    const paymentId = entry.kind === 'payment' ? entryId : entry.paymentId;
    const type = EVENT_TYPES[entry.kind];
    return [eventWrite({ type, subject, clientId, data: { ...data, paymentId } })];
  }
  const subject = { type: 'invoice', id: entry.invoiceId } as const;
  return [eventWrite({ type: EVENT_TYPES[entry.kind], subject, clientId, data })];
}

/**
 * The writes that book one entry, with its event, to commit with the document that it stands for.
 * They fail if the ledger has changed, so read it and commit inside `retryingStaleWrites`.
 */
export function bookingWrites(ledger: StoredLedger, entry: Entry): Write[] {
  if (ledger.entries.some(({ entryId }) => entryId === entry.entryId)) {
    throw new Error(`Entry ${entry.entryId} is already booked`);
  }
  return [
    ...appendWrites(ledger, entriesToBook(ledger, entry)),
    ...eventWrites(ledger.clientId, entry),
  ];
}
