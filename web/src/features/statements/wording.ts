import { formatMoney, type Money } from '#shared/money/money';
import type { Flag, NamedRow, PrintableRow } from '#shared/statements/statement';
import type { CsvColumns } from '../../lib/csv';
import { paths } from '../../lib/paths';

export function statementPath(month: string, clientId: string): string {
  return `${paths.statements}/${month}/${encodeURIComponent(clientId)}`;
}

export function formatPeriod({ firstDay, lastDay }: { firstDay: string; lastDay: string }): string {
  const format = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
  return format.formatRange(new Date(firstDay), new Date(lastDay));
}

export const formatAmount = ({ amount, currency }: Money) => formatMoney(amount, currency);

function formatMonthly(row: PrintableRow, price: string): string {
  const count = row.blockCount ?? row.quantity;
  const days = `${row.daysCharged} ${Math.abs(row.daysCharged) === 1 ? 'day' : 'days'}`;
  if (row.daysCharged === 0)
    return count === 0 ? `${price} a month` : `${count} × ${price} a month`;
  // A reversal's sign shows in its days.
  const times = [0, 1].includes(Math.abs(count)) ? '' : `${Math.abs(count)} × `;
  return `${times}${price} a month, ${days}`;
}

function formatQuantity(row: PrintableRow, price: string): string {
  if (row.kind === 'overage') return `${row.quantity} GB × ${price}`;
  if (row.kind === 'top_up' || row.kind === 'one_off') return `${row.quantity} × ${price}`;
  return formatMonthly(row, price);
}

/** How the amount came about, such as "2 × $35.00 a month, 11 days". */
export function formatBasis(row: PrintableRow): string {
  if (row.advance === 'settled' && !row.isAdjustment) return 'Billed in advance';
  if (row.kind === 'plan' && row.daysCharged === 0 && !row.isAdjustment) {
    return row.daysHeld === 0 ? 'Changed within a day' : 'Replaced by another item';
  }
  if (row.unitPrice === null) return 'Not priced';
  if (Number(row.unitPrice) === 0) return 'No charge';
  const basis = formatQuantity(row, formatMoney(row.unitPrice, row.currency));
  return row.discountPercent ? `${basis}, less ${row.discountPercent}%` : basis;
}

export function describeFlag({ problem, subject }: Flag): string {
  return {
    unpriced: `No price for ${subject}`,
    no_cost: `Starlink's price for ${subject} is not known`,
    no_rate: `No exchange rate from ${subject}`,
    undated_top_up: `${subject} has no date, so it goes to the cycle's first client`,
    usage_behind: 'Usage has not been synced since the last cycle ended',
  }[problem];
}

export const ROW_CSV: CsvColumns<NamedRow> = {
  Client: (row) => row.clientName,
  'Client ID': (row) => row.clientId,
  'Service Line': (row) => row.serviceLineNumber,
  Name: (row) => row.nickname,
  Kind: (row) => row.kind,
  Adjustment: (row) => (row.isAdjustment ? 'yes' : 'no'),
  Item: (row) => row.description,
  'First Day': (row) => row.firstDay,
  'Last Day': (row) => row.lastDay,
  'Days Held': (row) => row.daysHeld,
  'Usage GB': (row) => row.usageGb,
  'Top-Up GB': (row) => row.topUpGb,
  'Days Charged': (row) => row.daysCharged,
  Quantity: (row) => row.quantity,
  'Unit Price': (row) => row.unitPrice,
  Amount: (row) => row.amount,
  Currency: (row) => row.currency,
  'Starlink Cost': (row) => row.cost?.amount,
  'Cost Currency': (row) => row.cost?.currency,
  'Exchange Rate': (row) => row.rate,
  Margin: (row) => row.margin,
  'Discount %': (row) => row.discountPercent,
  'In Advance': (row) => row.advance,
};
