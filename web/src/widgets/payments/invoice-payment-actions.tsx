import { useState } from 'react';
import type { Standing } from '#shared/ledger/standing';
import { formatMoney } from '#shared/money/money';
import { writeOffInvoice } from '#shared/payments/contracts';
import { Button } from '../../ui/button';
import { AmountInput } from '../form/amount-input';
import { FormDialog } from '../form/form';
import { TextInput } from '../form/inputs';
import { useForm } from '../form/use-form';
import { PaymentDialog } from './payment-dialog';

interface Props {
  clientId: string;
  invoice: Pick<Standing, 'invoiceId' | 'number' | 'currency' | 'balance'>;
}

function WriteOffDialog({ clientId, invoice, onClose }: Props & { onClose(): void }) {
  const { invoiceId, number, currency, balance } = invoice;
  const form = useForm(writeOffInvoice, {
    initial: { amount: balance, reason: '' },
    toInput: (values: { amount: string; reason: string }, requestId) => ({
      ...values,
      clientId,
      invoiceId,
      requestId,
    }),
    ignoresEnter: true,
    success: 'Written off',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Write Off ${number}`}
      description={`${formatMoney(balance, currency)} is unpaid. The invoice and its tax stay as issued. A later payment for this invoice takes the write-off back.`}
      submitLabel="Write Off"
      errorTitle="Failed to write off"
      isDangerous
      onClose={onClose}
    >
      <AmountInput form={form} name="amount" label={`Amount (${currency})`} />
      <TextInput
        form={form}
        name="reason"
        label="Reason"
        hint="Shown on the statement of account"
      />
    </FormDialog>
  );
}

export function InvoicePaymentActions({
  clientId,
  invoice,
  isWrittenOff,
}: Props & { isWrittenOff?: boolean }) {
  const [dialog, setDialog] = useState<'payment' | 'write-off' | null>(null);
  const close = () => setDialog(null);
  const isUnpaid = Number(invoice.balance) > 0;
  return (
    <>
      {(isUnpaid || isWrittenOff) && (
        <Button onClick={() => setDialog('payment')}>Record Payment</Button>
      )}
      {isUnpaid && (
        <Button variant="ghost" onClick={() => setDialog('write-off')}>
          Write Off
        </Button>
      )}
      {dialog === 'payment' && (
        <PaymentDialog clientId={clientId} invoiceId={invoice.invoiceId} onClose={close} />
      )}
      {dialog === 'write-off' && (
        <WriteOffDialog clientId={clientId} invoice={invoice} onClose={close} />
      )}
    </>
  );
}
