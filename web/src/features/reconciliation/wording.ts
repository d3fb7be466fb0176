import { formatMoney, type Money } from '#shared/money/money';
import { paths } from '../../lib/paths';

/** Currencies are never added together. */
export function formatTotals(totals: Money[], none = '—'): string {
  return totals.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ') || none;
}

export function invoicePath(invoiceId: string): string {
  return `${paths.reconciliation}/invoices/${encodeURIComponent(invoiceId)}`;
}
