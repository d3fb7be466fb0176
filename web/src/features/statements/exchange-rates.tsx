import { Trash2 } from 'lucide-react';
import { setExchangeRate, type Rate } from '#shared/statements/price-contracts';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { AmountInput } from '../../widgets/form/amount-input';
import { Form, SubmitButton } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

function RateForm() {
  const form = useForm(setExchangeRate, {
    initial: { from: 'USD', to: '', rate: '' },
    toInput: ({ from, to, rate }: Rate) => ({
      from: from.trim(),
      to: to.trim(),
      rate: rate.trim(),
    }),
    success: 'Saved the exchange rate',
    failure: 'Failed to save the exchange rate',
    onDone: () => {
      form.set('to', '');
      form.set('rate', '');
    },
  });
  const save = (
    <SubmitButton form={form} variant="secondary" className="sm:mt-7">
      Save Rate
    </SubmitButton>
  );
  return (
    <Form form={form} actions={save} className="grid max-w-2xl items-start gap-3 sm:grid-cols-4">
      <TextInput form={form} name="from" label="Cost Currency" maxLength={3} required />
      <TextInput
        form={form}
        name="to"
        label="Selling Currency"
        maxLength={3}
        placeholder="EUR"
        required
      />
      <AmountInput form={form} name="rate" label="Rate" placeholder="0.92" required />
    </Form>
  );
}

export function Rates({ rates }: { rates: Rate[] }) {
  const remove = useCommand(setExchangeRate, { failure: 'Failed to remove the exchange rate' });
  return (
    <Card
      title="Exchange Rates"
      description="For margin only, where you sell in another currency than Starlink charges. A finalised month keeps the rate that it used."
    >
      {rates.map(({ from, to, rate }) => (
        <p key={from + to} className="flex items-center gap-2">
          {`1 ${from} = ${rate} ${to}`}
          <Button
            variant="ghost"
            icon={Trash2}
            aria-label={`Remove the rate from ${from} to ${to}`}
            onClick={() => remove.mutate({ from, to, rate: null })}
          />
        </p>
      ))}
      <RateForm />
    </Card>
  );
}
