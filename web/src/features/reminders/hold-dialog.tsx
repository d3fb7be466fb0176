import { setReminderHold, type Debtor } from '#shared/reminders/contracts';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput, DateInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

export function HoldDialog({ debtor, onClose }: { debtor: Debtor; onClose(): void }) {
  const { clientId, clientName, hold, isHeld } = debtor;
  const promisedOn = (isHeld && !hold.isExempt && hold.promisedOn) || undefined;
  const form = useForm(setReminderHold, {
    initial: { ...hold, clientId, promisedOn },
    success: `Saved for ${clientName}`,
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title={`Hold Off ${clientName}`}
      description="Either stops reminders and calls off a coming suspension. Neither restores service that is already suspended."
      submitLabel="Save"
      onClose={onClose}
    >
      <DateInput
        form={form}
        name="promisedOn"
        label="Promised to Pay By"
        hint="Leave empty for no promise."
        optional
      />
      <CheckboxInput form={form} name="isExempt" label="Exempt: never remind or suspend" />
      <TextInput form={form} name="note" label="Note" hint="For staff only" />
    </FormDialog>
  );
}
