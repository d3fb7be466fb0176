import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import * as z from 'zod';
import { addCredit, listCredits, removeCredit } from '#shared/statements/terms-contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatUtcDate } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { ConfirmDialog } from '../../ui/dialog';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { DateInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';
import { formatAmount } from './wording';

type Row = z.output<typeof listCredits.output>['items'][number];
type CreditValues = Pick<Row, 'date' | 'amount' | 'currency' | 'reason'> & { clientId?: string };

const addressSchema = z.object(listAddress(25));

function CreditDialog({ onClose }: { onClose(): void }) {
  const [today] = useState(() => new Date().toISOString().slice(0, 10));
  const form = useForm(addCredit, {
    initial: { date: today, amount: '', currency: 'USD', reason: '' },
    toInput: ({ clientId = '', ...values }: CreditValues, creditId) => ({
      ...values,
      clientId,
      creditId,
    }),
    ignoresEnter: true,
    success: 'Added the credit',
    onDone: onClose,
  });
  const client = useField(form, 'clientId');
  return (
    <FormDialog
      form={form}
      title="Credit a Client"
      description="It goes on the statement for its date's month, or on the next if that month is closed."
      submitLabel="Save Credit"
      disabled={!client.value}
      onClose={onClose}
    >
      <ClientPicker {...client} blank="Choose a client" />
      <div className="grid grid-cols-2 gap-4">
        <AmountInput form={form} name="amount" label="Amount" />
        <TextInput form={form} name="currency" label="Currency" maxLength={3} />
      </div>
      <DateInput form={form} name="date" label="Date" />
      <TextInput
        form={form}
        name="reason"
        label="Reason"
        hint="The client sees it."
        maxLength={100}
      />
    </FormDialog>
  );
}

function RemoveDialog({ row, onClose }: { row: Row; onClose(): void }) {
  const remove = useCommand(removeCredit, { success: 'Removed the credit' });
  return (
    <ConfirmDialog
      title={`Remove the credit of ${formatAmount(row)} for ${row.clientName}?`}
      description="If a statement of the last 12 months gave it, the next one takes it back."
      confirmLabel="Remove"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ creditId: row.creditId }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}

export function CreditsTab() {
  const [{ search, page, pageSize }, setAddress] = useAddressState(addressSchema);
  const [task, setTask] = useState<'add' | Row | null>(null);
  const close = () => setTask(null);
  const credits = useRead(listCredits, { search, page, limit: pageSize }, { keepPrevious: true });
  const columns: Column<Row>[] = [
    { header: 'Client', cell: (row) => <span className="font-medium">{row.clientName}</span> },
    { header: 'Date', cell: (row) => formatUtcDate(row.date) },
    { header: 'Reason', cell: (row) => <p className="wrap-anywhere">{row.reason}</p> },
    { header: 'Amount', align: 'right', cell: formatAmount },
    {
      header: 'Actions',
      align: 'right',
      cell: (row) => (
        <Button
          variant="ghost"
          icon={Trash2}
          aria-label={`Remove the credit of ${formatAmount(row)} for ${row.clientName}`}
          onClick={() => setTask(row)}
        />
      ),
    },
  ];
  return (
    <>
      <div className="flex flex-wrap justify-between gap-2">
        <SearchBox
          value={search}
          placeholder="Search credits..."
          onChange={(text) => setAddress({ search: text })}
        />
        <div className="flex flex-wrap gap-2">
          <ExportButton<Row>
            name="credits"
            columns={{
              Client: (row) => row.clientName,
              Date: (row) => row.date,
              Reason: (row) => row.reason,
              Amount: (row) => row.amount,
              Currency: (row) => row.currency,
            }}
            fetchPage={(paging) => callApi(listCredits, { search, ...paging })}
          />
          <Button variant="primary" icon={Plus} onClick={() => setTask('add')}>
            Add Credit
          </Button>
        </div>
      </div>
      <PagedTable
        query={credits}
        errorTitle="Failed to load credits"
        label="Credits"
        columns={columns}
        rowKey={(row) => row.creditId}
        empty={search ? 'No credits match your search' : 'No client has been given a credit'}
        noun="credits"
        pageSize={pageSize}
        onPaging={setAddress}
      />
      {task === 'add' ? (
        <CreditDialog onClose={close} />
      ) : (
        task && <RemoveDialog row={task} onClose={close} />
      )}
    </>
  );
}
