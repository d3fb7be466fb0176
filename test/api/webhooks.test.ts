import { createHmac, randomUUID } from 'node:crypto';
import { afterEach, expect, it } from 'vitest';
import { createApiKey, revokeApiKey } from '#shared/api-keys/contracts';
import * as clients from '#shared/clients/contracts';
import { listLines } from '#shared/fleet/contracts';
import { updateLineDetails } from '#shared/fleet-table/contracts';
import { renameLine, topUpLine } from '#shared/line-actions/contracts';
import { addWebhook, sendTestNotice, updateRecipient } from '#shared/notices/contracts';
import { recordPayment } from '#shared/payments/contracts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import * as hooks from '#shared/webhooks/contracts';
import { restoreLine, silenceLine } from '../../infra/simulator/conditions';
import { invoiceFor, setUpBilling } from '../support/invoices';
import { useReceiver } from '../support/notices';
import { usePortal } from '../support/portal';
import { addBilledClient } from '../support/receivables';
import { activation, runRequest } from '../support/requests';

const receiver = await useReceiver();
const portal = usePortal({ lines: 30, environment: { WEBHOOK_TEST_ORIGIN: receiver.origin } });
const { admin } = portal;

const requestsTo = (path) => receiver.requests.filter(({ url }) => url === path);
const messagesOf = async (webhook) => (await admin(hooks.listWebhookMessages, webhook)).items;
const idOf = ({ serviceLineNumber }) => ({ serviceLineNumber });

async function send(minutes = 0) {
  portal.clock.advance(minutes * MINUTE);
  await portal.fire('requests');
  await portal.fire('webhooks');
}

async function listen(fields = {}, path = `/${randomUUID()}`) {
  await portal.fire('requests');
  const added = await admin(hooks.addEventWebhook, { address: receiver.origin + path, ...fields });
  const heard = () => requestsTo(path).map(({ body }) => JSON.parse(body));
  return { ...added, path, heard, types: () => heard().map(({ type }) => type) };
}

async function poll(call, after = 0) {
  const { items, nextAfter, hasMore } = await call(hooks.listEvents, { after, limit: 7 });
  return hasMore ? [...items, ...(await poll(call, nextAfter))] : items;
}

function pay(clientId, amount = '10.00') {
  const date = toIso(portal.clock.now()).slice(0, 10);
  return admin(recordPayment, { requestId: randomUUID(), clientId, amount, currency: 'USD', date });
}

afterEach(async () => {
  receiver.status = 200;
  for (const webhook of (await admin(hooks.listEventWebhooks)).items) {
    await admin(hooks.removeEventWebhook, webhook);
  }
});

it('sends each event once, signed, and as a poller gets it', async () => {
  const clientId = await addBilledClient(portal, 'Signed');
  await pay(clientId, '1.00');
  const webhook = await listen({ types: ['payment.received', 'request.outcome'] });
  await pay(clientId, '2.00');
  await runRequest(portal, activation(portal, { clientId }));
  await send();
  await send(5);

  expect(webhook.heard().toSorted((a, b) => a.type.localeCompare(b.type))).toMatchObject([
    { type: 'payment.received', clientId, data: { amount: '2.00' } },
    { type: 'request.outcome', data: { status: 'completed' } },
  ]);
  const key = Buffer.from(webhook.signingSecret.replace('whsec_', ''), 'base64');
  for (const { headers, body } of requestsTo(webhook.path)) {
    const signed = `${JSON.parse(body).eventId}.${headers['webhook-timestamp']}.${body}`;
    const signature = createHmac('sha256', key).update(signed).digest('base64');
    expect(headers['webhook-signature']).toBe(`v1,${signature}`);
  }
  expect(await poll(admin)).toEqual(expect.arrayContaining(webhook.heard()));
  expect(JSON.stringify(await admin(hooks.listEventWebhooks))).not.toContain('whsec_');
});

