import { sumOf, toAmount } from '#shared/money/money';
import { toIso } from '#shared/time/durations';
import type { JobRun } from '../jobs/job-runner';
import { fetchInvoiceLines, type ListedInvoice } from '../starlink/billing-resources';
import { isUnpaid, toInvoiceLine } from './invoice';
import { saveInvoice, saveInvoiceLines, type StoredInvoice } from './invoice-store';

function factsOf(accountNumber: string, listed: ListedInvoice) {
  const { invoiceId, currency } = listed;
  return {
    accountNumber,
    invoiceId,
    currency,
    description: listed.description?.slice(0, 200) ?? null,
    status: listed.status?.slice(0, 50) ?? 'Unknown',
    invoiceDate: toIso(listed.invoiceDate),
    dueDate: listed.dueDate === null ? null : toIso(listed.dueDate),
    total: toAmount(listed.amount, currency),
    unpaid: toAmount(listed.dueAmount, currency),
  };
}

/** Stores an invoice. Its lines are read again while it is unpaid, and when its total changes. */
export async function readInvoice(run: JobRun, listed: ListedInvoice, before?: StoredInvoice) {
  const facts = factsOf(run.accountNumber, listed);
  const { invoiceId, currency, status, total, unpaid } = facts;
  if (before && !isUnpaid(before) && before.total === total && before.status === status) {
    if (before.unpaid !== unpaid) await saveInvoice({ ...before, ...facts });
    return;
  }
  const reported = await fetchInvoiceLines(run.starlink, invoiceId);
  const lines = reported.map((line) => toInvoiceLine(line, currency));
  const linesEdition = await saveInvoiceLines(facts, lines, before?.linesEdition);
  const isCancelledNow = status === 'Cancelled' && before?.status !== status;
  const isSame = before?.linesEdition === linesEdition && !isCancelledNow;
  await saveInvoice({
    ...facts,
    subtotal: toAmount(sumOf(lines.map((line) => line.amount)), currency),
    tax: toAmount(sumOf(reported.map((line) => line.taxAmount)), currency),
    lineCount: lines.length,
    linesEdition,
    matched: isSame ? before.matched : null,
  });
}
