import type { Principal } from '#shared/access/principal';
import { invalidField } from '#shared/api/errors';
import type { AuditVerb } from '#shared/audit/actions';
import type { Recipient } from '#shared/notices/contracts';
import { noticeKindSchema, type NoticeKind } from '#shared/notices/notice';
import { toIso } from '#shared/time/durations';
import { savedBy } from '../api-keys/key-principal';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { commit, type Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import * as store from '../recipients/recipient-store';

function audited(recipient: Recipient) {
  const { channel, clientId, kinds, offlineMinutes } = recipient;
  return { channel, address: store.shownAddress(recipient), clientId, kinds, offlineMinutes };
}

export async function record(
  caller: Principal,
  verb: AuditVerb<'notice_recipient'>,
  { recipientId: id, clientId }: Recipient,
  { writes, before, after }: { writes: Write[]; before?: Recipient; after?: Recipient },
): Promise<void> {
  const audit = auditWrite({
    actor: actorOf(caller),
    action: `notice_recipient.${verb}`,
    subject: { type: 'notice_recipient', id },
    before: before && audited(before),
    after: after && audited(after),
  });
  await commit([...writes, audit]);
  await announce(['alerts'], { clientIds: [clientId] });
}

/** A failed request's reason can speak of our billing, so it is for staff. */
function checkedKinds(clientId: string | null, chosen?: NoticeKind[]): NoticeKind[] {
  const allowed = noticeKindSchema.options.filter((kind) => !clientId || kind !== 'request_failed');
  if (chosen?.some((kind) => !allowed.includes(kind))) {
    throw invalidField('kinds', 'Only staff are told of failed requests');
  }
  return allowed.filter((kind) => chosen?.includes(kind) ?? true);
}

/** An e-mail address outlasts its key: a script may have added every customer's. */
function withKey(recipient: Recipient, caller: Principal): store.StoredRecipient {
  return recipient.channel === 'webhook' ? { ...recipient, ...savedBy(caller) } : recipient;
}

type NewRecipient = Omit<Recipient, 'recipientId' | 'createdAt' | 'kinds'> & {
  kinds?: NoticeKind[];
};

export async function addRecipient(
  caller: Principal,
  fields: NewRecipient,
  secret?: string,
): Promise<Recipient> {
  const { clientId } = fields;
  const recipient = {
    ...fields,
    recipientId: store.recipientIdOf(fields),
    kinds: checkedKinds(clientId, fields.kinds),
    createdAt: toIso(Date.now()),
  };
  const writes = store.newRecipientWrites(withKey(recipient, caller));
  if (secret) writes.push(store.signingSecretWrite(recipient.recipientId, secret));
  if (clientId) writes.push(clientExistsCheck(clientId));
  await record(caller, 'added', recipient, { writes, after: recipient });
  return recipient;
}

export async function editRecipient(
  caller: Principal,
  before: Recipient,
  changes: Partial<Pick<Recipient, 'kinds' | 'offlineMinutes'>>,
): Promise<Recipient> {
  const { kinds = before.kinds, offlineMinutes = before.offlineMinutes } = changes;
  const after = { ...before, kinds: checkedKinds(before.clientId, kinds), offlineMinutes };
  const writes = [store.editedRecipientWrite(withKey(after, caller))];
  await record(caller, 'updated', after, { writes, before, after });
  return after;
}

export function removeRecipient(caller: Principal, before: Recipient): Promise<void> {
  const writes = store.recipientDeletions(before);
  return record(caller, 'removed', before, { writes, before });
}
