import { useState, type ReactNode } from 'react';
import { ApiError } from '#shared/api/errors';
import { listClients } from '#shared/clients/contracts';
import {
  addEmailRecipient,
  addWebhook,
  updateRecipient,
  type Recipient,
} from '#shared/notices/contracts';
import { KIND_LABELS, noticeKindSchema, type NoticeKind } from '#shared/notices/notice';
import { useCommand, useRead } from '../../lib/queries';
import { Button } from '../../ui/button';
import { SelectField } from '../../ui/controls';
import { CopyId } from '../../ui/copy-id';
import { Dialog, DialogActions, FormActions } from '../../ui/dialog';
import { Checkbox, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { SearchBox } from '../../ui/search-box';

type Choices = Pick<Recipient, 'kinds' | 'offlineMinutes'>;

const CLIENTS_LISTED = 200;

function problemWith(error: Error | null, field: string): string | undefined {
  return error instanceof ApiError ? error.fields?.[field] : undefined;
}

interface ChoicesFormProps {
  initial: Choices;
  isForStaff: boolean;
  command: { error: Error | null; isPending: boolean };
  submitLabel: string;
  onSubmit(choices: Choices): void;
  onClose(): void;
  children?: ReactNode;
}

function ChoicesForm({ initial, isForStaff, command, children, ...props }: ChoicesFormProps) {
  const [kinds, setKinds] = useState(initial.kinds);
  const [minutes, setMinutes] = useState(String(initial.offlineMinutes));
  const offered = noticeKindSchema.options.filter(
    (kind) => isForStaff || kind !== 'request_failed',
  );
  const toggle = (kind: NoticeKind) =>
    setKinds(kinds.includes(kind) ? kinds.filter((each) => each !== kind) : [...kinds, kind]);
  const { error } = command;
  const minutesProblem = problemWith(error, 'offlineMinutes');
  const isShownAtField = minutesProblem ?? problemWith(error, 'address');
  return (
    <form
      noValidate
      className="grid gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const chosen = offered.filter((kind) => kinds.includes(kind));
        props.onSubmit({ kinds: chosen, offlineMinutes: Number(minutes) });
      }}
    >
      {children}
      <fieldset className="grid">
        <legend className="font-medium">Notices</legend>
        {offered.map((kind) => (
          <Checkbox
            key={kind}
            label={KIND_LABELS[kind]}
            checked={kinds.includes(kind)}
            onChange={() => toggle(kind)}
          />
        ))}
      </fieldset>
      <TextField
        label="Minutes offline before a notice"
        inputMode="numeric"
        value={minutes}
        onChange={(event) => setMinutes(event.target.value)}
        error={minutesProblem}
      />
      {error && !isShownAtField && (
        <Notice tone="bad">{problemWith(error, 'kinds') ?? error.message}</Notice>
      )}
      <FormActions busy={command.isPending} onClose={props.onClose}>
        {' '}
        {props.submitLabel}
      </FormActions>
    </form>
  );
}

type PickedClient = { clientId: string; name: string } | null;

/** Nothing is chosen at first: a customer added as staff would hear of every line. */
function AudienceField(props: {
  value: PickedClient | undefined;
  error?: string;
  onChange(client: PickedClient): void;
}) {
  const { value } = props;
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
          props.onChange(clients.find((each) => each.clientId === target.value) ?? null)
        }
        hint="A client's recipient hears only of that client's lines."
        error={list.error?.message ?? props.error}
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

function SecretDialog({ secret, onClose }: { secret: string; onClose(): void }) {
  return (
    <Dialog
      title="Copy the Signing Secret"
      description="Your receiver checks each message with it. It is shown only now; to get another, remove the webhook and add it again."
      onClose={onClose}
    >
      <div className="rounded-md border bg-raised px-2.5 py-1.5">
        <CopyId id={secret} />
      </div>
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function AddRecipientDialog({
  channel,
  onClose,
}: Pick<Recipient, 'channel'> & { onClose(): void }) {
  const [address, setAddress] = useState('');
  const [client, setClient] = useState<PickedClient>();
  const [wasSubmitted, setWasSubmitted] = useState(false);
  const email = useCommand(addEmailRecipient, { success: 'Recipient added' });
  const webhook = useCommand(addWebhook);
  if (webhook.data) return <SecretDialog secret={webhook.data.signingSecret} onClose={onClose} />;

  const isEmail = channel === 'email';
  const command = isEmail ? email : webhook;
  const submit = (choices: Choices) => {
    setWasSubmitted(true);
    if (client === undefined) return;
    const input = { ...choices, address, clientId: client?.clientId ?? null };
    if (isEmail) email.mutate(input, { onSuccess: onClose });
    else webhook.mutate(input);
  };
  return (
    <Dialog
      title={isEmail ? 'Add E-mail Recipient' : 'Add Webhook'}
      description="Its first digest lists what is already wrong."
      onClose={onClose}
    >
      <ChoicesForm
        initial={{ kinds: noticeKindSchema.options, offlineMinutes: 10 }}
        isForStaff={!client}
        command={command}
        submitLabel="Add"
        onSubmit={submit}
        onClose={onClose}
      >
        <TextField
          label={isEmail ? 'E-mail address' : 'Webhook address'}
          type={isEmail ? 'email' : 'url'}
          autoComplete="off"
          hint={isEmail ? undefined : 'A public https address. Redirects are not followed.'}
          value={address}
          onChange={(event) => setAddress(event.target.value)}
          error={problemWith(command.error, 'address')}
        />
        <AudienceField
          value={client}
          onChange={setClient}
          error={wasSubmitted && client === undefined ? 'Choose staff or a client' : undefined}
        />
      </ChoicesForm>
    </Dialog>
  );
}

export function EditRecipientDialog({
  recipient,
  onClose,
}: {
  recipient: Recipient;
  onClose(): void;
}) {
  const update = useCommand(updateRecipient, { success: 'Recipient updated' });
  const { recipientId } = recipient;
  return (
    <Dialog title={`Edit ${recipient.address}`} onClose={onClose}>
      <ChoicesForm
        initial={recipient}
        isForStaff={recipient.clientId === null}
        command={update}
        submitLabel="Save Changes"
        onSubmit={(choices) => update.mutate({ ...choices, recipientId }, { onSuccess: onClose })}
        onClose={onClose}
      />
    </Dialog>
  );
}
