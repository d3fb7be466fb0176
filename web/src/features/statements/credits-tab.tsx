import { useState } from 'react';
import type * as z from 'zod';
import { addCredit, listCredits, removeCredit } from '#shared/statements/terms-contracts';
import { formatUtcDate } from '../../lib/format';
import { useCommand } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { AmountInput } from '../../widgets/form/amount-input';
import { FormDialog } from '../../widgets/form/form';
import { DateInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';
import { ClientEntries } from './client-entries';
import { formatAmount } from './wording';

type Row = z.output<typeof listCredits.output>['items'][number];
type CreditValues = Pick<Row, 'date' | 'amount' | 'currency' | 'reason'> & { clientId?: string };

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
  return (
    <ClientEntries<Row>
      list={listCredits}
      label="Credits"
      noun="credits"
      columns={[
        { header: 'Date', cell: (row) => formatUtcDate(row.date) },
        { header: 'Reason', cell: (row) => <p className="wrap-anywhere">{row.reason}</p> },
        { header: 'Amount', align: 'right', cell: formatAmount },
      ]}
      csv={{
        Date: (row) => row.date,
        Reason: (row) => row.reason,
        Amount: (row) => row.amount,
        Currency: (row) => row.currency,
      }}
      rowKey={(row) => row.creditId}
      empty="No client has been given a credit"
      addLabel="Add Credit"
      AddDialog={CreditDialog}
      removeLabel={(row) => `Remove the credit of ${formatAmount(row)} for ${row.clientName}`}
      RemoveDialog={RemoveDialog}
    />
  );
}