it('gives a client only its own events, with no cost, and an operator nothing of money', async () => {
  const [line, otherLine] = [portal.lines[0], portal.lines[13]];
  const { clientId } = await portal.addClient('Own');
  const other = await portal.addClient('Other', [otherLine]);
  await portal.addUser('operator@example.com', 'client', [clientId]);
  await portal.addUser('tech@example.com', 'tech_admin');
  const webhook = await listen({ clientId });
  await admin(clients.assignLines, { clientId, serviceLineNumbers: [line.serviceLineNumber] });
  await portal.passTime(MINUTE);
  const purchase = { ...idOf(line), purchaseId: randomUUID(), count: 2 };
  await admin(topUpLine, purchase);
  await admin(topUpLine, purchase);
  for (const [id, own] of [
    [clientId, line],
    [other.clientId, otherLine],
  ]) {
    await admin(renameLine, { ...idOf(own), nickname: `Site of ${id}` });
    await setUpBilling(portal, id);
    await invoiceFor(portal, id, '100');
    await pay(id);
    silenceLine(portal.store, own.serviceLineNumber, portal.clock.now());
  }
  await portal.passTime(7 * MINUTE);
  restoreLine(portal.store, line.serviceLineNumber, portal.clock.now());
  await portal.passTime(MINUTE);
  await admin(clients.unassignLine, { clientId, ...idOf(line) });
  await admin(renameLine, { ...idOf(line), nickname: 'No longer theirs' });
  await send();

  const ofService = [
    'line.assigned',
    'line.renamed',
    'line.unassigned',
    'outage.ended',
    'outage.started',
    'purchase.made',
  ];
  expect(webhook.types().sort()).toEqual(
    ['invoice.issued', ...ofService, 'payment.received'].sort(),
  );
  const everything = JSON.stringify(webhook.heard());
  expect(everything).not.toMatch(/price|cost|margin|No longer theirs/i);
  expect(everything).not.toContain(other.clientId);
  const { secret } = await admin(createApiKey, { name: 'Own', scopes: ['read'], clientId });
  const polled = await poll(portal.asKey({ secret }));
  expect(polled).toHaveLength(8);
  expect(polled).toEqual(expect.arrayContaining(webhook.heard()));
  const typesFor = async (email) => (await poll(portal.as(email))).map(({ type }) => type).sort();
  expect(await typesFor('operator@example.com')).toEqual(ofService);
  expect((await typesFor('tech@example.com')).join()).not.toMatch(/invoice|payment/);
});

it('retries with longer pauses, shows each attempt, and replays under the same id', async () => {
  const clientId = await addBilledClient(portal, 'Retried');
  const webhook = await listen({ clientId });
  receiver.status = 500;
  await pay(clientId);
  const tries = [];
  for (const minutes of [0, 1.1, 2, 3.1]) {
    await send(minutes);
    tries.push(webhook.heard().length);
  }
  expect(tries).toEqual([1, 2, 2, 3]);
  const failure = { error: 'The receiver answered 500' };
  expect((await admin(hooks.listEventWebhooks)).items).toMatchObject([failure]);

  receiver.status = 200;
  const [message] = await messagesOf(webhook);
  await admin(hooks.replayWebhookMessage, message);
  await admin(hooks.replayWebhookMessage, message);
  await send();
  await send(20);
  expect(await messagesOf(webhook)).toMatchObject([
    { status: 'delivered', attempts: [failure, failure, failure, { error: null }] },
  ]);
  const ids = requestsTo(webhook.path).map(({ headers }) => headers['webhook-id']);
  expect(ids).toEqual(Array(4).fill(message.eventId));
  expect((await admin(hooks.listEventWebhooks)).items).toMatchObject([
    { error: null, hasWaiting: false },
  ]);
});

it('serves a healthy webhook in full beside a dead one, whose messages fail after three days', async () => {
  const clientId = await addBilledClient(portal, 'Beside');
  const dead = await listen({ clientId }, '/down');
  const healthy = await listen({ clientId });
  for (let count = 0; count < 20; count++) await pay(clientId);
  await portal.fire('requests');
  expect([healthy.heard().length, dead.heard().length]).toEqual([20, 8]);

  await send((4 * DAY) / MINUTE);
  expect((await messagesOf(dead)).map(({ status }) => status)).toEqual(Array(20).fill('failed'));
  await admin(hooks.updateEventWebhook, {
    ...dead,
    types: undefined,
    address: `${receiver.origin}/mended`,
  });
  await admin(hooks.replayWebhookMessage, (await messagesOf(dead))[0]);
  await send();
  expect(requestsTo('/mended')).toHaveLength(1);
});

it.each([
  ['is revoked', ({ keyId }) => admin(revokeApiKey, { keyId })],
  ['expires', () => portal.clock.advance(10 * MINUTE)],
])("sends nothing to a key's webhooks once it %s, until an admin saves them", async (how, end) => {
  const clientId = await addBilledClient(portal, `Key that ${how}`);
  const expiresAt = toIso(portal.clock.now() + 10 * MINUTE);
  const key = await admin(createApiKey, { name: 'CRM', scopes: ['read', 'webhooks'], expiresAt });
  const [events, digests] = [`/${randomUUID()}`, `/${randomUUID()}`];
  const call = portal.asKey(key);
  await portal.fire('requests');
  const { webhookId } = await call(hooks.addEventWebhook, {
    address: receiver.origin + events,
    clientId,
  });
  const { recipientId } = await call(addWebhook, { address: receiver.origin + digests, clientId });
  const heardAfterNews = async () => {
    await pay(clientId);
    await admin(sendTestNotice, { recipientId });
    await send(2);
    await portal.fire('notices');
    return [events, digests].map((path) => requestsTo(path).length);
  };
  expect(await heardAfterNews()).toEqual([1, 1]);

  await end(key);
  expect(await heardAfterNews()).toEqual([1, 1]);
  expect((await admin(hooks.listEventWebhooks)).items).toMatchObject([
    { error: expect.stringContaining('API key is revoked') },
  ]);

  await admin(hooks.updateEventWebhook, { webhookId });
  await admin(updateRecipient, { recipientId });
  // The event that waited is retried. The digest was cancelled.
  expect(await heardAfterNews()).toEqual([3, 2]);
});

