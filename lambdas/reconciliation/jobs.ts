import * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import { toAmount } from '#shared/money/money';
import { addMonths, monthAt } from '#shared/statements/calendar';
import type { JobHandlers, JobRun } from '../jobs/job-runner';
import { announce } from '../platform/events';
import { fetchBalances, fetchInvoices } from '../starlink/billing-resources';
import { failedWith, isForbidden } from '../starlink/errors';
import { saveStanding, storedInvoices } from './invoice-store';
import { headStartSchema, type Round } from './load-expected';
import { readInvoice } from './read-invoices';
import { monthOf, reconcileMonths } from './reconcile-months';

export const INVOICE_SYNC = 'starlink-invoice-sync';

/** So many months are reconciled afresh by each sync. */
const OPEN_MONTHS = 3;
/** With a larger invoice, months are matched one at a time, to hold fewer in memory. */
const SMALL_INVOICE_LINES = 5000;
/** The usage that an invoice is matched against goes back a year at first. */
const MONTHS_OF_HISTORY = 12;

const placeSchema = z.object({
  /** Invoices are read in the order of their ids. Null once all have been. */
  readUpTo: z.string().nullable(),
  /** The earliest month that this run has reconciled. */
  reconciledFrom: z.string().nullable(),
  /** The first invoice that could not be read, and why. */
  problem: z.string().nullable(),
  headStart: headStartSchema.nullable().default(null),
});
type Place = z.infer<typeof placeSchema>;

async function readInvoices(run: JobRun, place: Place): Promise<void> {
  const { accountNumber, starlink } = run;
  const listed = await fetchInvoices(starlink);
  const balances = await fetchBalances(starlink);
  const stored = new Map((await storedInvoices(accountNumber)).map((i) => [i.invoiceId, i]));
  const since = Date.parse(addMonths(monthAt(Date.now()), -MONTHS_OF_HISTORY));
  const left = listed
    .filter((each) => each.invoiceDate >= since || each.dueAmount > 0 || stored.has(each.invoiceId))
    .filter(({ invoiceId }) => invoiceId > (place.readUpTo ?? ''))
    .sort((a, b) => (a.invoiceId < b.invoiceId ? -1 : 1));
  for (const [done, invoice] of left.entries()) {
    await run.report({ label: 'Reading invoices', done, total: left.length }, place);
    await readInvoice(run, invoice, stored.get(invoice.invoiceId)).catch((error: unknown) => {
      if (!failedWith(error, 'refused', 'unavailable')) throw error;
      place.problem ??= `Invoice ${invoice.invoiceId} could not be read. ${error.message}`;
    });
    place.readUpTo = invoice.invoiceId;
  }
  await saveStanding(
    accountNumber,
    balances.map(({ currency, dueAmount }) => ({
      amount: toAmount(dueAmount, currency),
      currency,
    })),
  );
  place.readUpTo = null;
}

/** The latest months first, and then any earlier one with an invoice that is new or has changed. */
async function reconcileAll(run: JobRun, place: Place): Promise<void> {
  const { accountNumber, deadline } = run;
  const invoices = await storedInvoices(accountNumber);
  const months = invoices.map(monthOf);
  const oldest = months.at(-1);
  if (!oldest) return;
  const unmatched = invoices.filter(({ matched }) => matched === null).map(monthOf);
  const now = monthAt(Date.now());
  const open = Array.from({ length: OPEN_MONTHS }, (_, back) => addMonths(now, -back));
  const wanted = [...open, ...unmatched].sort().reverse();
  const isSmall = invoices.every(({ lineCount }) => lineCount <= SMALL_INVOICE_LINES);
  for (const last of wanted) {
    if (last < oldest || (place.reconciledFrom && last >= place.reconciledFrom)) continue;
    const earliest = isSmall ? addMonths(last, 1 - OPEN_MONTHS) : last;
    const first = earliest < oldest ? oldest : earliest;
    const report: Round['report'] = (done, total, headStart) => {
      place.headStart = headStart ?? place.headStart;
      return run.report({ label: 'Matching lines', done, total }, place);
    };
    const { headStart } = place;
    await reconcileMonths({ accountNumber, first, last, deadline, headStart, report }, invoices);
    place.reconciledFrom = first;
  }
}

async function syncInvoices(run: JobRun): Promise<void> {
  const start = { readUpTo: '', reconciledFrom: null, problem: null, headStart: null };
  const place = placeSchema.catch(start).parse(run.checkpoint);
  try {
    if (place.readUpTo !== null) await readInvoices(run, place);
    await reconcileAll(run, place);
  } catch (error) {
    if (!isForbidden(error)) throw error;
    await saveStanding(run.accountNumber, null);
  }
  await announce(['reconciliation', 'statements', 'alerts']);
  if (place.problem) throw new ApiError(502, 'unreadable_invoice', place.problem);
}

export const reconciliationJobs = { [INVOICE_SYNC]: syncInvoices } satisfies Partial<JobHandlers>;
