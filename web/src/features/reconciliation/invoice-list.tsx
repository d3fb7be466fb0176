import { formatMoney } from '#shared/money/money';
import { listStarlinkInvoices, type StarlinkInvoice } from '#shared/reconciliation/contracts';
import { formatUtcDate } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Badge, type Tone } from '../../ui/badge';
import type { Column } from '../../ui/data-table';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { useReconciliationAddress } from './address';
import { invoicePath } from './wording';

const TONES: Record<string, Tone> = { Paid: 'good', DueSoon: 'warn', Overdue: 'bad' };

export function InvoiceStatus({ status }: { status: string }) {
  return <Badge tone={TONES[status]}>{status === 'DueSoon' ? 'Due Soon' : status}</Badge>;
}

const COLUMNS: Column<StarlinkInvoice>[] = [
  {
    header: 'Invoice',
    cell: ({ invoiceId, invoiceDate }) => (
      <RowLink to={invoicePath(invoiceId)} name={formatUtcDate(invoiceDate)} id={invoiceId} />
    ),
  },
  { header: 'Status', cell: ({ status }) => <InvoiceStatus status={status} /> },
  { header: 'Due', cell: ({ dueDate }) => (dueDate ? formatUtcDate(dueDate) : '—') },
  { header: 'Before Tax', align: 'right', cell: (row) => formatMoney(row.subtotal, row.currency) },
  {
    header: 'Matched',
    align: 'right',
    cell: ({ matched, currency }) => (matched ? formatMoney(matched, currency) : 'Not yet'),
  },
  { header: 'Unpaid', align: 'right', cell: (row) => formatMoney(row.unpaid, row.currency) },
];

export function InvoiceList() {
  const [{ page, pageSize }, update] = useReconciliationAddress();
  const query = useRead(listStarlinkInvoices, { page, limit: pageSize }, { keepPrevious: true });
  return (
    <PagedTable
      query={query}
      errorTitle="Failed to load the invoices"
      label="Starlink's invoices"
      columns={COLUMNS}
      rowKey={(invoice) => invoice.invoiceId}
      empty="No invoices"
      noun="invoices"
      pageSize={pageSize}
      onPaging={update}
    />
  );
}
