import * as z from 'zod';
import {
  listInvoiceMail,
  mailGroupSchema,
  type MailGroup,
  type MailRow,
} from '#shared/invoice-mail/contracts';
import { NO_ADDRESS, NO_SENDER } from '#shared/invoice-mail/mailing';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { FilterButtons } from '../../ui/filter-buttons';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { MailBadge } from '../../widgets/documents/mail-badge';
import { SendAllButton } from '../../widgets/documents/send-all-button';

const addressSchema = z.object({
  ...listAddress(25),
  show: z.enum(['all', ...mailGroupSchema.options]).catch('all'),
});

const GROUP_LABELS: Record<MailGroup, string> = {
  problem: 'Bounced or unconfirmed',
  no_address: 'No address',
  ready: 'To send',
  sent: 'Sent',
};

function Recipients({ row: { group, mailing } }: { row: MailRow }) {
  const problem = group === 'no_address' ? NO_ADDRESS : mailing?.problem;
  return (
    <div className="min-w-48 wrap-anywhere">
      {mailing?.to.join(', ')}
      {problem && <p className="text-muted">{problem}</p>}
    </div>
  );
}

const COLUMNS: Column<MailRow>[] = [
  {
    header: 'Number',
    cell: (row) => <RowLink to={paths.invoice(row.invoiceId)} name={row.number} />,
  },
  { header: 'Client', cell: (row) => row.clientName },
  { header: 'Status', cell: (row) => <MailBadge mailing={row.mailing} /> },
  { header: 'To', cell: (row) => <Recipients row={row} /> },
  { header: 'When', cell: ({ mailing }) => mailing && <DateTime at={mailing.at} /> },
];

export function InvoiceMailPage() {
  const [{ search, page, pageSize, show }, update] = useAddressState(addressSchema);
  const input = { search, page, limit: pageSize, show: show === 'all' ? undefined : show };
  const query = useRead(listInvoiceMail, input, { keepPrevious: true });
  const groups = mailGroupSchema.options.map((value) => ({
    value,
    label: GROUP_LABELS[value],
    count: query.data?.counts[value],
  }));
  return (
    <Page
      title="E-mails"
      description="Invoices and credit notes of this month and the two before."
      actions={<SendAllButton />}
    >
      {query.data?.canSendMail === false && <Notice tone="warn">{NO_SENDER}</Notice>}
      <Card>
        <div className="flex flex-wrap items-center gap-2">
          <SearchBox value={search} onChange={(text) => update({ search: text, page: 1 })} />
          <FilterButtons
            label="Show"
            options={[{ value: 'all', label: 'All' }, ...groups]}
            value={show}
            onChange={(value) => update({ show: value, page: 1 })}
          />
        </div>
        <PagedTable
          query={query}
          errorTitle="Failed to load the e-mails"
          label="Invoice e-mails"
          columns={COLUMNS}
          rowKey={(row) => row.invoiceId}
          empty="No invoices to show"
          noun="documents"
          pageSize={pageSize}
          onPaging={update}
        />
      </Card>
    </Page>
  );
}
