import { useState } from 'react';
import { currencySchema } from '#shared/money/money';
import { dateSchema } from '#shared/statements/calendar';
import { DateField } from '../../ui/date-field';
import { FilterButtons } from '../../ui/filter-buttons';

export const currencyAddress = currencySchema.optional().catch(undefined);
export const dateAddress = dateSchema.optional().catch(undefined);

interface CurrencyChoiceProps {
  currency: string;
  currencies: string[];
  onChange(currency: string): void;
}

/** Amounts are never added across currencies, so a page shows one at a time. */
export function CurrencyChoice({ currency, currencies, onChange }: CurrencyChoiceProps) {
  if (currencies.length < 2) return null;
  const options = currencies.map((code) => ({ value: code, label: code }));
  return <FilterButtons label="Currency" options={options} value={currency} onChange={onChange} />;
}

interface DateFilterProps {
  label: string;
  value: string | undefined;
  onChange(date: string | undefined): void;
}

/** Keeps a date to itself while it is being typed, so that the list does not follow each digit. */
export function DateFilter({ label, value, onChange }: DateFilterProps) {
  const [unfinished, setUnfinished] = useState<string | null>(null);
  const change = (text: string) => {
    const isFinished = text === '' || dateSchema.safeParse(text).success;
    setUnfinished(isFinished ? null : text);
    if (isFinished) onChange(text || undefined);
  };
  return <DateField label={label} value={unfinished ?? value ?? ''} onChange={change} />;
}
