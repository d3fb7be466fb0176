import * as z from 'zod';

export const invoiceStatusSchema = z.enum([
  'open',
  'part_paid',
  'overdue',
  'paid',
  'credited',
  'written_off',
]);
export type InvoiceStatus = z.infer<typeof invoiceStatusSchema>;

export const INVOICE_STATUS_LABELS: Record<InvoiceStatus, string> = {
  open: 'Open',
  part_paid: 'Part paid',
  overdue: 'Overdue',
  paid: 'Paid',
  credited: 'Credited',
  written_off: 'Written off',
};

/** Where an invoice stands: `balance` is `total` less `paid`, `credited` and `writtenOff`. */
export const standingSchema = z.object({
  invoiceId: z.string(),
  number: z.string(),
  date: z.string(),
  dueDate: z.string(),
  currency: z.string(),
  total: z.string(),
  paid: z.string(),
  credited: z.string(),
  writtenOff: z.string(),
  balance: z.string(),
});
export type Standing = z.infer<typeof standingSchema>;

export const isOpen = (invoice: Standing) => Number(invoice.balance) > 0;

/** An invoice may be paid on its due date, so it is overdue from the day after. */
export const isOverdue = (invoice: Standing, today: string) =>
  isOpen(invoice) && invoice.dueDate < today;

export function statusOf(invoice: Standing, today: string): InvoiceStatus {
  if (isOverdue(invoice, today)) return 'overdue';
  if (isOpen(invoice)) return Number(invoice.paid) > 0 ? 'part_paid' : 'open';
  if (Number(invoice.writtenOff) > 0) return 'written_off';
  return Number(invoice.credited) > 0 && Number(invoice.paid) === 0 ? 'credited' : 'paid';
}
