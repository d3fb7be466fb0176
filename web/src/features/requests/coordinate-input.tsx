import { useState } from 'react';
import { readDegrees, readPin, type Axis } from '#shared/requests/coordinates';
import { TextField } from '../../ui/field';
import { useField } from '../../widgets/form/use-form';
import type { Draft } from './draft';

interface CoordinateInputProps extends Pick<Draft, 'form'> {
  axis: Axis;
  label: string;
  onEdit(): void;
}

/** Takes decimal degrees, degrees and minutes, or both coordinates at once. Other text is NaN. */
export function CoordinateInput({ form, axis, label, onEdit }: CoordinateInputProps) {
  const { value, error, onChange } = useField(form, axis);
  const [typed, setTyped] = useState('');
  const read = (text: string) =>
    text.trim() ? (readPin(text)?.[axis] ?? readDegrees(text, axis) ?? NaN) : undefined;
  const change = (text: string) => {
    setTyped(text);
    onEdit();
    const pin = readPin(text);
    if (!pin) return onChange(read(text));
    form.set('latitude', pin.latitude);
    form.set('longitude', pin.longitude);
  };
  const showAsRead = () => {
    if (!Number.isNaN(value)) setTyped('');
  };
  return (
    <TextField
      label={label}
      value={Object.is(read(typed), value) ? typed : String(value ?? '')}
      error={error}
      onChange={({ target }) => change(target.value)}
      onBlur={showAsRead}
    />
  );
}
