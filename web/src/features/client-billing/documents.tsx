import * as z from 'zod';
import { listInvoices, type ListedInvoice } from '#shared/invoices/contracts';
import type { ClientAccount } from '#shared/receivables/contracts';
import { useAddressState } from '../../lib/address-state';
import { formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { buttonClass } from '../../ui/button';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { FilterButtons } from '../../ui/filter-buttons';
import { PagedTable } from '../../ui/paged-table';
import { PdfButton } from '../../widgets/documents/pdf-button';
import { StatusBadge } from '../../widgets/documents/status-badge';
import { Amount } from '../../widgets/payments/amount';

const addressSchema = z.object({
  ...listAddress(12),
  show: z.enum(['all', 'unpaid', 'credit_note']).catch('all'),
});

function columnsOf({ openInvoices }: ClientAccount): Column<ListedInvoice>[] {
  const links = new Map(openInvoices.map((each) => [each.invoiceId, each.paymentLink]));
  const isInvoice = (row: ListedInvoice) => row.kind === 'invoice';
  return [
    { header: 'Number', cell: (row) => <span className="font-medium">{row.number}</span> },
    { header: 'Status', cell: (row) => <StatusBadge {...row} /> },
    { header: 'Date', cell: (row) => formatUtcDate(row.date) },
    { header: 'Due', cell: (row) => (isInvoice(row) ? formatUtcDate(row.dueDate) : '–') },
    {
      header: 'Total',
      align: 'right',
      cell: (row) => <Amount amount={row.total} currency={row.currency} />,
    },
    {
      header: 'To pay',
      align: 'right',
      cell: (row) => (
        <Amount amount={isInvoice(row) ? row.balance : null} currency={row.currency} />
      ),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: ({ invoiceId, number }) => {
        const link = links.get(invoiceId);
        return (
          <div className="flex justify-end gap-2">
            {link && (
              <a
                href={link}
                target="_blank"
                rel="noreferrer"
                aria-label={`Pay ${number}`}
                className={buttonClass('primary')}
              >
                Pay
              </a>
            )}
            <PdfButton invoiceId={invoiceId} />
          </div>
        );
      },
    },
  ];
}

export function Documents({ account }: { account: ClientAccount }) {
  const [{ show, page, pageSize }, update] = useAddressState(addressSchema);
  const input = { clientId: account.clientId, show, page, limit: pageSize };
  return (
    <Card
      title="Invoices and Credit Notes"
      actions={
        <FilterButtons
          label="Show"
          value={show}
          onChange={(picked) => update({ show: picked })}
          options={[
            { value: 'all', label: 'All' },
            { value: 'unpaid', label: 'Unpaid' },
            { value: 'credit_note', label: 'Credit Notes' },
          ]}
        />
      }
    >
      <PagedTable
        query={useRead(listInvoices, input, { keepPrevious: true })}
        errorTitle="Failed to load the invoices"
        label="Invoices and credit notes"
        noun="documents"
        columns={columnsOf(account)}
        rowKey={(row) => row.invoiceId}
        empty={show === 'all' ? 'No invoices yet' : 'There are none'}
        pageSize={pageSize}
        onPaging={update}
      />
    </Card>
  );
}
