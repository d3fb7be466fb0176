import { setReminderSchedule } from '#shared/reminders/contracts';
import type { Schedule } from '#shared/reminders/schedule';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput, TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const wordsOf = (text: string) => text.split(/[\s,;]+/).filter(Boolean);

export function ScheduleDialog({ schedule, onClose }: { schedule: Schedule; onClose(): void }) {
  const form = useForm(setReminderSchedule, {
    initial: { isOn: schedule.isOn, days: schedule.days.join(', ') },
    toInput: ({ isOn, days }: { isOn: boolean; days: string }) => ({
      isOn,
      days: wordsOf(days).map(Number),
    }),
    success: 'Reminder schedule saved',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Reminder Schedule"
      description="Each reminder is e-mailed once, with its invoice. An invoice that is already late gets only the latest one that it has reached."
      submitLabel="Save Schedule"
      onClose={onClose}
    >
      <CheckboxInput form={form} name="isOn" label="Send reminders" />
      <TextInput
        form={form}
        name="days"
        label="Days After the Due Date"
        hint="Such as -3, 1, 7. A negative number is before the due date."
      />
    </FormDialog>
  );
}
