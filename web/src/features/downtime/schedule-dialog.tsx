import { getDowntime, setSchedule, type Schedule } from '#shared/downtime/contracts';
import type { LineDetail } from '#shared/fleet/contracts';
import { useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Checkbox, FieldError } from '../../ui/field';
import { QueryState } from '../../ui/query-state';
import { Form, SubmitButton } from '../../widgets/form/form';
import { CheckboxInput, RadioInput, SelectInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm, type FormState } from '../../widgets/form/use-form';
import { WEEK } from './schedule-text';

const DAYS_BACK = 30;

const TYPES = [
  { value: 'always', label: 'Always' },
  { value: 'hours', label: 'In operating hours', hint: 'Such as a solar site or a shop' },
  { value: 'on_demand', label: 'On demand', hint: 'Such as a backup link. It may always be off' },
];

interface Values {
  type: Schedule['type'];
  timeZone: string;
  days: number[];
  on: string;
  off: string;
  countsBack: boolean;
}

interface DialogProps {
  line: LineDetail;
  onClose(): void;
}

function Hours({ form }: { form: FormState<Values> }) {
  const days = useField(form, 'days');
  const toggle = (day: number, isOn: boolean) =>
    days.onChange(isOn ? [...days.value, day].sort() : days.value.filter((each) => each !== day));
  // A browser lists one name for each zone, which need not be the one that is stored.
  const zones = new Set([...Intl.supportedValuesOf('timeZone'), 'UTC', form.values.timeZone]);
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <TextInput form={form} name="on" type="time" label="On from" />
        <TextInput form={form} name="off" type="time" label="Until" />
      </div>
      <SelectInput
        form={form}
        name="timeZone"
        label="The site's time zone"
        options={[...zones].sort().map((zone) => ({ value: zone, label: zone }))}
      />
      <fieldset className="min-w-0">
        <legend className="font-medium">Days</legend>
        <div className="flex flex-wrap gap-x-3">
          {WEEK.map(({ day, name }) => (
            <Checkbox
              key={day}
              label={name}
              checked={days.value.includes(day)}
              onChange={({ target }) => toggle(day, target.checked)}
            />
          ))}
        </div>
        <FieldError>{days.error}</FieldError>
      </fieldset>
    </>
  );
}

function ScheduleForm({ line, current, onClose }: DialogProps & { current: Schedule }) {
  const form = useForm(setSchedule, {
    initial: {
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      days: [0, 1, 2, 3, 4, 5, 6],
      on: '08:00',
      off: '17:00',
      countsBack: false,
      ...current,
    },
    toInput: ({ type, countsBack, ...hours }: Values) => ({
      serviceLineNumber: line.serviceLineNumber,
      schedule: type === 'hours' ? { type, ...hours } : { type },
      daysBack: countsBack ? DAYS_BACK : 0,
    }),
    nestedIn: 'schedule',
    success: 'Operating hours saved',
    onDone: onClose,
  });
  const actions = (
    <DialogActions>
      <Button onClick={onClose}>Cancel</Button>
      <SubmitButton form={form}>Save</SubmitButton>
    </DialogActions>
  );
  return (
    <Form form={form} actions={actions}>
      <RadioInput form={form} name="type" label="When the line is used" options={TYPES} />
      {form.values.type === 'hours' && <Hours form={form} />}
      <CheckboxInput
        form={form}
        name="countsBack"
        label={`Count the last ${DAYS_BACK} days' uptime this way too`}
      />
    </Form>
  );
}

export function ScheduleDialog({ line, onClose }: DialogProps) {
  const query = useRead(getDowntime, { serviceLineNumber: line.serviceLineNumber });
  return (
    <Dialog
      title="Operating Hours"
      description="Time off outside them raises no notice, and is shown apart in uptime. A site that does not come back is still reported."
      onClose={onClose}
    >
      <QueryState query={query} errorTitle="Failed to load the operating hours">
        {({ schedule }) => <ScheduleForm line={line} current={schedule} onClose={onClose} />}
      </QueryState>
    </Dialog>
  );
}
