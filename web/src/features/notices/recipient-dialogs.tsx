import { useState } from 'react';
import type * as z from 'zod';
import { listClients } from '#shared/clients/contracts';
import {
  addEmailRecipient,
  addWebhook,
  updateRecipient,
  type Recipient,
} from '#shared/notices/contracts';
import {
  FORMAT_LABELS,
  formatOf,
  KIND_LABELS,
  noticeKindSchema,
  webhookFormatSchema,
  type NoticeKind,
} from '#shared/notices/notice';
import { useRead } from '../../lib/queries';
import { SelectField } from '../../ui/controls';
import { Checkbox, FieldError } from '../../ui/field';
import { SearchBox } from '../../ui/search-box';
import { SigningSecretDialog } from '../../ui/secret-dialog';
import { FormDialog } from '../../widgets/form/form';
import { NumberInput, SelectInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm, type FormState } from '../../widgets/form/use-form';

type PickedClient = { clientId: string; name: string } | null;

interface Values extends Pick<Recipient, 'address' | 'format' | 'kinds' | 'offlineMinutes'> {
  /** Null for staff. */
  client?: PickedClient;
}

const CLIENTS_LISTED = 200;

const FORMATS = webhookFormatSchema.options.map((value) => ({
  value,
  label: FORMAT_LABELS[value],
}));

function kindsOffered(isForStaff: boolean): NoticeKind[] {
  return noticeKindSchema.options.filter((kind) => isForStaff || kind !== 'request_failed');
}

function choicesOf({ kinds, offlineMinutes }: Values, isForStaff: boolean) {
  return { kinds: kindsOffered(isForStaff).filter((kind) => kinds.includes(kind)), offlineMinutes };
}

/** Leaves out what was not changed, so that it cannot undo what someone else has saved. */
function changesOf(opened: Values, values: Values, isForStaff: boolean) {
  const before = choicesOf(opened, isForStaff);
  const { kinds, offlineMinutes } = choicesOf(values, isForStaff);
  return {
    kinds: kinds.join() === before.kinds.join() ? undefined : kinds,
    offlineMinutes: offlineMinutes === before.offlineMinutes ? undefined : offlineMinutes,
  };
}

function ChoiceFields({ form, isForStaff }: { form: FormState<Values>; isForStaff: boolean }) {
  const { value: kinds, error, onChange } = useField(form, 'kinds');
  const toggle = (kind: NoticeKind) =>
    onChange(kinds.includes(kind) ? kinds.filter((each) => each !== kind) : [...kinds, kind]);
  return (
    <>
      <fieldset className="grid">
        <legend className="font-medium">Notices</legend>
        {kindsOffered(isForStaff).map((kind) => (
          <Checkbox
            key={kind}
            label={KIND_LABELS[kind]}
            checked={kinds.includes(kind)}
            onChange={() => toggle(kind)}
          />
        ))}
        <FieldError>{error}</FieldError>
      </fieldset>
      <NumberInput form={form} name="offlineMinutes" label="Minutes offline before a notice" />
    </>
  );
}

/** Nothing is chosen at first: a customer added as staff would hear of every line. */
function AudienceField({ form }: { form: FormState<Values> }) {
  const { value, error, onChange } = useField(form, 'client');
  const [search, setSearch] = useState('');
  const list = useRead(listClients, { search, limit: CLIENTS_LISTED }, { keepPrevious: true });
  const found = list.data?.items ?? [];
  const clients =
    value && !found.some((each) => each.clientId === value.clientId) ? [value, ...found] : found;
  return (
    <div className="grid gap-2">
      <SelectField
        label="Lines"
        value={value === null ? 'staff' : (value?.clientId ?? '')}
        onChange={({ target }) =>
          onChange(clients.find((each) => each.clientId === target.value) ?? null)
        }
        hint="A client's recipient hears only of that client's lines."
        error={list.error?.message ?? error}
      >
        <option value="" disabled>
          Choose...
        </option>
        <option value="staff">All (staff)</option>
        {clients.map(({ clientId, name }) => (
          <option key={clientId} value={clientId}>
            {name}
          </option>
        ))}
      </SelectField>
      {(search || (list.data?.total ?? 0) > CLIENTS_LISTED) && (
        <SearchBox
          value={search}
          onChange={setSearch}
          placeholder="Narrow the clients..."
          className="w-full"
        />
      )}
    </div>
  );
}

export function AddRecipientDialog({
  channel,
  onClose,
}: Pick<Recipient, 'channel'> & { onClose(): void }) {
  const isEmail = channel === 'email';
  const operation = isEmail ? addEmailRecipient : addWebhook;
  const form = useForm<z.input<typeof operation.input>, typeof operation.output, Values>(
    operation,
    {
      initial: { address: '', kinds: noticeKindSchema.options, offlineMinutes: 10 },
      toInput: (values) => ({
        ...choicesOf(values, !values.client),
        address: values.address,
        format: values.format,
        clientId: values.client?.clientId ?? null,
      }),
      check: ({ client }) => ({ client: client === undefined && 'Choose staff or a client' }),
      success: isEmail ? 'Recipient added' : undefined,
      onDone: (added) => {
        // A chat service checks no signature, so there is no secret to show.
        if (isEmail || formatOf(added) !== 'json') onClose();
      },
    },
  );
  const webhook = addWebhook.output.safeParse(form.result).data;
  if (webhook && formatOf(webhook) === 'json')
    return <SigningSecretDialog secret={webhook.signingSecret} onClose={onClose} />;
  return (
    <FormDialog
      form={form}
      title={isEmail ? 'Add E-mail Recipient' : 'Add Webhook'}
      description="Its first digest lists what is already wrong."
      submitLabel="Add"
      onClose={onClose}
    >
      <TextInput
        form={form}
        name="address"
        label={isEmail ? 'E-mail address' : 'Webhook address'}
        type={isEmail ? 'email' : 'url'}
        autoComplete="off"
        hint={isEmail ? undefined : 'A public https address. Redirects are not followed.'}
      />
      {!isEmail && (
        <SelectInput
          form={form}
          name="format"
          label="Format"
          options={FORMATS}
          blank="Tell from the address"
          hint="For a Teams workflow, choose Microsoft Teams."
        />
      )}
      <AudienceField form={form} />
      <ChoiceFields form={form} isForStaff={!form.values.client} />
    </FormDialog>
  );
}

export function EditRecipientDialog({
  recipient,
  onClose,
}: {
  recipient: Recipient;
  onClose(): void;
}) {
  const { recipientId, address, kinds, offlineMinutes } = recipient;
  const isForStaff = recipient.clientId === null;
  const [opened] = useState({ address, kinds, offlineMinutes });
  const form = useForm(updateRecipient, {
    initial: opened,
    toInput: (values: Values) => ({ ...changesOf(opened, values, isForStaff), recipientId }),
    success: 'Recipient updated',
    onDone: onClose,
  });
  return (
    <FormDialog form={form} title={`Edit ${address}`} submitLabel="Save Changes" onClose={onClose}>
      <ChoiceFields form={form} isForStaff={isForStaff} />
    </FormDialog>
  );
}
