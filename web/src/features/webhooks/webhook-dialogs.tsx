import { isForClients } from '#shared/events/audience';
import { eventTypeSchema, type EventType } from '#shared/events/event';
import {
  addEventWebhook,
  removeEventWebhook,
  updateEventWebhook,
  type ListedWebhook,
} from '#shared/webhooks/contracts';
import { useCommand } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';
import { Checkbox, FieldError } from '../../ui/field';
import { SigningSecretDialog } from '../../ui/secret-dialog';
import { ClientPicker } from '../../widgets/clients/client-picker';
import { FormDialog } from '../../widgets/form/form';
import { RadioInput, TextInput } from '../../widgets/form/inputs';
import { useField, useForm, type FormState } from '../../widgets/form/use-form';

interface Values {
  address: string;
  types: EventType[];
  /** Nothing is chosen at first: a customer's address must not get every client's events. */
  isForOneClient?: boolean;
  clientId?: string;
}

interface DialogProps {
  webhook: ListedWebhook;
  onClose(): void;
}

const AUDIENCES = [
  { value: false, label: 'All clients', hint: 'For your own systems' },
  { value: true, label: 'One client', hint: "Only that client's events" },
];

function offered({ isForOneClient }: Values): EventType[] {
  return eventTypeSchema.options.filter((type) => !isForOneClient || isForClients(type));
}

function chosen(values: Values): EventType[] {
  return offered(values).filter((type) => values.types.includes(type));
}

function AddressField({ form }: { form: FormState<Values> }) {
  const hint = 'A public https address. Redirects are not followed.';
  return (
    <TextInput
      form={form}
      name="address"
      label="Address"
      type="url"
      autoComplete="off"
      hint={hint}
    />
  );
}

function TypesField({ form }: { form: FormState<Values> }) {
  const { value: types, error, onChange } = useField(form, 'types');
  const toggle = (type: EventType) =>
    onChange(types.includes(type) ? types.filter((each) => each !== type) : [...types, type]);
  return (
    <fieldset className="grid sm:grid-cols-2">
      <legend className="font-medium">Events</legend>
      {offered(form.values).map((type) => (
        <Checkbox
          key={type}
          label={type}
          checked={types.includes(type)}
          onChange={() => toggle(type)}
        />
      ))}
      <FieldError>{error}</FieldError>
    </fieldset>
  );
}

export function AddWebhookDialog({ onClose }: { onClose(): void }) {
  const initial: Values = { address: '', types: eventTypeSchema.options };
  const form = useForm(addEventWebhook, {
    initial,
    toInput: (values: Values) => ({
      address: values.address,
      types: chosen(values),
      clientId: values.isForOneClient ? values.clientId : null,
    }),
    check: ({ isForOneClient, clientId }) => ({
      isForOneClient: isForOneClient === undefined && 'Choose whose events it gets',
      clientId: isForOneClient === true && !clientId && 'Choose a client',
    }),
  });
  const client = useField(form, 'clientId');
  if (form.result)
    return <SigningSecretDialog secret={form.result.signingSecret} onClose={onClose} />;
  return (
    <FormDialog
      form={form}
      title="Add Event Webhook"
      description="It gets events from now on."
      submitLabel="Add"
      onClose={onClose}
    >
      <AddressField form={form} />
      <RadioInput form={form} name="isForOneClient" label="Whose events" options={AUDIENCES} />
      {form.values.isForOneClient && (
        <ClientPicker
          value={client.value}
          blank="Choose..."
          error={client.error}
          onChange={client.onChange}
        />
      )}
      <TypesField form={form} />
    </FormDialog>
  );
}

export function EditWebhookDialog({ webhook, onClose }: DialogProps) {
  const { webhookId, address, types, clientId } = webhook;
  const initial: Values = { address, types, isForOneClient: clientId !== null };
  const form = useForm(updateEventWebhook, {
    initial,
    // Leaves out what was not changed, so that it cannot undo what someone else has saved.
    toInput: (values: Values) => ({
      webhookId,
      address: values.address === address ? undefined : values.address,
      types: chosen(values).join() === types.join() ? undefined : chosen(values),
    }),
    success: 'Webhook updated',
    onDone: onClose,
  });
  return (
    <FormDialog form={form} title="Edit Event Webhook" submitLabel="Save Changes" onClose={onClose}>
      <AddressField form={form} />
      <TypesField form={form} />
    </FormDialog>
  );
}

export function RemoveWebhookDialog({ webhook: { webhookId, address }, onClose }: DialogProps) {
  const remove = useCommand(removeEventWebhook, { success: 'Webhook removed' });
  return (
    <ConfirmDialog
      title={`Remove ${address}?`}
      description="It gets no more messages, including any that are waiting for a retry."
      confirmLabel="Remove"
      isDangerous
      busy={remove.isPending}
      error={remove.error}
      onConfirm={() => remove.mutate({ webhookId }, { onSuccess: onClose })}
      onClose={onClose}
    />
  );
}
