import { useState } from 'react';
import { acknowledgeRow, type AttentionRow } from '#shared/attention/contracts';
import { useCommand } from '../../lib/queries';
import { SelectField, TextAreaField } from '../../ui/controls';
import { ConfirmDialog } from '../../ui/dialog';

const SNOOZES = [
  [0, 'Keep it on the list'],
  [4, '4 hours'],
  [24, '1 day'],
  [7 * 24, '1 week'],
  [30 * 24, '30 days'],
  [90 * 24, '90 days'],
];

interface AcknowledgeDialogProps {
  row: AttentionRow;
  name: string;
  onClose(): void;
}

export function AcknowledgeDialog({ row, name, onClose }: AcknowledgeDialogProps) {
  const [note, setNote] = useState(row.acknowledgement?.note ?? '');
  const isKeptOnList = row.acknowledgement?.snoozedUntil === null;
  const [snoozeHours, setSnoozeHours] = useState(isKeptOnList ? 0 : 24);
  const save = useCommand(acknowledgeRow, { success: 'Acknowledged' });
  return (
    <ConfirmDialog
      title={`Acknowledge ${name}`}
      description={row.detail}
      confirmLabel="Acknowledge"
      busy={save.isPending}
      disabled={note.trim() === ''}
      error={save.error}
      onConfirm={() => save.mutate({ rowId: row.rowId, note, snoozeHours }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <TextAreaField
        label="Note"
        hint="Only staff see it."
        required
        maxLength={500}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
      <SelectField
        label="Snooze"
        hint="Hides the row from staff. Notices are still sent unless the line is muted."
        value={snoozeHours}
        onChange={(event) => setSnoozeHours(Number(event.target.value))}
      >
        {SNOOZES.map(([hours, label]) => (
          <option key={hours} value={hours}>
            {label}
          </option>
        ))}
      </SelectField>
    </ConfirmDialog>
  );
}
