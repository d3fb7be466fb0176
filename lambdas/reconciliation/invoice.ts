import * as z from 'zod';
import { toAmount } from '#shared/money/money';
import type { StarlinkInvoice } from '#shared/reconciliation/contracts';
import { DAY } from '#shared/time/durations';
import type { ReportedInvoiceLine } from '../starlink/billing-resources';

/** Starlink's usual terms are 7 days, so this leaves two for a payment made as a matter of course. */
const WARNING_TIME = 5 * DAY;

export const invoiceLineSchema = z.object({
  productId: z.string(),
  description: z.string(),
  serviceLineNumbers: z.array(z.string()),
  quantity: z.number(),
  unitPrice: z.number().nullable(),
  amount: z.string(),
  /** The period, in epoch milliseconds. */
  from: z.number().nullable(),
  to: z.number().nullable(),
});
export type InvoiceLine = z.infer<typeof invoiceLineSchema>;

export interface Invoice {
  invoiceId: string;
  /** Its date, in days since 1970. */
  day: number;
  currency: string;
  isCancelled: boolean;
  lines: InvoiceLine[];
}

export function toInvoiceLine(line: ReportedInvoiceLine, currency: string): InvoiceLine {
  return {
    productId: line.productReferenceId ?? '',
    description: (line.productDescription ?? line.productReferenceId ?? 'Unnamed').slice(0, 200),
    serviceLineNumbers: [...new Set(line.serviceLineNumbers.filter(Boolean))],
    quantity: line.quantity,
    unitPrice: line.unitPrice,
    amount: toAmount(line.subTotal, currency),
    from: line.servicePeriodStartDate,
    to: line.servicePeriodEndDate,
  };
}

export function isUnpaid({ status, unpaid }: StarlinkInvoice): boolean {
  return Number(unpaid) > 0 && !['Paid', 'Cancelled', 'Migrated'].includes(status);
}

/** Whether it is overdue, or will be within days. */
export function needsPaying(invoice: StarlinkInvoice, now: number): boolean {
  if (!isUnpaid(invoice)) return false;
  if (invoice.status === 'Overdue') return true;
  if (invoice.dueDate === null) return invoice.status === 'DueSoon';
  return Date.parse(invoice.dueDate) - now <= WARNING_TIME;
}
