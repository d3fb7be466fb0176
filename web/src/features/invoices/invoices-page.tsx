import { Plus } from 'lucide-react';
import * as z from 'zod';
import {
  invoiceFilterSchema,
  invoiceSortSchema,
  listInvoices,
  type ListedInvoice,
} from '#shared/invoices/contracts';
import { INVOICE_STATUS_LABELS } from '#shared/ledger/standing';
import { formatMoney } from '#shared/money/money';
import { useAddressState } from '../../lib/address-state';
import { formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useNewDialog } from '../../lib/use-new-dialog';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { Select } from '../../ui/controls';
import type { Column } from '../../ui/data-table';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { SendAllButton } from '../../widgets/documents/send-all-button';
import { NewInvoiceDialog } from './new-invoice-dialog';
import { StatusBadge } from '../../widgets/documents/status-badge';

const addressSchema = z.object({
  ...listAddress(25),
  show: invoiceFilterSchema.catch('all'),
  sort: invoiceSortSchema.catch('date'),
  order: z.enum(['asc', 'desc']).catch('desc'),
});

const FILTER_LABELS = {
  all: 'All',
  unpaid: 'Unpaid',
  ...INVOICE_STATUS_LABELS,
  credit_note: 'Credit notes',
};
const FILTERS = invoiceFilterSchema.options.map((value) => ({
  value,
  label: FILTER_LABELS[value],
}));

const COLUMNS: Column<ListedInvoice, z.infer<typeof invoiceSortSchema>>[] = [
  {
    header: 'Number',
    sort: 'number',
    cell: (row) => <RowLink to={paths.invoice(row.invoiceId)} name={row.number} />,
  },
  { header: 'Client', sort: 'clientName', cell: (row) => row.clientName },
  { header: 'Status', cell: (row) => <StatusBadge {...row} /> },
  { header: 'Date', sort: 'date', cell: (row) => formatUtcDate(row.date) },
  {
    header: 'Due',
    sort: 'dueDate',
    cell: (row) => row.kind === 'invoice' && formatUtcDate(row.dueDate),
  },
  {
    header: 'Total',
    sort: 'total',
    align: 'right',
    cell: (row) => formatMoney(row.total, row.currency),
  },
  {
    header: 'Owed',
    sort: 'balance',
    align: 'right',
    cell: (row) => row.kind === 'invoice' && formatMoney(row.balance, row.currency),
  },
];

export function InvoicesPage() {
  const [{ pageSize, ...address }, setAddress] = useAddressState(addressSchema);
  const [isAdding, setAdding] = useNewDialog();
  const query = useRead(listInvoices, { ...address, limit: pageSize }, { keepPrevious: true });
  return (
    <Page
      title="Invoices"
      actions={
        <>
          <SendAllButton />
          <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
            New Invoice
          </Button>
        </>
      }
    >
      <Card>
        <div className="flex flex-wrap items-center gap-2">
          <SearchBox
            value={address.search}
            onChange={(search) => setAddress({ search })}
            placeholder="Search number or client..."
          />
          <Select
            label="Show"
            options={FILTERS}
            value={address.show}
            onChange={(show) => setAddress({ show })}
          />
        </div>
        <PagedTable
          query={query}
          errorTitle="Failed to load invoices"
          label="Invoices"
          noun="documents"
          columns={COLUMNS}
          rowKey={(row) => row.invoiceId}
          empty="No invoices found"
          sorting={{ sort: address.sort, order: address.order, onChange: setAddress }}
          pageSize={pageSize}
          pageSizes={[25, 50, 100]}
          onPaging={setAddress}
        />
      </Card>
      {isAdding && <NewInvoiceDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
