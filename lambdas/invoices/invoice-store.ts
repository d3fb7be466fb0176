import { createHash } from 'node:crypto';
import pMap from 'p-map';
import * as z from 'zod';
import { notFound } from '#shared/api/errors';
import { invoiceLineSchema, invoiceSchema, type InvoiceLine } from '#shared/invoices/invoice';
import { chunks } from '../platform/chunks';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { IS_NEW } from '../platform/tables';

/** Part of the stored keys, so changing it takes a migration. */
const LINES_PER_PART = 200;

const storedInvoiceSchema = invoiceSchema.extend({
  linesId: z.string(),
  /** Of what was asked for, to tell a repeated request from another under the same id. */
  requestDigest: z.string(),
});
export type StoredInvoice = z.infer<typeof storedInvoiceSchema>;

const invoices = defineEntity({
  name: 'Invoice or credit note',
  pk: 'INVOICE#{invoiceId}',
  sk: 'ISSUED',
  schema: storedInvoiceSchema,
  bound: 'Both parties, and a total for each tax rate. The lines are stored apart',
});

const lineParts = defineEntity({
  name: "Part of an invoice's lines",
  pk: 'INVOICE_LINES#{linesId}',
  sk: '{part}',
  schema: z.object({ packed: bytesSchema }),
  bound: '200 lines, compressed',
});

const monthInvoices = defineEntity({
  name: "Client's invoice for a month",
  pk: 'INVOICE_MONTH#{month}',
  sk: '{clientId}',
  schema: invoiceSchema.pick({
    clientId: true,
    invoiceId: true,
    number: true,
    currency: true,
    net: true,
    total: true,
  }),
  bound: 'A few short fields',
});

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);
}

/** Finds credit notes too. */
export function findInvoice(invoiceId: string): Promise<StoredInvoice | null> {
  return invoices.get({ invoiceId });
}

export async function requireInvoice(invoiceId: string): Promise<StoredInvoice> {
  const invoice = await findInvoice(invoiceId);
  if (!invoice) throw notFound('Invoice');
  return invoice;
}

/** Each client's invoice for the month: the newest, where one was credited and issued again. */
export const listMonthInvoices = (month: string) => monthInvoices.query({ month });

export function newInvoiceWrites(invoice: StoredInvoice): Write[] {
  const { kind, month, clientId, invoiceId, number, currency, net, total } = invoice;
  const write = invoices.toPut(invoice, { condition: IS_NEW });
  if (kind === 'credit_note' || month === null) return [write];
  return [write, monthInvoices.toPut({ month, clientId, invoiceId, number, currency, net, total })];
}

const partName = (position: number) => String(position).padStart(6, '0');

/**
 * Thousands of lines do not fit a transaction, so they are stored before it. They are named by
 * their content, so that two attempts at one invoice cannot mix their lines.
 */
export async function saveLines(lines: InvoiceLine[]): Promise<string> {
  const linesId = digestOf(lines);
  const put = (part: InvoiceLine[], position: number) =>
    lineParts.put({ linesId, part: partName(position), packed: packJson(part) });
  await pMap(chunks(lines, LINES_PER_PART), put, { concurrency: 4 });
  return linesId;
}

/** All of them by default. A site's lines are consecutive. */
export async function readInvoiceLines(
  { linesId, lineCount }: StoredInvoice,
  { offset, count } = { offset: 0, count: lineCount },
): Promise<InvoiceLine[]> {
  const partOf = (line: number) => partName(Math.floor(line / LINES_PER_PART));
  const parts = await lineParts.query(
    { linesId },
    { between: [partOf(offset), partOf(offset + count - 1)] },
  );
  const skipped = offset % LINES_PER_PART;
  return parts
    .flatMap((part) => unpackJson(part.packed, z.array(invoiceLineSchema)))
    .slice(skipped, skipped + count);
}
