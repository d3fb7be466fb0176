import { setPaymentLink } from '#shared/payments/contracts';
import { paymentLinkFor, PLACEHOLDER_LIST } from '#shared/payments/payment-link';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const EXAMPLE = { number: 'INV-0042', balance: '150.00', currency: 'USD', clientId: 'example' };

export function PaymentLinkDialog({ template, onClose }: { template: string; onClose(): void }) {
  const form = useForm(setPaymentLink, {
    initial: { template },
    success: 'Payment link saved',
    onDone: onClose,
  });
  const example = form.isValid && paymentLinkFor(form.values.template, EXAMPLE);
  return (
    <FormDialog
      form={form}
      title="Payment Link"
      description="Clients get this link to your payment gateway with what they owe. Card details never reach the portal. Leave it empty for no link."
      submitLabel="Save"
      onClose={onClose}
    >
      <TextInput
        form={form}
        name="template"
        label="Address"
        placeholder="https://pay.example.com/?reference={number}&amount={amount}"
        hint={`It may hold ${PLACEHOLDER_LIST}.`}
      />
      {example && <p className="font-mono text-xs wrap-anywhere text-muted">{example}</p>}
    </FormDialog>
  );
}
