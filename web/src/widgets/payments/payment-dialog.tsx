import { useState } from 'react';
import { formatMoney, sumOf, toAmount } from '#shared/money/money';
import { recordPayment } from '#shared/payments/contracts';
import { getClientAccount, type ClientAccount } from '#shared/receivables/contracts';
import { formatUtcDate } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { ClientPicker } from '../clients/client-picker';
import { AmountInput } from '../form/amount-input';
import { Form, SubmitButton } from '../form/form';
import { DateInput, SelectInput, TextInput } from '../form/inputs';
import { useForm } from '../form/use-form';

interface Values {
  amount: string;
  withheld: string;
  currency: string;
  date: string;
  reference: string;
  invoiceIds: string[];
}

interface PaymentDialogProps {
  /** Without it, the dialog asks for the client. */
  clientId?: string;
  invoiceId?: string;
  onClose(): void;
}

function PaymentForm({
  account,
  invoiceId,
  onClose,
}: PaymentDialogProps & { account: ClientAccount }) {
  const { clientId, currencies, openInvoices } = account;
  const invoice = openInvoices.find((each) => each.invoiceId === invoiceId);
  const form = useForm(recordPayment, {
    initial: {
      amount: invoice?.balance ?? '',
      withheld: '',
      currency: invoice?.currency ?? currencies[0],
      date: account.today,
      reference: '',
      invoiceIds: invoiceId ? [invoiceId] : [],
    },
    toInput: (values: Values, requestId) => ({
      ...values,
      withheld: values.withheld || undefined,
      clientId,
      requestId,
    }),
    success: 'Payment recorded',
    onDone: onClose,
  });
  const { currency, invoiceIds, amount } = form.values;
  const payable = openInvoices.filter((each) => each.currency === currency);
  const totalOf = (ids: string[]) => {
    const chosen = payable.filter((each) => ids.includes(each.invoiceId));
    return toAmount(sumOf(chosen.map((each) => each.balance)), currency);
  };
  const toggle = (id: string) => {
    const ids = invoiceIds.includes(id)
      ? invoiceIds.filter((each) => each !== id)
      : [...invoiceIds, id];
    form.set('invoiceIds', ids);
    const isTyped = amount !== '' && amount !== totalOf(invoiceIds);
    if (!isTyped) form.set('amount', totalOf(ids));
  };
  const actions = (
    <DialogActions>
      <Button onClick={onClose}>Cancel</Button>
      <SubmitButton form={form}>Record Payment</SubmitButton>
    </DialogActions>
  );
  return (
    <Form form={form} errorTitle="Failed to record the payment" actions={actions}>
      {currencies.length > 1 && invoiceIds.length === 0 && (
        <SelectInput
          form={form}
          name="currency"
          label="Currency"
          options={currencies.map((code) => ({ value: code, label: code }))}
        />
      )}
      <fieldset className="grid min-w-0">
        <legend className="font-medium">Invoices</legend>
        <div className="grid max-h-48 overflow-y-auto">
          {payable.map(({ invoiceId: id, number, balance, dueDate }) => (
            <Checkbox
              key={id}
              label={`${number} · ${formatMoney(balance, currency)} · due ${formatUtcDate(dueDate)}`}
              checked={invoiceIds.includes(id)}
              onChange={() => toggle(id)}
            />
          ))}
        </div>
        <p className="text-xs text-muted">
          What is left pays the oldest invoices, and then becomes credit for the next.
        </p>
      </fieldset>
      <div className="grid gap-4 sm:grid-cols-2">
        <AmountInput form={form} name="amount" label={`Amount received (${currency})`} />
        <AmountInput form={form} name="withheld" label="Tax withheld" placeholder="None" />
        <DateInput form={form} name="date" label="Date" />
        <TextInput form={form} name="reference" label="Reference" />
      </div>
    </Form>
  );
}

export function PaymentDialog(props: PaymentDialogProps) {
  const [clientId, setClientId] = useState(props.clientId);
  const account = useRead(
    getClientAccount,
    { clientId: clientId ?? '' },
    { enabled: Boolean(clientId), staleMs: 0 },
  );
  return (
    <Dialog title="Record Payment" description={account.data?.clientName} onClose={props.onClose}>
      {!props.clientId && (
        <ClientPicker value={clientId} blank="Choose a client" onChange={setClientId} />
      )}
      {clientId && (
        <QueryState query={account} errorTitle="Failed to load the client's invoices">
          {(loaded) =>
            loaded.currencies.length === 0 ? (
              <Notice tone="warn">This client has no billing profile. Give it one first.</Notice>
            ) : (
              <PaymentForm key={clientId} {...props} account={loaded} />
            )
          }
        </QueryState>
      )}
    </Dialog>
  );
}
