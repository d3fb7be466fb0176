import { isFuture } from 'date-fns';
import { useState } from 'react';
import {
  acknowledgeRow,
  acknowledgeRows,
  assignRows,
  type AttentionRow,
  type RowsOutcome,
} from '#shared/attention/contracts';
import { counted, formatDateTime } from '../../lib/format';
import { useSession } from '../../lib/session';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput, TextAreaInput } from '../../widgets/form/inputs';
import { useField, useForm, type FormState } from '../../widgets/form/use-form';
import { OwnerInput } from '../../widgets/owners/owner-input';

const SNOOZES = [
  { value: 0, label: 'Keep it on the list' },
  { value: 4, label: '4 hours' },
  { value: 24, label: '1 day' },
  { value: 7 * 24, label: '1 week' },
  { value: 30 * 24, label: '30 days' },
  { value: 90 * 24, label: '90 days' },
];

export interface RowsDialogProps {
  rowIds: string[];
  onDone(): void;
  onClose(): void;
}

function outcomeText(verb: string) {
  return ({ done, gone }: RowsOutcome) => {
    const rest = gone > 0 ? `. ${counted(gone, 'row')} no longer needed attention` : '';
    return `${verb} ${counted(done, 'row')}${rest}`;
  };
}

export function OwnerDialog({ rowIds, onDone, onClose }: RowsDialogProps) {
  const form = useForm(assignRows, {
    initial: { rowIds, ownerId: useSession().profile.userId },
    success: outcomeText('Saved the owner of'),
    onDone,
  });
  const title = `Set the Owner of ${counted(form.values.rowIds.length, 'Row')}`;
  return (
    <FormDialog form={form} title={title} submitLabel="Save" onClose={onClose}>
      <OwnerInput {...useField(form, 'ownerId')} />
    </FormDialog>
  );
}

interface Acknowledgement {
  note: string;
  snoozeHours: number | 'unchanged';
}

interface AcknowledgementFieldsProps {
  form: FormState<Acknowledgement>;
  /** The choice that keeps a snooze which is still running. */
  running?: { value: string; label: string };
}

function AcknowledgementFields({ form, running }: AcknowledgementFieldsProps) {
  return (
    <>
      <TextAreaInput
        form={form}
        name="note"
        label="Note"
        hint="Only staff see it."
        required
        maxLength={500}
      />
      <SelectInput
        form={form}
        name="snoozeHours"
        label="Snooze"
        hint="Hides the row from staff. Notices are still sent unless the line is muted."
        options={running ? [running, ...SNOOZES] : SNOOZES}
      />
    </>
  );
}

interface AcknowledgeDialogProps {
  row: AttentionRow;
  name: string;
  onClose(): void;
}

export function AcknowledgeDialog({ row, name, onClose }: AcknowledgeDialogProps) {
  const { rowId, acknowledgement } = row;
  const until = acknowledgement?.snoozedUntil;
  const running = until &&
    isFuture(until) && { value: 'unchanged', label: `Until ${formatDateTime(until)}` };
  const form = useForm(acknowledgeRow, {
    toInput: (values: Acknowledgement) => ({ ...values, rowId }),
    initial: { note: acknowledgement?.note ?? '', snoozeHours: running ? 'unchanged' : 0 },
    success: 'Acknowledged',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Acknowledge ${name}`}
      description={row.detail}
      submitLabel="Acknowledge"
      onClose={onClose}
    >
      <AcknowledgementFields form={form} running={running || undefined} />
    </FormDialog>
  );
}

export function AcknowledgeRowsDialog({ rowIds, onDone, onClose }: RowsDialogProps) {
  // The list may refresh while the dialog is open.
  const [chosen] = useState(rowIds);
  const form = useForm(acknowledgeRows, {
    toInput: (values: Acknowledgement) => ({ ...values, rowIds: chosen }),
    initial: { note: '', snoozeHours: 0 },
    success: outcomeText('Acknowledged'),
    onDone,
  });
  return (
    <FormDialog
      form={form}
      title={`Acknowledge ${counted(chosen.length, 'Row')}`}
      description="The note and the snooze replace any that these rows have."
      submitLabel="Acknowledge"
      onClose={onClose}
    >
      <AcknowledgementFields form={form} />
    </FormDialog>
  );
}
