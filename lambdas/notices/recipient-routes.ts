import { may, type Principal } from '#shared/access/principal';
import { ApiError, conflict, invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/notices/contracts';
import type { Recipient } from '#shared/notices/contracts';
import { loadFleet } from '../lines/read-model';
import { hasMailSender } from '../platform/mail-sender';
import { route } from '../platform/route';
import { addRecipient, editRecipient, record, removeRecipient } from './change-recipient';
import { newDelivery } from './delivery-store';
import { digestOf } from './digest';
import * as store from '../recipients/recipient-store';
import { newSigningSecret } from './webhook';
import { webhookProblem } from './webhook-address';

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
    return addRecipient(caller, { ...fields, channel: 'email' });
  }),

  route(contracts.addWebhook, async (fields, caller) => {
    const problem = webhookProblem(fields.address);
    if (problem) throw invalidField('address', problem);
    const address = new URL(fields.address).href;
    const signingSecret = newSigningSecret();
    const recipient = await addRecipient(
      caller,
      { ...fields, address, channel: 'webhook' },
      signingSecret,
    );
    return { ...recipient, signingSecret };
  }),

  route(contracts.updateRecipient, async ({ recipientId, ...changes }, caller) => {
    return editRecipient(caller, await requireManaged(caller, recipientId), changes);
  }),

  route(contracts.removeRecipient, async ({ recipientId }, caller) => {
    await removeRecipient(caller, await requireManaged(caller, recipientId));
    return {};
  }),

  route(contracts.sendTestNotice, async ({ recipientId }, caller) => {
    const recipient = await requireManaged(caller, recipientId);
    const { delivery, writes } = newDelivery(recipient, digestOf([]));
    await record(caller, 'tested', recipient, { writes, after: recipient });
    return delivery;
  }),
];
