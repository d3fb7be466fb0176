import { useState } from 'react';
import { toIso } from '#shared/time/durations';
import { DateField, INCOMPLETE_DATE } from '../../ui/date-field';
import type { BoundField } from '../../widgets/form/use-form';

/** An optional day on which a change took effect. Its value is the start of that day. */
export function EffectiveDateField({ value, error, onChange }: BoundField<string | undefined>) {
  const [today] = useState(() => toIso(Date.now()).slice(0, 10));
  return (
    <DateField
      label="Effective date"
      hint="Optional: backdates the change to the start of that day, UTC."
      max={today}
      value={value?.split('T')[0] ?? ''}
      error={error}
      onChange={(day) => onChange(day ? `${day}T00:00:00Z` : undefined)}
    />
  );
}

/** For a dialog where several buttons send the date, so that no one form holds it. */
export function useEffectiveDate() {
  const [effectiveAt, setEffectiveAt] = useState<string>();
  const isIncomplete = effectiveAt?.startsWith(INCOMPLETE_DATE) ?? false;
  const field = (
    <EffectiveDateField
      value={effectiveAt}
      error={isIncomplete ? INCOMPLETE_DATE : undefined}
      onChange={setEffectiveAt}
    />
  );
  return { field, effectiveAt, isIncomplete };
}
