import { randomUUID } from 'node:crypto';
import { pMapIterable } from 'p-map';
import { idOf, type Principal } from '#shared/access/principal';
import {
  SYSTEM_LABELS,
  taxLabel,
  type Codes,
  type System,
} from '#shared/accounting-export/contracts';
import { ApiError, conflict } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { readInvoiceLines, requireInvoice } from '../invoices/invoice-store';
import { loadLedgers } from '../ledger/all-ledgers';
import { commit, retryingStaleWrites } from '../platform/dynamo';
import { saveLargeValue } from '../platform/large-value';
import { bookLinesOf } from './book-lines';
import { accountingCodes, listExports, newExportWrite, type StoredExport } from './export-store';
import { csvFor, FILE_LIMITS, isCredit, taxCodeOf, type BookRow } from './formats';

/** The documents that are in none of the exports, in no order. */
export async function listWaiting(exports: StoredExport[]) {
  const exported = new Set(exports.flatMap((each) => each.invoiceIds));
  return [...(await loadLedgers()).values()]
    .flatMap((ledger) => ledger.entries)
    .filter((entry) => entry.kind === 'invoice' || entry.kind === 'credit_note')
    .filter((entry) => !exported.has(entry.entryId));
}

async function rowsOf(invoiceId: string): Promise<BookRow[]> {
  const invoice = await requireInvoice(invoiceId);
  const lines = bookLinesOf(invoice, await readInvoiceLines(invoice));
  return lines.map((line) => ({ ...line, invoice }));
}

/** As many whole documents as fit one file, oldest first. Credits follow their invoices. */
async function nextFile(system: System, exports: StoredExport[]) {
  const waiting = await listWaiting(exports);
  const invoices = waiting.filter((entry) => !isCredit(entry.kind, entry.amount));
  const isOfCredits = invoices.length === 0;
  const limits = FILE_LIMITS[system];
  const invoiceIds = sortBy(
    isOfCredits ? waiting : invoices,
    (each) => `${each.date} ${each.number}`,
  )
    .slice(0, limits.documents)
    .map((entry) => entry.entryId);

  const rows: BookRow[] = [];
  for await (const next of pMapIterable(invoiceIds, rowsOf, { concurrency: 8 })) {
    if (rows.length > 0 && rows.length + next.length > limits.rows) break;
    rows.push(...next);
  }
  return { rows, contents: isOfCredits ? 'credit-notes' : 'invoices' };
}

/** The error's fields are the taxes that lack a code. */
async function requireCodes(system: System, rows: BookRow[]): Promise<Codes> {
  const codes = await accountingCodes.get({ system });
  const taxes = [...new Set(rows.map((row) => row.tax))];
  const missing = taxes.filter((tax) => !codes || !taxCodeOf(codes, tax));
  if (codes && missing.length === 0) return codes;
  const message = `Set the ${SYSTEM_LABELS[system]} code for: ${missing.map(taxLabel).join(', ')}`;
  const fields = Object.fromEntries(missing.map((tax) => [tax, 'This needs a code']));
  throw new ApiError(409, 'codes_missing', message, fields);
}

export function makeExport(system: System, requestId: string, caller: Principal) {
  const request = `${idOf(caller)}#${requestId}`;
  return retryingStaleWrites(async (): Promise<StoredExport> => {
    const exports = await listExports(system);
    const earlier = exports.find((each) => each.request === request);
    if (earlier) return earlier;

    const { rows, contents } = await nextFile(system, exports);
    const [first, last] = [rows[0], rows.at(-1)];
    if (!first || !last)
      throw conflict(`Everything has been exported for ${SYSTEM_LABELS[system]}`);
    const csv = await csvFor(system, await requireCodes(system, rows), rows);
    const name = `accounting-export-${randomUUID()}`;
    const edition = await saveLargeValue(name, csv);

    const sequence = exports.length + 1;
    const invoiceIds = [...new Set(rows.map((row) => row.invoice.invoiceId))];
    const summary = {
      fileName: `${system}-${String(sequence).padStart(4, '0')}-${contents}.csv`,
      count: invoiceIds.length,
      firstNumber: first.invoice.number,
      lastNumber: last.invoice.number,
    };
    const origin = { request, madeAt: toIso(Date.now()), madeBy: caller.name };
    const made = { ...summary, ...origin, sequence, invoiceIds, file: { name, edition } };
    const audit = auditWrite({
      actor: actorOf(caller),
      action: 'accounting_export.made',
      subject: { type: 'accounting_export', id: system },
      after: summary,
    });
    await commit([newExportWrite(system, made), audit]);
    return made;
  });
}
