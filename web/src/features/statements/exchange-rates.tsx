import { Trash2 } from 'lucide-react';
import { useState, type FormEvent } from 'react';
import { ApiError } from '#shared/api/errors';
import { setExchangeRate, type Rate } from '#shared/statements/price-contracts';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Card } from '../../ui/card';
import { TextField } from '../../ui/field';

export function Rates({ rates }: { rates: Rate[] }) {
  const [form, setForm] = useState({ from: 'USD', to: '', rate: '' });
  const save = useCommand(setExchangeRate, {
    success: 'Saved the exchange rate',
    failure: 'Failed to save the exchange rate',
  });
  const remove = useCommand(setExchangeRate, { failure: 'Failed to remove the exchange rate' });
  const field = (name: keyof Rate) => ({
    value: form[name],
    required: true,
    error: save.error instanceof ApiError ? save.error.fields?.[name] : undefined,
    onChange: (event: { target: { value: string } }) =>
      setForm({ ...form, [name]: event.target.value.trim() }),
  });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    save.mutate(form, { onSuccess: () => setForm({ ...form, to: '', rate: '' }) });
  };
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
      <form onSubmit={submit} className="grid max-w-2xl items-start gap-3 sm:grid-cols-4">
        <TextField label="Cost Currency" maxLength={3} {...field('from')} />
        <TextField label="Selling Currency" maxLength={3} placeholder="EUR" {...field('to')} />
        <TextField label="Rate" inputMode="decimal" placeholder="0.92" {...field('rate')} />
        <Button type="submit" busy={save.isPending} className="sm:mt-7">
          Save Rate
        </Button>
      </form>
    </Card>
  );
}
