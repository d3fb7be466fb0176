import { acknowledgeRows, assignRows, type RowsOutcome } from '#shared/attention/contracts';
import { counted } from '../../lib/format';
import { useSession } from '../../lib/session';
import { FormDialog } from '../../widgets/form/form';
import { SelectInput, TextAreaInput } from '../../widgets/form/inputs';
import { useField, useForm } from '../../widgets/form/use-form';
import { OwnerInput } from '../../widgets/owners/owner-input';
import { SNOOZE_HINT, SNOOZES } from './snoozes';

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

export function AcknowledgeRowsDialog({ rowIds, onDone, onClose }: RowsDialogProps) {
  const form = useForm(acknowledgeRows, {
    initial: { rowIds, note: '', snoozeHours: 0 },
    success: outcomeText('Acknowledged'),
    onDone,
  });
  return (
    <FormDialog
      form={form}
      title={`Acknowledge ${counted(form.values.rowIds.length, 'Row')}`}
      description="The note and the snooze replace any that these rows have."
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
        options={SNOOZES}
      />
    </FormDialog>
  );
}
