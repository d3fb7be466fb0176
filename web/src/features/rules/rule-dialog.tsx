import { useState } from 'react';
import { setClientRule, setLineRule, setOrganisationRule } from '#shared/rules/contracts';
import { spends, type Rule, type Scope } from '#shared/rules/rule';
import { callApi } from '../../lib/api';
import { Notice } from '../../ui/notice';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { FormDialog } from '../../widgets/form/form';
import { NumberInput, RadioInput } from '../../widgets/form/inputs';
import { useForm } from '../../widgets/form/use-form';
import { RulePreview } from './rule-preview';

const ACTIONS = [
  { value: 'notify', label: 'Notify', hint: 'Tells the recipients of allowance notices.' },
  {
    value: 'top_up',
    label: 'Top up',
    hint: 'The portal buys a block at a time, never past the ceiling.',
  },
  {
    value: 'automatic',
    label: 'Allow automatic top-ups',
    hint: 'Opts in, and opts out at the ceiling.',
  },
  { value: 'none', label: 'Do nothing', hint: 'Exempts from a wider rule.' },
];

const USUAL: Rule = { action: 'top_up', atPercent: 90, maxBlocksPerCycle: 2 };

export interface RuleTarget {
  scope: Scope;
  id: string;
  name: string;
  rule?: Rule;
}

/** Without a target, it asks whether the rule is for every line or for a client. */
export function RuleDialog({ target, onClose }: { target?: RuleTarget; onClose(): void }) {
  const [chosenClient, setChosenClient] = useState<string>();
  const serviceLineNumber = target?.scope === 'line' ? target.id : undefined;
  const clientId = target?.scope === 'client' ? target.id : chosenClient;
  const toInput = (rule: Rule): Rule =>
    spends(rule) ? rule : { ...rule, maxBlocksPerCycle: undefined };
  const send = (): Promise<Rule> => {
    const rule = toInput(form.values);
    if (serviceLineNumber) return callApi(setLineRule, { ...rule, serviceLineNumber });
    return clientId
      ? callApi(setClientRule, { ...rule, clientId })
      : callApi(setOrganisationRule, rule);
  };
  const form = useForm(setOrganisationRule, {
    initial: { ...USUAL, ...target?.rule },
    toInput,
    send,
    ignoresEnter: true,
    success: 'Data rule saved',
    onDone: onClose,
  });
  const rule = toInput(form.values);
  return (
    <FormDialog
      form={form}
      title="Data Rule"
      description={target?.name ?? 'It replaces any rule that is set for the same lines.'}
      width={720}
      submitLabel="Save Rule"
      errorTitle="Failed to save the rule"
      onClose={onClose}
    >
      {!target && (
        <ClientPicker
          value={chosenClient}
          blank="Every line of the organisation"
          onChange={setChosenClient}
        />
      )}
      <RadioInput form={form} name="action" label="When data runs low" options={ACTIONS} />
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <NumberInput form={form} name="atPercent" label="At % of the allowance" />
        {spends(rule) && (
          <NumberInput form={form} name="maxBlocksPerCycle" label="Ceiling, in blocks a cycle" />
        )}
      </div>
      {spends(rule) && (
        <Notice tone={rule.action === 'automatic' ? 'warn' : 'info'}>
          While a line is opted in, Starlink can overshoot the ceiling. Its figures and the opt-out
          together take up to 50 minutes, which at 200 Mbps is 2 more blocks of 50 GB. A line is
          opted out at the ceiling unless it is protected, and is then slowed once its data is gone.
        </Notice>
      )}
      {form.isValid && rule.action !== 'none' && (
        <RulePreview input={{ ...rule, serviceLineNumber, clientId }} />
      )}
    </FormDialog>
  );
}
