import { readInvoiceLines, type StoredInvoice } from '../invoices/invoice-store';
import { readLogo } from '../organisation/organisation-store';
import { printedLinkOf } from './printed-link-store';
import type { ReportSnapshot } from './service-report-layout';
import type { StatementSnapshot } from './statement-layout';

export interface NamedFile {
  name: string;
  bytes: Buffer<ArrayBuffer>;
}

/** The only way to pdfkit. Anything but a dynamic import would load it on every cold start. */
const renderer = () => import('./render-pdf');

/** A name that any header, mail program and file system takes. */
export function fileOf(name: string, bytes: Buffer, ending: 'pdf' | 'csv' = 'pdf'): NamedFile {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '');
  return { name: `${plain.replace(/[^\w-]+/g, '-')}.${ending}`, bytes: Buffer.from(bytes) };
}

export async function invoicePdf(invoice: StoredInvoice): Promise<NamedFile> {
  const [{ renderInvoice }, lines, logo, paymentLink] = await Promise.all([
    renderer(),
    readInvoiceLines(invoice),
    readLogo(invoice.seller.logoId),
    invoice.kind === 'invoice' ? printedLinkOf(invoice) : null,
  ]);
  const snapshot = { invoice, lines, logo: logo?.bytes ?? null, paymentLink };
  return fileOf(invoice.number, await renderInvoice(snapshot));
}

export async function serviceReportPdf(
  name: string,
  report: Omit<ReportSnapshot, 'logo'>,
): Promise<NamedFile> {
  const [{ renderReport }, logo] = await Promise.all([renderer(), readLogo(report.seller.logoId)]);
  return fileOf(name, await renderReport({ ...report, logo: logo?.bytes ?? null }));
}

export async function statementPdf(statement: Omit<StatementSnapshot, 'logo'>): Promise<NamedFile> {
  const [{ renderStatement }, logo] = await Promise.all([
    renderer(),
    readLogo(statement.seller.logoId),
  ]);
  const bytes = await renderStatement({ ...statement, logo: logo?.bytes ?? null });
  return fileOf(`Statement ${statement.buyer.legalName} ${statement.to}`, bytes);
}
