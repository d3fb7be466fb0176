import * as z from 'zod';
import { moneySchema } from '#shared/money/money';
import { starlinkInvoiceSchema, type StarlinkInvoice } from '#shared/reconciliation/contracts';
import { defineEntity } from '../platform/entity';
import { readLargeValue, saveLargeValue } from '../platform/large-value';
import { invoiceLineSchema, isUnpaid, type InvoiceLine } from './invoice';

const storedInvoiceSchema = starlinkInvoiceSchema.extend({ linesEdition: z.string() });
export type StoredInvoice = z.infer<typeof storedInvoiceSchema>;

const invoices = defineEntity({
  name: 'Invoice from Starlink',
  pk: 'STARLINK_INVOICES',
  sk: '{accountNumber}#{invoiceId}',
  schema: storedInvoiceSchema,
  bound: 'Dates and totals. Its lines are a large value',
});

const standingSchema = z.object({
  accountNumber: z.string(),
  mayRead: z.boolean(),
  balances: z.array(moneySchema),
  unpaid: z.array(starlinkInvoiceSchema),
});

const MAX_UNPAID = 100;

const standings = defineEntity({
  name: 'What an account owes Starlink',
  pk: 'STARLINK_BALANCES',
  sk: '{accountNumber}',
  schema: standingSchema,
  bound: 'One balance for each currency, and the 100 oldest unpaid invoices without their lines',
});

type InvoiceKey = Pick<StarlinkInvoice, 'accountNumber' | 'invoiceId'>;

const linesName = (key: InvoiceKey) => `STARLINK_INVOICE#${key.accountNumber}#${key.invoiceId}`;

/** Newest first. */
export async function storedInvoices(accountNumber?: string): Promise<StoredInvoice[]> {
  const all = await invoices.query(accountNumber ? { accountNumber } : {});
  return all.sort((a, b) => b.invoiceDate.localeCompare(a.invoiceDate));
}

export function saveInvoice(invoice: StoredInvoice): Promise<void> {
  return invoices.put(invoice);
}

export function saveInvoiceLines(key: InvoiceKey, lines: InvoiceLine[], current?: string) {
  return saveLargeValue(linesName(key), lines, current);
}

export function readInvoiceLines(invoice: StoredInvoice): Promise<InvoiceLine[]> {
  return readLargeValue(linesName(invoice), invoice.linesEdition, z.array(invoiceLineSchema));
}

export function listStandings() {
  return standings.query({});
}

/** Needs Attention reads the unpaid invoices from here, so that its cost does not grow with the years. */
export async function saveStanding(
  accountNumber: string,
  balances: z.infer<typeof moneySchema>[] | null,
): Promise<void> {
  // Without the permission, nobody can tell whether an invoice has been paid since.
  const known = balances ? await storedInvoices(accountNumber) : [];
  const unpaid = known.filter(isUnpaid).reverse().slice(0, MAX_UNPAID);
  await standings.put({ accountNumber, mayRead: !!balances, balances: balances ?? [], unpaid });
}
