import { usefulScopes, type Scope } from '#shared/access/scopes';
import {
  createApiKey,
  DEFAULT_CALLS_PER_MINUTE,
  DEFAULT_KEY_DAYS,
} from '#shared/api-keys/contracts';
import { DAY, toIso } from '#shared/time/durations';
import { useSession } from '../../lib/session';
import { SecretDialog } from '../../ui/secret-dialog';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { CheckboxGroup } from '../../widgets/form/checkbox-group';
import { FormDialog } from '../../widgets/form/form';
import { NumberInput, SelectInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm, type FormState } from '../../widgets/form/use-form';
import { SCOPE_LABELS } from './scope-labels';

interface Values {
  name: string;
  scopes: Scope[];
  clientId?: string;
  days?: number;
  callsPerMinute: number;
}

const LIFETIMES = [
  { value: 30, label: 'In 30 days' },
  { value: 90, label: 'In 90 days' },
  { value: DEFAULT_KEY_DAYS, label: 'In a year' },
];

function AnyClientField({ form }: { form: FormState<Values> }) {
  return <ClientPicker {...useField(form, 'clientId')} blank="The whole organisation" />;
}

function ScopesField({ form, offered }: { form: FormState<Values>; offered: Scope[] }) {
  const options = offered.map((value) => {
    const { label, hint, clientHint = hint } = SCOPE_LABELS[value];
    return { value, label, hint: form.values.clientId ? clientHint : hint };
  });
  return <CheckboxGroup label="Scopes" options={options} {...useField(form, 'scopes')} />;
}

interface NewKeyDialogProps {
  /** Those that a manager chooses among. Staff have none, and choose among all. */
  ownClients: { value: string; label: string }[];
  onClose(): void;
}

export function NewKeyDialog({ ownClients, onClose }: NewKeyDialogProps) {
  const { profile } = useSession();
  const offeredFor = (clientId?: string) => usefulScopes(profile, clientId ?? null);
  const form = useForm(createApiKey, {
    initial: {
      name: '',
      scopes: ['read'],
      clientId: ownClients[0]?.value,
      days: DEFAULT_KEY_DAYS,
      callsPerMinute: DEFAULT_CALLS_PER_MINUTE,
    },
    toInput: ({ days, scopes, ...rest }: Values) => ({
      ...rest,
      scopes: offeredFor(rest.clientId).filter((scope) => scopes.includes(scope)),
      expiresAt: days ? toIso(Date.now() + days * DAY) : null,
    }),
  });
  if (form.result)
    return (
      <SecretDialog
        title="Copy the Key's Secret"
        description="Send it as a bearer token. It is shown only now; if it is lost, revoke the key and make another."
        secret={form.result.secret}
        onClose={onClose}
      />
    );
  return (
    <FormDialog
      form={form}
      title="New API Key"
      description="It can never do more than you can, and stops if you lose your access."
      submitLabel="Make Key"
      onClose={onClose}
    >
      <TextInput
        form={form}
        name="name"
        label="Name"
        hint="The logs show it for what the key does"
      />
      {ownClients.length === 0 ? (
        <AnyClientField form={form} />
      ) : (
        <SelectInput form={form} name="clientId" label="Client" options={ownClients} />
      )}
      <ScopesField form={form} offered={offeredFor(form.values.clientId)} />
      <div className="grid grid-cols-2 items-start gap-3">
        <SelectInput form={form} name="days" label="Expires" options={LIFETIMES} blank="Never" />
        <NumberInput form={form} name="callsPerMinute" label="Calls a Minute" />
      </div>
    </FormDialog>
  );
}
