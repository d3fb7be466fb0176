import { dateSchema } from '#shared/statements/calendar';
import { setSuspensionRules } from '#shared/suspension/contracts';
import type { Rules } from '#shared/suspension/rules';
import { Notice } from '../../ui/notice';
import { FormDialog } from '../../widgets/form/form';
import { CheckboxInput, NumberInput, TextAreaInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';

type Values = Omit<Rules, 'holidays'> & { holidays: string };

const datesOf = (text: string) => text.split(/[\s,;]+/).filter(Boolean);
const isDate = (text: string) => dateSchema.safeParse(text).success;

export function RulesDialog({ rules, onClose }: { rules: Rules; onClose(): void }) {
  const form = useForm(setSuspensionRules, {
    initial: { ...rules, holidays: rules.holidays.join('\n') },
    toInput: (values: Values) => ({ ...values, holidays: datesOf(values.holidays).filter(isDate) }),
    check: ({ holidays }) => {
      const bad = datesOf(holidays).find((date) => !isDate(date));
      return { holidays: bad && `"${bad}" is not a date as YYYY-MM-DD` };
    },
    success: 'Suspension rules saved',
    onDone: onClose,
  });
  const { isOn, needsApproval } = form.values;
  return (
    <FormDialog form={form} title="Suspension Rules" submitLabel="Save Rules" onClose={onClose}>
      <CheckboxInput form={form} name="isOn" label="Warn and suspend clients who do not pay" />
      <NumberInput form={form} name="warnAfterDays" label="Days Overdue Before the Warning" />
      <NumberInput form={form} name="graceDays" label="Days From the Warning to the Cut" />
      <NumberInput
        form={form}
        name="tolerancePercent"
        label="Tolerance (%)"
        hint="This much of an invoice may stay unpaid, such as a bank's fee."
      />
      <TextAreaInput
        form={form}
        name="holidays"
        label="Holidays"
        hint="Dates as YYYY-MM-DD. Nothing is cut on these, or on a Saturday or Sunday."
      />
      <CheckboxInput form={form} name="needsApproval" label="An admin approves each suspension" />
      {isOn && !needsApproval && (
        <Notice tone="warn">
          Sites will be cut with nobody looking, those already proposed included. Protect first any
          line that must stay up.
        </Notice>
      )}
    </FormDialog>
  );
}
