import { may, type Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AuditVerb } from '#shared/audit/actions';
import * as contracts from '#shared/notices/contracts';
import type { Recipient } from '#shared/notices/contracts';
import { noticeKindSchema, type NoticeKind } from '#shared/notices/notice';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { loadFleet } from '../lines/read-model';
import { commit, type Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { hasMailSender } from '../platform/mail-sender';
import { route } from '../platform/route';
import { newDelivery } from './delivery-store';
import { digestOf } from './digest';
import * as store from './recipient-store';
import { newSigningSecret } from './webhook';
import { webhookProblem } from './webhook-address';

/** The API sends no mail, so it is told only whether there is a sender. */

function audited(recipient: Recipient) {
  const { channel, clientId, kinds, offlineMinutes } = recipient;
  return { channel, address: store.shownAddress(recipient), clientId, kinds, offlineMinutes };
}

async function record(
  caller: Principal,
  verb: AuditVerb<'notice_recipient'>,
  { recipientId: id }: Recipient,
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
  await announce(['alerts']);
}

/** A failed request's reason can speak of our billing, so it is for staff. */
function checkedKinds(clientId: string | null, chosen?: NoticeKind[]): NoticeKind[] {
  const allowed = noticeKindSchema.options.filter((kind) => !clientId || kind !== 'request_failed');
  if (chosen?.some((kind) => !allowed.includes(kind))) {
    throw invalidField('kinds', 'Only staff are told of failed requests');
  }
  return allowed.filter((kind) => chosen?.includes(kind) ?? true);
}

type NewRecipient = Omit<Recipient, 'recipientId' | 'createdAt' | 'kinds'> & {
  kinds?: NoticeKind[];
};

async function add(caller: Principal, fields: NewRecipient, secret?: string): Promise<Recipient> {
  const { clientId } = fields;
  const recipient = {
    ...fields,
    recipientId: store.recipientIdOf(fields),
    kinds: checkedKinds(clientId, fields.kinds),
    createdAt: toIso(Date.now()),
  };
  const writes = [store.newRecipientWrite(recipient)];
  if (secret) writes.push(store.signingSecretWrite(recipient.recipientId, secret));
  if (clientId) writes.push(clientExistsCheck(clientId));
  await record(caller, 'added', recipient, { writes, after: recipient });
  return recipient;
}

async function requireManaged(caller: Principal, recipientId: string): Promise<Recipient> {
  const recipient = await store.findRecipient(recipientId);
  if (!recipient) throw notFound('Recipient');
  if (recipient.channel === 'webhook' && !may(caller, 'system:manage')) {
    throw new ApiError(403, 'forbidden', 'Only admins manage webhooks');
  }
  return recipient;
}

export const recipientRoutes = [
  route(contracts.listRecipients, async (input, caller) => {
    const [recipients, { clients }] = await Promise.all([store.listRecipients(), loadFleet()]);
    const rows = recipients.map((each) => ({
      ...each,
      address: may(caller, 'system:manage') ? each.address : store.shownAddress(each),
      clientName: each.clientId && (clients.get(each.clientId)?.name ?? 'Deleted client'),
    }));
    const found = filterBySearch(rows, input.search, (row) => [
      row.address,
      row.clientName ?? 'Staff',
    ]);
    const sorted = sortBy(
      sortBy(found, (row) => row.address),
      (row) => row.clientName ?? '',
    );
    return { ...pageOf(sorted, input), canSendMail: hasMailSender() };
  }),

  route(contracts.addEmailRecipient, async (fields, caller) => {
    if (!hasMailSender()) throw conflict('E-mail needs the sesSender setting of the deployment');
    return add(caller, { ...fields, channel: 'email' });
  }),

  route(contracts.addWebhook, async (fields, caller) => {
    const problem = webhookProblem(fields.address);
    if (problem) throw invalidField('address', problem);
    const address = new URL(fields.address).href;
    const signingSecret = newSigningSecret();
    const recipient = await add(caller, { ...fields, address, channel: 'webhook' }, signingSecret);
    return { ...recipient, signingSecret };
  }),

  route(contracts.updateRecipient, async ({ recipientId, ...changes }, caller) => {
    const before = await requireManaged(caller, recipientId);
    const { kinds = before.kinds, offlineMinutes = before.offlineMinutes } = changes;
    const after = { ...before, kinds: checkedKinds(before.clientId, kinds), offlineMinutes };
    const writes = [store.editedRecipientWrite(after)];
    await record(caller, 'updated', after, { writes, before, after });
    return after;
  }),

  route(contracts.removeRecipient, async ({ recipientId }, caller) => {
    const before = await requireManaged(caller, recipientId);
    const writes = store.recipientDeletions(recipientId);
    await record(caller, 'removed', before, { writes, before });
    return {};
  }),

  route(contracts.sendTestNotice, async ({ recipientId }, caller) => {
    const recipient = await requireManaged(caller, recipientId);
    const { delivery, writes } = newDelivery(recipient, digestOf([]));
    await record(caller, 'tested', recipient, { writes, after: recipient });
    return delivery;
  }),
];
