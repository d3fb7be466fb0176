import { addHours, format, isValid, parseISO } from 'date-fns';
import { addMaintenance } from '#shared/downtime/contracts';
import type { LineDetail } from '#shared/fleet/contracts';
import { FormDialog } from '../../widgets/form/form';
import { TextInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

const inHours = (hours: number) => format(addHours(Date.now(), hours), "yyyy-MM-dd'T'HH:mm");

function toInstant(local: string): string {
  const time = parseISO(local);
  return isValid(time) ? time.toISOString() : '';
}

export function MaintenanceDialog({ line, onClose }: { line: LineDetail; onClose(): void }) {
  const form = useForm(addMaintenance, {
    initial: { from: inHours(0), to: inHours(4), reason: '' },
    toInput: ({ from, to, reason }: Record<'from' | 'to' | 'reason', string>, requestId) => ({
      serviceLineNumber: line.serviceLineNumber,
      requestId,
      from: toInstant(from),
      to: toInstant(to),
      reason,
    }),
    success: 'Maintenance planned',
    onDone: onClose,
  });
  return (
    <FormDialog
      form={form}
      title="Plan Maintenance"
      description="The line may be down in this time, which is in your own time zone. If it is not back afterwards, it is reported."
      submitLabel="Plan"
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
        <TextInput form={form} name="from" type="datetime-local" label="From" />
        <TextInput form={form} name="to" type="datetime-local" label="Until" />
      </div>
      <TextInput
        form={form}
        name="reason"
        label="Reason"
        hint="The customer sees it too."
        required
        maxLength={100}
      />
    </FormDialog>
  );
}
