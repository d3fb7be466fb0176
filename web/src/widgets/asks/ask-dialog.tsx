import { useNavigate } from 'react-router-dom';
import { allowsFor } from '#shared/access/permissions';
import { ASK_KINDS, MAX_TEXT, type AskKind } from '#shared/asks/ask';
import { createAsk } from '#shared/asks/contracts';
import { listOwnClients } from '#shared/clients/contracts';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCan, useSession } from '../../lib/session';
import { Notice } from '../../ui/notice';
import { ClientPicker } from '../clients/client-picker';
import { FormDialog } from '../form/form';
import { NumberInput, SelectInput, TextAreaInput, TextInput } from '../form/inputs';
import { useField, useForm, type FormState } from '../form/use-form';

export interface Site {
  serviceLineNumber: string;
  nickname: string | null;
  clientId: string | null;
}

export interface Asking {
  /** Without one, the request is for a new site. */
  line?: Site;
  kind?: AskKind;
  clientId?: string;
  note?: string;
}

interface Values {
  kind: AskKind;
  clientId?: string;
  siteName?: string;
  address?: string;
  kitId?: string;
  count?: number;
  note: string;
}

const LINE_KINDS: AskKind[] = ['fault', 'top_up', 'plan_change', 'move', 'cancellation'];

const NOTE_LABELS: Partial<Record<AskKind, string>> = {
  fault: 'What is wrong?',
  plan_change: 'Which plan, or how much data, is needed?',
  other: 'What is needed?',
};

const EFFECTS: Partial<Record<AskKind, string>> = {
  fault: 'What the portal sees at this site is sent with the report.',
  top_up: 'Nothing is bought until this is approved. The data is then added to the invoice.',
  cancellation: 'The site stays connected until this is approved.',
};

function OwnClientField({ form }: { form: FormState<Values> }) {
  const { profile } = useSession();
  const clients = useRead(listOwnClients, {}).data?.items ?? [];
  const options = clients
    .filter(({ clientId }) => allowsFor(profile, 'asks:make', clientId))
    .map(({ clientId, name }) => ({ value: clientId, label: name }));
  return (
    <SelectInput form={form} name="clientId" label="Client" blank="Choose" options={options} />
  );
}

function AnyClientField({ form }: { form: FormState<Values> }) {
  return <ClientPicker {...useField(form, 'clientId')} blank="Choose a client" />;
}

export function AskDialog({ line, onClose, ...asking }: Asking & { onClose(): void }) {
  const { profile } = useSession();
  const isStaff = useCan('fleet:read');
  const navigate = useNavigate();
  const own = isStaff ? [] : profile.clientIds.filter((id) => allowsFor(profile, 'asks:make', id));
  const clientId = asking.clientId ?? (own.length === 1 ? own[0] : undefined);
  const form = useForm(createAsk, {
    initial: {
      kind: line ? (asking.kind ?? 'fault') : 'new_site',
      clientId,
      count: 1,
      note: asking.note ?? '',
    },
    toInput: ({ count, address, ...values }: Values, requestId) => ({
      ...values,
      requestId,
      serviceLineNumber: line?.serviceLineNumber,
      count: values.kind === 'top_up' ? count : undefined,
      address: !line || values.kind === 'move' ? address : undefined,
    }),
    success: 'Request sent',
    onDone({ askId }) {
      onClose();
      void navigate(paths.ask(askId));
    },
  });
  const { kind } = form.values;
  const kinds: AskKind[] = isStaff ? [...LINE_KINDS, 'other'] : LINE_KINDS;
  const lineTitle = isStaff ? 'Ask an Admin' : 'Make a Request';
  const ClientField = isStaff ? AnyClientField : OwnClientField;

  return (
    <FormDialog
      form={form}
      title={line ? lineTitle : 'Request a New Site'}
      description={line && (line.nickname ?? line.serviceLineNumber)}
      submitLabel="Send Request"
      onClose={onClose}
    >
      {line ? (
        <SelectInput
          form={form}
          name="kind"
          label="Request"
          options={kinds.map((value) => ({ value, label: ASK_KINDS[value] }))}
        />
      ) : (
        <>
          {!clientId && <ClientField form={form} />}
          <TextInput form={form} name="siteName" label="Site name" optional />
        </>
      )}
      {(!line || kind === 'move') && (
        <TextInput form={form} name="address" label={line ? 'New address' : 'Address'} optional />
      )}
      {!line && (
        <TextInput
          form={form}
          name="kitId"
          label="Kit serial"
          hint="Only if the site has a Starlink kit already"
          optional
        />
      )}
      {kind === 'top_up' && <NumberInput form={form} name="count" label="Blocks of extra data" />}
      <TextAreaInput
        form={form}
        name="note"
        label={NOTE_LABELS[kind] ?? 'Note (optional)'}
        maxLength={MAX_TEXT}
      />
      {EFFECTS[kind] && <p className="text-muted">{EFFECTS[kind]}</p>}
      {isStaff && <Notice>The admins are told. The client does not see this request.</Notice>}
    </FormDialog>
  );
}
