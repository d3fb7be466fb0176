import { readInvoiceLines, type StoredInvoice } from '../invoices/invoice-store';
import { readLogo } from '../organisation/organisation-store';
import { printedLinkOf } from './printed-link-store';
import type { StatementSnapshot } from './statement-layout';

export interface PdfFile {
  name: string;
  bytes: Buffer<ArrayBuffer>;
}

/** The only way to pdfkit. Anything but a dynamic import would load it on every cold start. */
const renderer = () => import('./render-pdf');

/** A name that any header, mail program and file system takes. */
function fileOf(name: string, bytes: Buffer): PdfFile {
  const plain = name.normalize('NFD').replace(/\p{M}/gu, '');
  return { name: `${plain.replace(/[^\w-]+/g, '-')}.pdf`, bytes: Buffer.from(bytes) };
}

export async function invoicePdf(invoice: StoredInvoice): Promise<PdfFile> {
  const [{ renderInvoice }, lines, logo, paymentLink] = await Promise.all([
    renderer(),
    readInvoiceLines(invoice),
    readLogo(invoice.seller.logoId),
    invoice.kind === 'invoice' ? printedLinkOf(invoice) : null,
  ]);
  const snapshot = { invoice, lines, logo: logo?.bytes ?? null, paymentLink };
  return fileOf(invoice.number, await renderInvoice(snapshot));
}

export async function statementPdf(statement: Omit<StatementSnapshot, 'logo'>): Promise<PdfFile> {
  const [{ renderStatement }, logo] = await Promise.all([
    renderer(),
    readLogo(statement.seller.logoId),
  ]);
  const bytes = await renderStatement({ ...statement, logo: logo?.bytes ?? null });
  return fileOf(`Statement ${statement.buyer.legalName} ${statement.to}`, bytes);
}
