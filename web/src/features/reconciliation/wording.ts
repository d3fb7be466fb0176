import { formatMoney, type Money } from '#shared/money/money';
import type { Margin } from '#shared/reconciliation/contracts';
import { paths } from '../../lib/paths';

export const COST_BASIS: Record<Margin['costBasis'], string> = {
  invoiced: 'Invoiced cost',
  expected: 'Expected cost',
  mixed: 'Invoiced and expected cost',
};

/** Currencies are never added together. */
export function formatTotals(totals: Money[], none = '—'): string {
  return totals.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ') || none;
}

export function invoicePath(invoiceId: string): string {
  return `${paths.reconciliation}/invoices/${encodeURIComponent(invoiceId)}`;
}
