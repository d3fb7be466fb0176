import Big from 'big.js';
import pMap from 'p-map';
import { conflict, invalidField } from '#shared/api/errors';
import type { Invoice, InvoiceLine } from '#shared/invoices/invoice';
import { totalsOf } from '#shared/invoices/totals';
import type { Ledger } from '#shared/ledger/ledger';
import { formatMoney } from '#shared/money/money';
import { readInvoiceLines, requireInvoice } from './invoice-store';
import type { Draft } from './issue';

/** An invoice's credit notes, and the lines that they have credited. */
export async function readCredits(ledger: Ledger, invoiceId: string) {
  const entries = ledger.entries.filter(
    (entry) => entry.kind === 'credit_note' && entry.invoiceId === invoiceId,
  );
  const notes = await pMap(entries, ({ entryId }) => requireInvoice(entryId), { concurrency: 8 });
  const lines = await pMap(notes, (note) => readInvoiceLines(note), { concurrency: 8 });
  return { notes, creditedIds: new Set(lines.flat().map((line) => line.lineId)) };
}

interface Credit {
  invoice: Invoice;
  lines: InvoiceLine[];
  creditedIds: Set<string>;
  lineIds?: string[];
}

function linesToCredit({ invoice, lines, creditedIds, lineIds }: Credit): InvoiceLine[] {
  const left = lines.filter((line) => !creditedIds.has(line.lineId));
  if (left.length === 0) throw conflict(`${invoice.number} is already credited in full`);
  if (!lineIds) return left;
  const known = new Set(lines.map((line) => line.lineId));
  for (const lineId of lineIds) {
    if (!known.has(lineId))
      throw invalidField('lineIds', `${invoice.number} has no line ${lineId}`);
    if (creditedIds.has(lineId)) throw conflict(`Line ${lineId} is already credited`);
  }
  const wanted = new Set(lineIds);
  return left.filter((line) => wanted.has(line.lineId));
}

/** Only an invoice with a negative line, such as a discount, can break these limits. */
function checkAmount(invoice: Invoice, total: string, creditedBefore: string): void {
  if (Number(total) < 0) {
    const message =
      'These lines add up to less than nothing. Choose the charges that they reduce too.';
    throw invalidField('lineIds', message);
  }
  const left = new Big(invoice.total).minus(creditedBefore);
  if (left.gte(total)) return;
  const money = (amount: string) => formatMoney(amount, invoice.currency);
  throw invalidField(
    'lineIds',
    `A credit of ${money(total)} is more than the ${money(left.toFixed())} left of the invoice. Choose its negative lines too.`,
  );
}

/** A credit note repeats its invoice's parties, rates and lines, whatever has changed since. */
export function draftCreditNote(credit: Credit, reason: string): Draft {
  const { invoice, creditedIds } = credit;
  const { invoiceId, number, date, currency } = invoice;
  if (invoice.kind === 'credit_note') throw conflict('A credit note cannot be credited');
  if (Number(invoice.total) < 0) {
    throw conflict(`${number} is in the client's favour. Correct it with a one-off invoice.`);
  }
  const lines = linesToCredit(credit);
  const earlier = credit.lines.filter((line) => creditedIds.has(line.lineId));
  const totals = totalsOf(lines, currency, earlier);
  checkAmount(invoice, totals.total, totalsOf(earlier, currency).total);
  const corrects = { invoiceId, number, date, reason };
  return { ...invoice, ...totals, kind: 'credit_note', corrects, termsDays: 0, lines };
}
