import { useState, type ComponentProps } from 'react';
import type { FieldPath, FieldValues } from 'react-hook-form';
import { readAmount } from '#shared/money/read-amount';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';
import { useField, type BoundField, type FormState } from './use-form';

type Props<Values extends FieldValues> = {
  form: FormState<Values>;
  name: FieldPath<Values>;
} & Omit<ComponentProps<typeof TextField>, 'form' | 'name' | 'value' | 'onChange'>;

/** Held for text that is no certain amount. Every contract refuses it, which 1.250 would pass. */
const UNREAD = 'NaN';

function amountOf(text: string): string {
  if (!text.trim()) return '';
  const reading = readAmount(text);
  return 'amount' in reading ? reading.amount : UNREAD;
}

/** Holds an exact decimal such as `1250.00` however it was typed, and asks what 1,250 means. */
export function AmountInput<Values extends FieldValues>(props: Props<Values>) {
  const { form, name, error, ...rest } = props;
  const field: BoundField<unknown> = useField(form, name);
  const [typed, setTyped] = useState('');
  const reading = field.value === UNREAD ? readAmount(typed) : null;
  const question = reading && 'choices' in reading && reading.choices.length > 0 ? reading : null;
  return (
    <div className="grid min-w-0 content-start gap-1.5">
      <TextField
        inputMode="decimal"
        autoComplete="off"
        {...rest}
        value={amountOf(typed) === field.value ? typed : String(field.value ?? '')}
        hint={question && !field.error ? question.error : rest.hint}
        error={field.error ? (question?.error ?? field.error) : error}
        onChange={({ target }) => {
          setTyped(target.value);
          field.onChange(amountOf(target.value));
        }}
      />
      {question && (
        <div className="flex flex-wrap gap-2">
          {question.choices.map((amount) => (
            <Button key={amount} onClick={() => field.onChange(amount)}>
              Use {amount}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
