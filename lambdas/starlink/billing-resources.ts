import * as z from 'zod';
import { normaliseLineNumber } from '#shared/fleet/ids';
import { currencySchema } from '#shared/money/money';
import { SECOND } from '#shared/time/durations';
import type { StarlinkClient } from './client';
import { optionalText } from './fleet-resources';
import { listOf, optionalTime, time } from './usage-resources';

const amount = z.number().min(-1e11).max(1e11);

export const invoiceSchema = z.object({
  invoiceId: z.string().trim().min(1).max(200),
  description: optionalText,
  currency: currencySchema,
  amount,
  dueAmount: amount,
  invoiceDate: time,
  dueDate: optionalTime,
  /** Text, as Starlink has added values before. */
  status: optionalText,
});
export type ListedInvoice = z.infer<typeof invoiceSchema>;

/** Only the amount must be readable: a line that lacks the rest is reported as unexplained. */
const invoiceLineSchema = z.object({
  productReferenceId: optionalText,
  productDescription: optionalText,
  serviceLineNumbers: listOf(z.string().overwrite(normaliseLineNumber)).catch([]),
  quantity: z.number().catch(1),
  unitPrice: amount.nullable().catch(null),
  subTotal: amount,
  taxAmount: amount.catch(0),
  servicePeriodStartDate: optionalTime,
  servicePeriodEndDate: optionalTime,
});
export type ReportedInvoiceLine = z.infer<typeof invoiceLineSchema>;

export function fetchInvoices(starlink: StarlinkClient): Promise<ListedInvoice[]> {
  return starlink.all({ method: 'GET', path: '/billing/invoices' }, invoiceSchema);
}

/** Starlink does not page an invoice, so that of a large fleet is tens of megabytes. */
export async function fetchInvoiceLines(starlink: StarlinkClient, invoiceId: string) {
  const path = `/billing/invoices/${encodeURIComponent(invoiceId)}`;
  const schema = z.object({ invoiceLines: listOf(invoiceLineSchema) });
  const detail = await starlink.content({ method: 'GET', path, timeoutMs: 40 * SECOND }, schema);
  return detail.invoiceLines;
}

export async function fetchBalances(starlink: StarlinkClient) {
  const schema = z.object({
    balances: listOf(z.object({ currency: currencySchema, dueAmount: amount })),
  });
  return (await starlink.content({ method: 'GET', path: '/billing/balance' }, schema)).balances;
}
