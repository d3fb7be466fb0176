import { DAY, toIso } from '#shared/time/durations';
import { defineCollection, type Store } from '../store';
import { billingOf, booksOf } from './books';
import { withError, type InvoiceError } from './invoice-errors';
import { invoiceLinesOn, type InvoiceLine } from './invoices';
import { hundredths } from './model';
import { cycleOn } from './periods';

const PAYMENT_TERM = 7 * DAY;

/** By invoice id. An invoice with no `state` is paid on its due date. */
export const invoiceControls = defineCollection<{
  errors?: InvoiceError[];
  state?: 'paid' | 'unpaid' | 'cancelled';
}>('invoiceControls');

const sumOf = (lines: InvoiceLine[], field: 'quantity' | 'subTotal' | 'taxAmount') =>
  lines.reduce((sum, line) => sum + line[field], 0);

/** One line for all the service lines that have a product at the same price and period. */
function grouped(lines: InvoiceLine[]): InvoiceLine[] {
  const groups = new Map<string, InvoiceLine>();
  for (const line of lines) {
    const { productReferenceId, unitPrice, servicePeriodStartDate, quantity } = line;
    const key = [productReferenceId, unitPrice, servicePeriodStartDate, quantity > 0].join();
    const whole = groups.get(key) ?? { serviceLineNumbers: [], quantity: 0, subTotal: 0 };
    groups.set(key, {
      ...line,
      serviceLineNumbers: [...new Set([...whole.serviceLineNumbers, ...line.serviceLineNumbers])],
      quantity: whole.quantity + quantity,
      subTotal: hundredths(whole.subTotal + line.subTotal),
    });
  }
  return [...groups.values()];
}

function statusOf(state: string | undefined, dueAt: number, now: number) {
  if (state === 'cancelled') return 'Cancelled';
  if (state === 'paid' || (!state && now >= dueAt)) return 'Paid';
  if (now >= dueAt) return 'Overdue';
  return dueAt - now <= 3 * DAY ? 'DueSoon' : 'Outstanding';
}

function billDatesOf(billDay: number, from: number, now: number): number[] {
  const dates = [];
  for (let at = cycleOn(billDay, now).start; at >= from; at = cycleOn(billDay, at - 1).start) {
    dates.push(at);
  }
  return dates;
}

/** The account's invoices, oldest first. A control that rewrites the past rewrites them too. */
export function invoicesOf(store: Store, accountNumber: string, now: number) {
  const billing = billingOf(store, accountNumber);
  const { taxRate = 0, groupsLines, invoicesFrom = now - 92 * DAY } = billing;
  const billDays = new Set(
    booksOf(store, accountNumber).subscriptions.map(({ billDay }) => billDay),
  );
  const dates = [...billDays].flatMap((billDay) => billDatesOf(billDay, invoicesFrom, now));

  const issue = (date: number) => {
    const reference = `${accountNumber.slice(4, 11)}-${toIso(date).slice(0, 10).replaceAll('-', '')}`;
    const invoiceId = `INV-DF-${reference}`;
    const { errors = [], state } = invoiceControls(store).get(invoiceId) ?? {};
    const charged = store.derived(`invoice ${accountNumber} ${date}`, () =>
      invoiceLinesOn(booksOf(store, accountNumber), date),
    );
    const planted = errors.reduce(withError, charged);
    const invoiceLines = (groupsLines ? grouped(planted) : planted).map((line) => ({
      ...line,
      taxAmount: hundredths(line.subTotal * taxRate),
    }));
    const amount = hundredths(sumOf(invoiceLines, 'subTotal') + sumOf(invoiceLines, 'taxAmount'));
    const status = statusOf(state, date + PAYMENT_TERM, now);
    return {
      invoiceId,
      orderReferenceId: `ORD-DF-${reference}`,
      description: 'Subscription',
      currency: 'USD',
      amount,
      dueAmount: status === 'Paid' || status === 'Cancelled' ? 0 : amount,
      paidAmount: status === 'Paid' ? amount : 0,
      invoiceDate: toIso(date),
      dueDate: toIso(date + PAYMENT_TERM),
      status,
      invoiceLines,
    };
  };
  return dates
    .sort((a, b) => a - b)
    .map(issue)
    .filter(({ invoiceLines }) => invoiceLines.length > 0);
}