it('sends a payment ahead of the outages that came before it', async () => {
  const lines = portal.lines.slice(14);
  const { clientId } = await portal.addClient('Overtaken', lines);
  await setUpBilling(portal, clientId);
  await portal.passTime(10 * MINUTE);
  const webhook = await listen({ clientId, types: ['outage.started', 'payment.received'] });
  for (const line of lines) silenceLine(portal.store, line.serviceLineNumber, portal.clock.now());
  await portal.passTime(7 * MINUTE);
  await pay(clientId);
  await send();
  expect(webhook.types().length).toBeGreaterThan(9);
  expect(webhook.types().slice(0, 8)).toContain('payment.received');
  for (const line of lines) restoreLine(portal.store, line.serviceLineNumber, portal.clock.now());
  await portal.passTime(MINUTE);
});

it('refuses a bad address, a twin, a staff event for a client, and a number not yet given', async () => {
  const { clientId } = await portal.addClient('Refused');
  const { address } = await listen();
  const refusals = [
    [hooks.addEventWebhook, { address: 'not an address' }, /Enter an address/],
    [hooks.addEventWebhook, { address }, /already receives/],
    [hooks.addEventWebhook, { address, clientId, types: ['request.outcome'] }, /client's webhook/],
    [hooks.addEventWebhook, { address, clientId: 'nobody' }, /not found/],
    [hooks.listEvents, { after: 1e9 }, /No event has this number/],
  ];
  for (const [operation, input, message] of refusals) {
    await expect(admin(operation, input)).rejects.toThrow(message);
  }
});

it("posts a notice in each chat service's format", async () => {
  for (const format of ['slack', 'teams', 'google_chat', 'discord']) {
    const address = `${receiver.origin}/${format}`;
    const recipient = await admin(addWebhook, { address, format, kinds: ['request_failed'] });
    await admin(sendTestNotice, recipient);
  }
  await portal.fire('notices');
  const paths = ['/slack', '/teams', '/google_chat', '/discord?wait=true'];
  expect(paths.map((path) => JSON.parse(requestsTo(path)[0].body))).toMatchObject([
    { text: 'Test notice', blocks: expect.any(Array) },
    { type: 'message', attachments: [{ content: { type: 'AdaptiveCard' } }] },
    { text: 'Test notice', cardsV2: expect.any(Array) },
    { content: expect.stringContaining('Test notice') },
  ]);
});

it('finds a client by its external id, which is unique and outlasts an edit', async () => {
  const found = async (externalId) =>
    (await admin(clients.listClients, { externalId })).items.map(({ name }) => name);
  const { clientId } = await admin(clients.createClient, { name: 'First', externalId: 'crm/7' });
  await admin(clients.updateClient, { clientId, name: 'Renamed' });
  expect([await found('crm/7'), await found('crm/')]).toEqual([['Renamed'], []]);
  const second = { name: 'Second', externalId: 'crm/7' };
  await expect(admin(clients.createClient, second)).rejects.toThrow(/has this external ID/);

  await admin(clients.updateClient, { clientId, name: 'Renamed', externalId: 'crm/8' });
  await admin(clients.createClient, second);
  await admin(clients.deleteClient, { clientId });
  await admin(clients.createClient, { name: 'Third', externalId: 'crm/8' });
  expect([await found('crm/7'), await found('crm/8')]).toEqual([['Second'], ['Third']]);
});

it('finds a line by its external id, for those who may see it', async () => {
  const line = idOf(portal.lines[2]);
  await portal.addUser('stranger@example.com', 'client', []);
  await admin(updateLineDetails, { ...line, externalId: 'SITE-9' });
  const found = async (call, externalId) => (await call(listLines, { externalId })).items;
  expect(await found(admin, 'SITE-9')).toMatchObject([line]);
  expect(await found(admin, 'SITE')).toEqual([]);
  expect(await found(portal.as('stranger@example.com'), 'SITE-9')).toEqual([]);
});
