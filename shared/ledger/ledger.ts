import Big from 'big.js';
import { sumOf, toAmount } from '#shared/money/money';
import { allocate, lesserOf, type Position } from './allocate';
import type { Entry, EntryOf } from './entry';
import { isOverdue, type Standing } from './standing';

/** One client's entries in the order of booking, and what follows from them. */
export interface Ledger {
  clientId: string;
  entries: Entry[];
  positions: Position[];
}

export function ledgerOf(clientId: string, entries: Entry[]): Ledger {
  return { clientId, entries, positions: allocate(entries) };
}

/** The ledger at the end of a day. */
export function ledgerAsOf(ledger: Ledger, day: string): Ledger {
  const entries = ledger.entries.filter((entry) => entry.date <= day);
  return entries.length === ledger.entries.length ? ledger : ledgerOf(ledger.clientId, entries);
}

export function invoicesOf(ledger: Ledger): Standing[] {
  return ledger.positions.flatMap((position) => position.invoices);
}

export function findStanding(ledger: Ledger, invoiceId: string): Standing | undefined {
  return invoicesOf(ledger).find((invoice) => invoice.invoiceId === invoiceId);
}

export function balancesOf(ledger: Ledger, today: string) {
  return ledger.positions.map(({ currency, owed, invoices }) => {
    const late = invoices.filter((invoice) => isOverdue(invoice, today));
    const overdue = toAmount(sumOf(late.map((invoice) => invoice.balance)), currency);
    return { currency, owed, overdue };
  });
}

/** The entries that this one is about, none of which may be dated after it. */
function causesOf(ledger: Ledger, entry: Entry): Entry[] {
  if (entry.kind === 'invoice' || entry.kind === 'payment') return [];
  if (entry.kind === 'reversal') return ledger.entries.filter((e) => e.entryId === entry.paymentId);
  return ledger.entries.filter(
    (other) =>
      other.entryId === entry.invoiceId ||
      ('invoiceId' in other && other.invoiceId === entry.invoiceId),
  );
}

/** An entry that counted from before its cause would leave the days between without an answer. */
function datedAfterCauses(ledger: Ledger, entry: Entry): Entry {
  const dates = causesOf(ledger, entry).map((cause) => cause.date);
  return { ...entry, date: dates.reduce((a, b) => (a > b ? a : b), entry.date) };
}

/** Without these, paying or crediting a written-off invoice would leave the client in credit. */
function writeBacksFor(ledger: Ledger, entry: EntryOf<'payment' | 'credit_note'>): Entry[] {
  const { currency, date } = entry;
  const invoiceIds = entry.kind === 'payment' ? entry.invoiceIds : [entry.invoiceId];
  const invoices = invoiceIds.flatMap((invoiceId) => findStanding(ledger, invoiceId) ?? []);
  let left = new Big(entry.amount)
    .plus(entry.kind === 'payment' ? entry.withheld : 0)
    .minus(sumOf(invoices.map((invoice) => invoice.balance)));

  return invoices.flatMap(({ invoiceId, writtenOff }): Entry[] => {
    const part = lesserOf(left, new Big(writtenOff));
    if (part.lte(0)) return [];
    left = left.minus(part);
    const entryId = `${entry.entryId}:${invoiceId}`;
    const amount = toAmount(part, currency);
    return [{ kind: 'write_back', entryId, invoiceId, date, currency, amount }];
  });
}

/** What to add to the ledger in order to book an entry. */
export function entriesToBook(ledger: Ledger, entry: Entry): Entry[] {
  const isSettling = entry.kind === 'payment' || entry.kind === 'credit_note';
  const writeBacks = isSettling ? writeBacksFor(ledger, entry) : [];
  return [...writeBacks, entry].map((added) => datedAfterCauses(ledger, added));
}
