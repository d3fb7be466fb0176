import { createCreditNote, type InvoiceView } from '#shared/invoices/contracts';
import { counted } from '../../lib/format';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

interface Props {
  invoice: InvoiceView;
  /** With none, every line that is left. */
  lineIds: string[];
  onDone(): void;
  onClose(): void;
}

export function CreditDialog({ invoice, lineIds, onDone, onClose }: Props) {
  const isWhole = lineIds.length === 0;
  const form = useForm(createCreditNote, {
    initial: { reason: '' },
    toInput: ({ reason }: { reason: string }, requestId) => ({
      invoiceId: invoice.invoiceId,
      requestId,
      reason,
      lineIds: isWhole ? undefined : lineIds,
    }),
    ignoresEnter: true,
    success: ({ number }) => `Issued ${number}`,
    onDone,
  });
  const what = isWhole
    ? 'every line that is not yet credited'
    : counted(lineIds.length, 'chosen line');
  return (
    <FormDialog
      form={form}
      title={`Credit ${invoice.number}?`}
      description={`This gives back ${what}, with tax, and cannot be undone. Money that was already paid goes towards the client's other invoices.`}
      submitLabel="Issue Credit Note"
      onClose={onClose}
    >
      <TextInput form={form} name="reason" label="Reason" hint="Printed on the credit note" />
    </FormDialog>
  );
}
