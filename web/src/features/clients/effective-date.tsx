import { useState } from 'react';
import { toIso } from '#shared/time/durations';
import { TextField } from '../../ui/field';
import type { BoundField } from '../../widgets/form/use-form';

/** An optional day on which a change took effect. Its value is the start of that day. */
export function EffectiveDateField({ value, error, onChange }: BoundField<string | undefined>) {
  const [today] = useState(() => toIso(Date.now()).slice(0, 10));
  return (
    <TextField
      label="Effective date"
      type="date"
      hint="Optional: backdates the change to the start of that day, UTC."
      max={today}
      value={value?.split('T')[0] ?? ''}
      error={error}
      onChange={({ target }) => onChange(target.value ? `${target.value}T00:00:00Z` : undefined)}
    />
  );
}

/** For a dialog where several buttons send the date, so that no one form holds it. */
export function useEffectiveDate() {
  const [effectiveAt, setEffectiveAt] = useState<string>();
  const field = (
    <EffectiveDateField value={effectiveAt} error={undefined} onChange={setEffectiveAt} />
  );
  return { field, effectiveAt };
}
