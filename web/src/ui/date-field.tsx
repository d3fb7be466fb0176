import type { ComponentProps, SyntheticEvent } from 'react';
import { TextField } from './field';

/** The value of a half-typed date. No contract accepts it, so it cannot pass for an empty field. */
export const INCOMPLETE_DATE = 'incomplete';

interface DateFieldProps extends Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> {
  /** A day such as `2030-01-31`, an empty text, or `INCOMPLETE_DATE`. */
  value: string;
  onChange(value: string): void;
}

/** A browser reports a half-typed date as empty, and fires no change for it. */
export function DateField({ value, error, onChange, ...props }: DateFieldProps) {
  const isIncomplete = value === INCOMPLETE_DATE;
  const report = ({ currentTarget: input }: SyntheticEvent<HTMLInputElement>) => {
    const typed = input.validity.badInput ? INCOMPLETE_DATE : input.value;
    if (typed !== value) onChange(typed);
  };
  return (
    <TextField
      {...props}
      type="date"
      value={isIncomplete ? '' : value}
      error={isIncomplete && error ? 'Finish the date, or clear it' : error}
      onChange={report}
      onKeyUp={report}
      onBlur={report}
    />
  );
}
