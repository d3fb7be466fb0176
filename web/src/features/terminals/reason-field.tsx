import { TextField } from '../../ui/field';

export function ReasonField({
  value,
  onChange,
}: {
  value: string;
  onChange(reason: string): void;
}) {
  return (
    <TextField
      label="Reason"
      hint="Optional. It is kept in the line's history."
      maxLength={500}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
