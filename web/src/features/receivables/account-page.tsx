import { useState } from 'react';
import { Link, useParams } from 'react-router-dom';
import * as z from 'zod';
import { INVOICE_STATUS_LABELS } from '#shared/ledger/standing';
import { formatMoney } from '#shared/money/money';
import {
  getAccountStatement,
  getClientAccount,
  type AccountRow,
  type ClientAccount,
  type OpenInvoice,
} from '#shared/receivables/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { DataTable, type Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState, QueryState } from '../../ui/query-state';
import { RowLink } from '../../ui/row-link';
import { Stat, StatGrid } from '../../ui/stat';
import { PdfButton } from '../../widgets/documents/pdf-button';
import { Amount } from '../../widgets/payments/amount';
import { InvoicePaymentActions } from '../../widgets/payments/invoice-payment-actions';
import { PaymentDialog } from '../../widgets/payments/payment-dialog';
import { currencyAddress, CurrencyChoice, dateAddress, DateFilter } from './filters';

const addressSchema = z.object({
  ...listAddress(100),
  currency: currencyAddress,
  from: dateAddress,
  to: dateAddress,
});

const CSV: CsvColumns<AccountRow> = {
  Date: (row) => row.date,
  Entry: (row) => row.description,
  Amount: (row) => row.amount,
  Balance: (row) => row.balance,
};

function OpenInvoices({ clientId, openInvoices }: ClientAccount) {
  const columns: Column<OpenInvoice>[] = [
    {
      header: 'Invoice',
      cell: (row) => <RowLink to={paths.invoice(row.invoiceId)} name={row.number} />,
    },
    {
      header: 'Status',
      cell: ({ status }) => (
        <Badge tone={status === 'overdue' ? 'bad' : 'info'}>{INVOICE_STATUS_LABELS[status]}</Badge>
      ),
    },
    { header: 'Due', cell: (row) => formatUtcDate(row.dueDate) },
    {
      header: 'Unpaid',
      align: 'right',
      cell: (row) => <Amount amount={row.balance} currency={row.currency} />,
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <div className="flex justify-end gap-1">
          <InvoicePaymentActions clientId={clientId} invoice={row} />
        </div>
      ),
    },
  ];
  return (
    <Card title="Open Invoices">
      <DataTable
        label="Open invoices"
        columns={columns}
        rows={openInvoices}
        rowKey={(row) => row.invoiceId}
        empty="No invoice is open"
      />
    </Card>
  );
}

function Statement({ clientId, currency }: { clientId: string; currency: string }) {
  const [{ from, to, page, pageSize }, update] = useAddressState(addressSchema);
  const period = { clientId, currency, from, to };
  const query = useRead(getAccountStatement, { ...period, page, limit: pageSize });
  const columns: Column<AccountRow>[] = [
    {
      header: 'Entry',
      cell: ({ invoiceId, description }) =>
        invoiceId ? (
          <Link to={paths.invoice(invoiceId)} className="wrap-anywhere hover:underline">
            {description}
          </Link>
        ) : (
          <span className="wrap-anywhere">{description}</span>
        ),
    },
    { header: 'Date', cell: (row) => formatUtcDate(row.date) },
    {
      header: 'Amount',
      align: 'right',
      cell: (row) => <Amount amount={row.amount} currency={currency} />,
    },
    {
      header: 'Balance',
      align: 'right',
      cell: (row) => <Amount amount={row.balance} currency={currency} />,
    },
  ];
  return (
    <Card
      title="Statement of Account"
      actions={
        <>
          <PdfButton statementOf={period} />
          <ExportButton
            name={`statement-of-account-${currency}`}
            columns={CSV}
            fetchPage={(paging) => callApi(getAccountStatement, { ...period, ...paging })}
          />
        </>
      }
    >
      <div className="flex flex-wrap gap-3">
        <DateFilter label="From" value={from} onChange={(date) => update({ from: date })} />
        <DateFilter label="To" value={to} onChange={(date) => update({ to: date })} />
      </div>
      <PagedTable
        query={query}
        errorTitle="Failed to load the statement of account"
        label="Statement of account"
        noun="entries"
        columns={columns}
        rowKey={(row) => row.entryId}
        empty="No entries in this period"
        pageSize={pageSize}
        onPaging={update}
        summary={({ opening, closing }) => (
          <p className="text-muted">
            Opening balance {formatMoney(opening, currency)} · Closing balance{' '}
            {formatMoney(closing, currency)}
          </p>
        )}
      />
    </Card>
  );
}

function Account({ account }: { account: ClientAccount }) {
  const { clientId, currencies, balances } = account;
  const [address, update] = useAddressState(addressSchema);
  const [isPaying, setIsPaying] = useState(false);
  const currency = address.currency ?? currencies[0];
  if (!currency)
    return (
      <Page title={account.clientName}>
        <EmptyState title="This client has no billing profile yet" />
      </Page>
    );
  const { owed = '0', overdue = '0' } = balances.find((each) => each.currency === currency) ?? {};
  return (
    <Page
      title={account.clientName}
      actions={
        <>
          <CurrencyChoice
            currency={currency}
            currencies={currencies}
            onChange={(next) => update({ currency: next })}
          />
          <Button variant="primary" onClick={() => setIsPaying(true)}>
            Record Payment
          </Button>
        </>
      }
    >
      <StatGrid>
        <Stat label={Number(owed) < 0 ? 'In credit' : 'Owed'}>
          {formatMoney(owed.replace('-', ''), currency)}
        </Stat>
        <Stat label="Overdue" tone={Number(overdue) > 0 ? 'bad' : undefined}>
          {formatMoney(overdue, currency)}
        </Stat>
      </StatGrid>
      {account.openInvoices.length > 0 && <OpenInvoices {...account} />}
      <Statement clientId={clientId} currency={currency} />
      {isPaying && <PaymentDialog clientId={clientId} onClose={() => setIsPaying(false)} />}
    </Page>
  );
}

export function AccountPage() {
  const { clientId = '' } = useParams();
  return (
    <QueryState
      query={useRead(getClientAccount, { clientId })}
      errorTitle="Failed to load the account"
    >
      {(account) => <Account account={account} />}
    </QueryState>
  );
}
