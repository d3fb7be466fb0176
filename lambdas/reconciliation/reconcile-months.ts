import pMap from 'p-map';
import { addMonths, dayOf } from '#shared/statements/calendar';
import { productsOf } from '../catalog/product-store';
import { linesOfAccount, loadFleet } from '../lines/read-model';
import { saveExcesses } from '../statements/invoiced-costs';
import type { Invoice } from './invoice';
import { readInvoiceLines, saveInvoice, type StoredInvoice } from './invoice-store';
import { loadExpected, type Round } from './load-expected';
import { excessOf } from './margins';
import { reconcile } from './reconcile';
import { saveReport } from './report-store';

export const monthOf = (invoice: StoredInvoice) => invoice.invoiceDate.slice(0, 7);

async function withLines(stored: StoredInvoice): Promise<Invoice> {
  const { invoiceId, currency, invoiceDate, status } = stored;
  const lines = await readInvoiceLines(stored);
  return {
    invoiceId,
    currency,
    day: dayOf(invoiceDate),
    isCancelled: status === 'Cancelled',
    lines,
  };
}

/** A cycle spans two invoices, so those of the month before and the month after are read too. */
export async function reconcileMonths(round: Round, stored: StoredInvoice[]): Promise<void> {
  const { accountNumber, first, last } = round;
  const lines = linesOfAccount(await loadFleet(), accountNumber);
  const products = await productsOf(accountNumber);
  const { expected, book } = await loadExpected(round, lines);
  const near = stored.filter(
    (invoice) => addMonths(first, -1) <= monthOf(invoice) && monthOf(invoice) <= addMonths(last, 1),
  );
  const { matched, findings, margins } = reconcile({
    invoices: await pMap(near, withLines, { concurrency: 1 }),
    expected,
    lines: new Map(lines.map((line) => [line.serviceLineNumber, line])),
    planIds: products.map((product) => product.productId),
    blockIds: products
      .flatMap(({ dataBlocks, topUp }) => (topUp ? [...dataBlocks, topUp] : dataBlocks))
      .map((block) => block.productId),
    nameOf: ({ kind, productId }) => book.sellable(kind, productId).name,
    rateOf: book.rate,
  });

  for (let month = first; month <= last; month = addMonths(month, 1)) {
    const invoices = near
      .filter((invoice) => monthOf(invoice) === month)
      .map((invoice) => ({ ...invoice, matched: matched.get(invoice.invoiceId) ?? '0' }));
    const ofMonth = margins.filter((row) => row.month === month);
    await saveReport(
      { month, accountNumber },
      {
        invoices,
        findings: findings.filter((finding) => finding.month === month),
        margins: ofMonth,
      },
    );
    await saveExcesses(
      { month, accountNumber },
      ofMonth.map((row) => ({ ...excessOf(row), clientId: row.clientId })),
    );
    await pMap(invoices, saveInvoice, { concurrency: 4 });
  }
}
