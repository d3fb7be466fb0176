import { useMutation } from '@tanstack/react-query';
import pMap from 'p-map';
import { useState } from 'react';
import { toast } from 'sonner';
import { messageOf } from '#shared/api/errors';
import type { Proposal } from '#shared/bank-import/contracts';
import { formatMoney, totalsByCurrency } from '#shared/money/money';
import { recordPayment } from '#shared/payments/contracts';
import { getClientAccount } from '#shared/receivables/contracts';
import { callApi } from '../../lib/api';
import { counted, formatUtcDate } from '../../lib/format';
import { refreshTopics, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';
import { Dialog } from '../../ui/dialog';
import { Checkbox } from '../../ui/field';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { Amount } from '../../widgets/payments/amount';
import { describeBooking } from './describe-booking';

type Row = Proposal & { isTicked: boolean };

const STATES = {
  booked: { tone: 'neutral', label: 'Booked' },
  matched: { tone: 'good', label: 'Matched' },
  doubtful: { tone: 'warn', label: 'Check' },
  unmatched: { tone: 'neutral', label: 'No match' },
} as const;

function ClientDialog({
  row,
  onChoose,
  onClose,
}: {
  row: Row;
  onChoose(client: Row['client']): void;
  onClose(): void;
}) {
  const [clientId, setClientId] = useState<string>();
  const { data, error } = useRead(
    getClientAccount,
    { clientId: clientId ?? '' },
    { enabled: Boolean(clientId) },
  );
  return (
    <Dialog
      title="Who Paid This?"
      description={`${formatMoney(row.amount, row.currency)}: ${row.text}`}
      onClose={onClose}
    >
      <ClientPicker
        value={clientId}
        blank="Choose a client"
        error={error?.message}
        onChange={setClientId}
      />
      <Button
        variant="primary"
        disabled={!data}
        onClick={() => data && onChoose({ clientId: data.clientId, name: data.clientName })}
      >
        Pay Its Oldest Invoices
      </Button>
    </Dialog>
  );
}

function book({ requestId, client, amount, currency, date, text, invoices }: Row) {
  const invoiceIds = invoices.map((invoice) => invoice.invoiceId);
  return callApi(recordPayment, {
    requestId,
    clientId: client?.clientId ?? '',
    amount,
    currency,
    date,
    invoiceIds,
    reference: text,
  });
}

export function Proposals({ proposals }: { proposals: Proposal[] }) {
  const [rows, setRows] = useState(() =>
    proposals.map((proposal) => ({ ...proposal, isTicked: proposal.state === 'matched' })),
  );
  const [choosing, setChoosing] = useState<Row | null>(null);
  const change = ({ requestId }: Row, changes: Partial<Row>) =>
    setRows((all) =>
      all.map((row) => (row.requestId === requestId ? { ...row, ...changes } : row)),
    );
  const ticked = rows.filter((row) => row.isTicked);

  const bookRow = async (row: Row) => {
    try {
      await book(row);
      change(row, { state: 'booked', note: '', isTicked: false });
      return true;
    } catch (error) {
      change(row, { state: 'doubtful', note: messageOf(error) });
      return false;
    }
  };
  const booking = useMutation({
    mutationFn: () => pMap(ticked, bookRow, { concurrency: 4 }),
    networkMode: 'always',
    onSuccess: (results) => {
      // One toast, as a second would cover the first.
      const show = results.every(Boolean) ? toast.success : toast.error;
      show(describeBooking(results));
      void refreshTopics(recordPayment.topics);
    },
  });

  const columns: Column<Row>[] = [
    {
      header: 'Receipt',
      cell: (row) => (
        <Checkbox
          label={<span className="wrap-anywhere">{row.text || 'No text'}</span>}
          checked={row.isTicked}
          disabled={row.state === 'booked' || !row.client || booking.isPending}
          onChange={({ target }) => change(row, { isTicked: target.checked })}
        />
      ),
    },
    {
      header: 'Date',
      cell: (row) => <span className="whitespace-nowrap">{formatUtcDate(row.date)}</span>,
    },
    { header: 'Amount', align: 'right', cell: (row) => <Amount {...row} /> },
    { header: 'Client', cell: (row) => row.client?.name },
    {
      header: 'Invoices',
      cell: ({ invoices }) =>
        invoices.map(({ number }) => (
          <div key={number} className="whitespace-nowrap">
            {number}
          </div>
        )),
    },
    {
      header: 'Match',
      cell: ({ state, note }) => (
        <>
          <Badge tone={STATES[state].tone}>{STATES[state].label}</Badge>{' '}
          <span className="text-muted">{note}</span>
        </>
      ),
    },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) =>
        row.state !== 'booked' && (
          <Button variant="ghost" disabled={booking.isPending} onClick={() => setChoosing(row)}>
            {row.client ? 'Change Client' : 'Choose Client'}
          </Button>
        ),
    },
  ];
  const totals = totalsByCurrency(ticked).map(({ amount, currency }) =>
    formatMoney(amount, currency),
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <Button
          variant="primary"
          disabled={ticked.length === 0}
          busy={booking.isPending}
          onClick={() => booking.mutate()}
        >
          Book {counted(ticked.length, 'Payment')}
        </Button>
        <span className="tabular-nums">{totals.join(' and ')}</span>
      </div>
      <DataTable
        label="Proposed payments"
        columns={columns}
        rows={rows}
        rowKey={(row) => row.requestId}
        empty="The file holds no money coming in"
      />
      {choosing && (
        <ClientDialog
          row={choosing}
          onClose={() => setChoosing(null)}
          onChoose={(client) => {
            change(choosing, {
              client,
              invoices: [],
              isTicked: true,
              state: 'matched',
              note: 'Your choice',
            });
            setChoosing(null);
          }}
        />
      )}
    </>
  );
}
