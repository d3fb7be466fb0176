import { Link } from 'react-router-dom';
import type { ReviewRow } from '#shared/invoices/contracts';
import { formatMoney, type Money } from '#shared/money/money';
import { paths } from '../../lib/paths';
import { Badge, type Tone } from '../../ui/badge';
import { Button, buttonClass } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { RowLink } from '../../ui/row-link';

const STATES: Record<ReviewRow['state'], { label: string; tone: Tone }> = {
  no_profile: { label: 'No billing profile', tone: 'bad' },
  blocked: { label: 'Cannot be invoiced', tone: 'bad' },
  ready: { label: 'Ready', tone: 'info' },
  issued: { label: 'Issued', tone: 'good' },
  nothing_to_bill: { label: 'Nothing to bill', tone: 'neutral' },
};

export const formatTotals = (totals: Money[]) =>
  totals.map(({ amount, currency }) => formatMoney(amount, currency)).join(' + ');

function Client({ row, month }: { row: ReviewRow; month: string }) {
  if (row.net.length === 0) return <span className="font-medium">{row.clientName}</span>;
  const statement = `${paths.statements}/${month}/${encodeURIComponent(row.clientId)}`;
  return <RowLink to={statement} name={row.clientName} />;
}

export function reviewColumns(
  month: string,
  onProfile: (clientId: string) => void,
): Column<ReviewRow>[] {
  return [
    { header: 'Client', cell: (row) => <Client row={row} month={month} /> },
    {
      header: 'State',
      cell: ({ state }) => <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>,
    },
    { header: 'Notes', cell: (row) => row.notes.join('. ') },
    { header: 'Last Month', align: 'right', cell: (row) => formatTotals(row.lastNet) },
    { header: 'Net', align: 'right', cell: (row) => formatTotals(row.net) },
    { header: 'With Tax', align: 'right', cell: ({ total }) => total && formatTotals([total]) },
    {
      header: 'Action',
      align: 'right',
      cell: ({ invoice, clientId, state }) =>
        invoice ? (
          <Link to={paths.invoice(invoice.invoiceId)} className={buttonClass()}>
            {invoice.number}
          </Link>
        ) : (
          <Button onClick={() => onProfile(clientId)}>
            {state === 'no_profile' ? 'Add Profile' : 'Profile'}
          </Button>
        ),
    },
  ];
}
