import { formatMoney } from '#shared/money/money';
import type { StarlinkInvoice } from '#shared/reconciliation/contracts';
import { DAY } from '#shared/time/durations';
import { needsPaying } from '../reconciliation/invoice';
import { listStandings } from '../reconciliation/invoice-store';
import { defineCondition, oncePerMoment, type Occurrence, type View } from './condition';

const readDueInvoices = oncePerMoment(async () => {
  const unpaid = (await listStandings()).flatMap((standing) => standing.unpaid);
  return unpaid.filter((invoice) => needsPaying(invoice, Date.now()));
});

/** Recipients are told once as it nears its date, and once more when it is overdue. */
function occurrenceOf(invoice: StarlinkInvoice, view: View): Occurrence {
  const { invoiceId, dueDate, unpaid, currency, status } = invoice;
  const isOverdue = status === 'Overdue' || Date.parse(dueDate ?? '') < Date.now();
  const what = view === 'billing' ? formatMoney(unpaid, currency) : 'Payment';
  const when = dueDate ? ` on ${dueDate.slice(0, 10)}` : '';
  const detail = isOverdue
    ? `${what} was due${when}. Starlink may suspend the account.`
    : `${what} is due${when}.`;
  const once = { key: invoiceId, level: isOverdue ? 2 : 1, keepUntil: Date.now() + 90 * DAY };
  return {
    about: {
      subject: { type: 'invoice', id: invoiceId, name: `Starlink invoice ${invoiceId}` },
      clientId: null,
      serviceLineNumber: null,
    },
    detail,
    // A note from before the due date does not cover being overdue.
    since: isOverdue && dueDate ? Date.parse(dueDate) : null,
    weight: -Date.parse(invoice.invoiceDate),
    news: { text: detail, once },
  };
}

export const starlinkInvoiceDue = defineCondition({
  kind: 'starlink_invoice_due',
  isForClients: false,
  permission: 'billing:read',
  row: {
    label: 'Starlink Invoice Due',
    severity: 'bad',
    action: ({ about }) => ({
      label: 'Open Invoice',
      to: `/configs/reconciliation/invoices/${encodeURIComponent(about.subject.id)}`,
    }),
  },
  notice: { kind: 'starlink_invoice_due', choice: null, noun: 'Starlink invoice', state: 'due' },
  read: readDueInvoices,
  find: (invoices, view) => invoices.map((invoice) => occurrenceOf(invoice, view)),
});
