import { useState } from 'react';
import { toIso } from '#shared/time/durations';
import { TextField } from '../../ui/field';

/** An optional day on which a change took effect: the field, and the time to send. */
export function useEffectiveDate() {
  const [day, setDay] = useState('');
  const [today] = useState(() => toIso(Date.now()).slice(0, 10));
  const field = (
    <TextField
      label="Effective date"
      type="date"
      hint="Optional: backdates the change to the start of that day, UTC."
      max={today}
      value={day}
      onChange={(event) => setDay(event.target.value)}
    />
  );
  return { field, effectiveAt: day ? `${day}T00:00:00Z` : undefined };
}
