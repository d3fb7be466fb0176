import { idOf, type Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import type { Invoice, InvoiceLine } from '#shared/invoices/invoice';
import type { Entry } from '#shared/ledger/entry';
import type { Ledger } from '#shared/ledger/ledger';
import { dateIn, type Organisation } from '#shared/organisation/organisation';
import { dateOf, dayOf } from '#shared/statements/calendar';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { eventWrite } from '../events/outbox';
import { bookingWrites } from '../ledger/booking';
import { readLedger } from '../ledger/ledger-store';
import { nextNumber } from '../organisation/number-series';
import { readOrganisation } from '../organisation/organisation-store';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import {
  digestOf,
  findInvoice,
  newInvoiceWrites,
  saveLines,
  type StoredInvoice,
} from './invoice-store';

/** All that a document says before it is given its number and dates. */
export type Draft = Omit<
  Invoice,
  'invoiceId' | 'number' | 'issuedAt' | 'date' | 'dueDate' | 'lineCount'
> & { termsDays: number; lines: InvoiceLine[] };

export interface Issuance {
  /** Follows from what is asked for, so that a repeat finds the first attempt's document. */
  invoiceId: string;
  requestDigest: string;
  clientId: string;
  /** Today by default. */
  date?: string;
  /** Runs again if another writer came first. */
  draft(organisation: Organisation, ledger: Ledger): Promise<Draft>;
}

export function idsOfRequest(caller: Principal, requestId: string, content: unknown) {
  return {
    invoiceId: digestOf(['request', idOf(caller), requestId]),
    requestDigest: digestOf(content),
  };
}

function entryOf(invoice: Invoice): Entry {
  const { invoiceId: entryId, number, date, dueDate, currency, total: amount, corrects } = invoice;
  const entry = { entryId, number, date, currency, amount };
  return corrects
    ? { ...entry, kind: 'credit_note', invoiceId: corrects.invoiceId }
    : { ...entry, kind: 'invoice', dueDate };
}

/** The ledger writes a credit note's event. */
function recordWrites(invoice: Invoice, caller: Principal): Write[] {
  const { invoiceId, clientId, number, date, dueDate, currency, total, corrects } = invoice;
  const subject = { type: 'invoice', id: corrects?.invoiceId ?? invoiceId } as const;
  const data = { number, date, dueDate, currency, total };
  const audit = auditWrite({
    actor: actorOf(caller),
    action: corrects ? 'invoice.credited' : 'invoice.issued',
    subject,
    after: { ...data, clientId },
    notes: corrects?.reason,
  });
  if (corrects) return [audit];
  return [audit, eventWrite({ type: 'invoice.issued', subject, clientId, data })];
}

/** Tax offices expect numbers and dates to rise together. */
function checkDate(date: string, lastDate: string | undefined, today: string): void {
  if (date > today) throw invalidField('date', 'An invoice cannot be dated in the future');
  if (lastDate && date < lastDate) {
    throw invalidField('date', `An invoice cannot be dated before the last one, of ${lastDate}`);
  }
}

async function attempt(issuance: Issuance, caller: Principal) {
  const { invoiceId, requestDigest } = issuance;
  // The ledger is read first: if the document is not found after that, the ledger lacks it too.
  const ledger = await readLedger(issuance.clientId);
  const existing = await findInvoice(invoiceId);
  if (existing && existing.requestDigest !== requestDigest) {
    throw conflict('This requestId was already used for something else');
  }
  if (existing) return { invoice: existing, isNew: false };

  const organisation = await readOrganisation();
  const { lines, termsDays, ...draft } = await issuance.draft(organisation, ledger);
  const now = Date.now();
  const today = dateIn(organisation.timeZone, now);
  const date = issuance.date ?? today;
  const {
    number,
    lastDate,
    writes: numberWrites,
  } = await nextNumber(draft.kind, organisation, date);
  if (issuance.date) checkDate(issuance.date, lastDate, today);
  const linesId = await saveLines(lines);
  const invoice: StoredInvoice = {
    ...draft,
    invoiceId,
    number,
    issuedAt: toIso(now),
    date,
    dueDate: dateOf(dayOf(date) + termsDays),
    lineCount: lines.length,
    linesId,
    requestDigest,
  };
  await commit([
    ...numberWrites,
    ...newInvoiceWrites(invoice),
    ...bookingWrites(ledger, entryOf(invoice)),
    ...recordWrites(invoice, caller),
  ]);
  return { invoice, isNew: true };
}

/** Stores an invoice or credit note with its number and ledger entry, all at once and only once. */
export function issue(issuance: Issuance, caller: Principal) {
  return retryingStaleWrites(() => attempt(issuance, caller));
}
