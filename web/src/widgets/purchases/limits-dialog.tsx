import { setBuyingLimits } from '#shared/purchases/contracts';
import type { Limits } from '#shared/purchases/limits';
import { AmountInput } from '../form/amount-input';
import { FormDialog } from '../form/form';
import { CheckboxInput, NumberInput, TextInput } from '../form/inputs';
import { useForm } from '../form/use-form';

interface LimitsDialogProps {
  clientId: string;
  limits: Limits | null;
  /** Offered for a client that has no limits yet. */
  currency: string;
  onClose(): void;
}

export function LimitsDialog({ clientId, limits, currency, onClose }: LimitsDialogProps) {
  const first = { isOn: true, monthlyAmount: '', currency, blocksPerLine: 3, offersAdvice: false };
  const form = useForm(setBuyingLimits, {
    initial: { clientId, ...(limits ?? first) },
    success: 'Buying limits saved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Buying Limits"
      description="Above a limit, or with an overdue invoice, a purchase becomes a request."
      submitLabel="Save Limits"
      onClose={onClose}
    >
      <CheckboxInput form={form} name="isOn" label="Managers may buy without approval" />
      <AmountInput
        form={form}
        name="monthlyAmount"
        label="Monthly limit"
        hint="Across the client's sites, at its own prices before tax"
      />
      <TextInput
        form={form}
        name="currency"
        label="Currency"
        hint="That of the client's prices. A price in any other needs approval."
      />
      <NumberInput form={form} name="blocksPerLine" label="Top-up blocks per site each month" />
      <CheckboxInput
        form={form}
        name="offersAdvice"
        label="Offer plans that would save the client money"
      />
    </FormDialog>
  );
}
