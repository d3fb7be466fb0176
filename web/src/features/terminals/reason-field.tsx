import { TextField } from '../../ui/field';
import type { BoundField } from '../../widgets/form/use-form';

export function ReasonField({ value = '', error, onChange }: BoundField<string | undefined>) {
  return (
    <TextField
      label="Reason"
      hint="Optional. It is kept in the line's history."
      maxLength={500}
      value={value}
      error={error}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
