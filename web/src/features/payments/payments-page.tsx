import { useState } from 'react';
import * as z from 'zod';
import { formatMoney } from '#shared/money/money';
import {
  getPaymentLink,
  listPayments,
  reversePayment,
  type Payment,
} from '#shared/payments/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import type { CsvColumns } from '../../lib/csv';
import { formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useNewDialog } from '../../lib/use-new-dialog';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { Amount } from '../../widgets/payments/amount';
import { PaymentDialog } from '../../widgets/payments/payment-dialog';
import { PaymentLinkDialog } from './payment-link-dialog';

const addressSchema = z.object(listAddress(25));

function whatItPaid({ paid, unused, currency, reversal }: Payment): string {
  if (reversal) return reversal.reason;
  const credit = Number(unused) > 0 ? [`${formatMoney(unused, currency)} credit`] : [];
  return [...paid.map((part) => part.number), ...credit].join(', ');
}

const COLUMNS: Column<Payment>[] = [
  {
    header: 'Client',
    cell: (row) => <RowLink to={paths.clientAccount(row.clientId)} name={row.clientName} />,
  },
  { header: 'Date', cell: (row) => formatUtcDate(row.date) },
  { header: 'Reference', cell: (row) => <span className="wrap-anywhere">{row.reference}</span> },
  {
    header: 'Paid',
    cell: (row) => (
      <>
        {row.reversal && <Badge tone="bad">Reversed</Badge>} {whatItPaid(row)}
      </>
    ),
  },
  {
    header: 'Tax withheld',
    align: 'right',
    cell: (row) => (
      <Amount amount={Number(row.withheld) ? row.withheld : null} currency={row.currency} />
    ),
  },
  { header: 'Received', align: 'right', cell: (row) => <Amount {...row} /> },
];

const CSV: CsvColumns<Payment> = {
  Date: (row) => row.date,
  Client: (row) => row.clientName,
  Received: (row) => row.amount,
  'Tax withheld': (row) => row.withheld,
  Currency: (row) => row.currency,
  Reference: (row) => row.reference,
  Invoices: (row) => row.paid.map((part) => part.number).join(' '),
  'Reversed on': (row) => row.reversal?.date,
};

function ReversalDialog({ payment, onClose }: { payment: Payment; onClose(): void }) {
  const { paymentId, amount, currency, clientName } = payment;
  const form = useForm(reversePayment, {
    initial: { paymentId, reason: '' },
    ignoresEnter: true,
    success: 'Payment reversed',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Reverse Payment"
      description={`${formatMoney(amount, currency)} from ${clientName} is taken back as of today, and the invoices that it paid open again. No money is sent.`}
      submitLabel="Reverse Payment"
      isDangerous
      onClose={onClose}
    >
      <TextInput
        form={form}
        name="reason"
        label="Reason"
        hint="Shown on the statement of account"
      />
    </FormDialog>
  );
}

export function PaymentsPage() {
  const [{ search, page, pageSize }, update] = useAddressState(addressSchema);
  const payments = useRead(listPayments, { search, page, limit: pageSize }, { keepPrevious: true });
  const link = useRead(getPaymentLink, {}).data;
  const [isRecording, setIsRecording] = useNewDialog();
  const [isEditingLink, setIsEditingLink] = useState(false);
  const [reversing, setReversing] = useState<Payment | null>(null);
  const reverse: Column<Payment> = {
    header: 'Actions',
    align: 'right',
    cell: (row) =>
      !row.reversal && (
        <Button variant="ghost" onClick={() => setReversing(row)}>
          Reverse
        </Button>
      ),
  };
  return (
    <Page
      title="Payments"
      actions={
        <>
          <Button disabled={!link} onClick={() => setIsEditingLink(true)}>
            Payment Link
          </Button>
          <ExportButton
            name="payments"
            columns={CSV}
            fetchPage={(paging) => callApi(listPayments, { search, ...paging })}
          />
          <Button variant="primary" onClick={() => setIsRecording(true)}>
            Record Payment
          </Button>
        </>
      }
    >
      <SearchBox
        value={search}
        onChange={(text) => update({ search: text })}
        placeholder="Search payments..."
      />
      <PagedTable
        query={payments}
        errorTitle="Failed to load payments"
        label="Payments"
        noun="payments"
        columns={[...COLUMNS, reverse]}
        rowKey={(row) => row.paymentId}
        empty={search ? 'No payments match' : 'No payments yet'}
        pageSize={pageSize}
        onPaging={update}
      />
      {isRecording && <PaymentDialog onClose={() => setIsRecording(false)} />}
      {isEditingLink && link && (
        <PaymentLinkDialog template={link.template} onClose={() => setIsEditingLink(false)} />
      )}
      {reversing && <ReversalDialog payment={reversing} onClose={() => setReversing(null)} />}
    </Page>
  );
}
