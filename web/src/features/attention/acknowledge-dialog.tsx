import { isFuture } from 'date-fns';
import { acknowledgeRow, type AttentionRow } from '#shared/attention/contracts';
import { formatDateTime } from '../../lib/format';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput, TextAreaInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { SNOOZE_HINT, SNOOZES } from './snoozes';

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
    initial: { rowId, note: acknowledgement?.note ?? '', snoozeHours: running ? 'unchanged' : 0 },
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
        hint={SNOOZE_HINT}
        options={running ? [running, ...SNOOZES] : SNOOZES}
      />
    </FormDialog>
  );
}
