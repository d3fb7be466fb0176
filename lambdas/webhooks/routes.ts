import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { seesClient, type Principal } from '#shared/access/principal';
import { conflict, invalidField, notFound } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AuditVerb } from '#shared/audit/actions';
import { isForClients, mayHear } from '#shared/events/audience';
import { eventTypeSchema, type EventType } from '#shared/events/event';
import { toIso } from '#shared/time/durations';
import * as contracts from '#shared/webhooks/contracts';
import { hasLostItsKey, KEY_LOST, savedBy } from '../api-keys/key-principal';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { lastSequence } from '../events/event-log';
import { loadFleet } from '../lines/read-model';
import { newSigningSecret } from '../notices/webhook';
import { webhookProblem } from '../notices/webhook-address';
import { commit, type Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { EXISTS } from '../platform/tables';
import { eventRoute } from './event-route';
import * as queue from './message-store';
import { secrets, webhooks, type Webhook } from './webhook-store';

/** Each one multiplies the messages of a mass outage. */
const MAX_PER_OWNER = 10;

/** A path may hold a token, so the audit log gets only the origin. */
function audited({ address, clientId, types }: Webhook) {
  return { address: new URL(address).origin, clientId, types };
}

function audit(caller: Principal, verb: AuditVerb<'webhook'>, id: string, change: object): Write {
  const subject = { type: 'webhook', id };
  return auditWrite({ actor: actorOf(caller), action: `webhook.${verb}`, subject, ...change });
}

function checkedAddress(address: string): string {
  const problem = webhookProblem(address);
  if (problem) throw invalidField('address', problem);
  return new URL(address).href;
}

function checkedTypes(caller: Principal, clientId: string | null, chosen?: EventType[]) {
  const allowed = eventTypeSchema.options.filter(
    (type) => mayHear(caller, type, clientId) && (clientId === null || isForClients(type)),
  );
  if (allowed.length === 0)
    throw invalidField('types', 'This key may read no events. It needs the read scope');
  const refused = chosen?.find((type) => !allowed.includes(type));
  if (!refused) return allowed.filter((type) => chosen?.includes(type) ?? true);
  const who = mayHear(caller, refused, clientId) ? "A client's webhook" : 'You';
  throw invalidField('types', `${who} may not read ${refused} events`);
}

/** Its messages and address give its events away, so the caller must be allowed every one. */
function mayManage(caller: Principal, { clientId, types }: Webhook): boolean {
  return types.every((type) => mayHear(caller, type, clientId)) && seesClient(caller, clientId);
}

/** A webhook's older messages may be of types that it no longer has. */
function mayRead(caller: Principal, { clientId }: Webhook, message: queue.Message): boolean {
  const type = eventTypeSchema.safeParse(message.type).data;
  return type ? mayHear(caller, type, clientId) : message.type === 'test';
}

async function requireWebhook(caller: Principal, webhookId: string): Promise<Webhook> {
  const webhook = await webhooks.get({ webhookId });
  if (!webhook || !mayManage(caller, webhook)) throw notFound('Webhook');
  return webhook;
}

function requireNewAddress(all: Webhook[], { webhookId, address, clientId }: Webhook): void {
  const isTwin = (other: Webhook) =>
    other.webhookId !== webhookId && other.address === address && other.clientId === clientId;
  const message = 'This address already receives these events';
  if (all.some(isTwin)) throw conflict(message, { address: message });
}

function queueWrites(message: queue.Message): Write[] {
  const places = queue.placesOf(message).map((place) => queue.places.toPut(place));
  return [...places, queue.backlogWrite(message.webhookId)];
}

export const webhookRoutes = [
  eventRoute,

  route(contracts.listEventWebhooks, async (input, caller) => {
    const [all, backlogs, { clients }] = await Promise.all([
      webhooks.query({}),
      queue.backlogs.query({}),
      loadFleet(),
    ]);
    const errors = new Map(backlogs.map(({ webhookId, error }) => [webhookId, error]));
    const rows = all
      .filter((webhook) => mayManage(caller, webhook))
      .map((each) => ({
        ...each,
        clientName: each.clientId && (clients.get(each.clientId)?.name ?? 'Deleted client'),
        hasWaiting: errors.has(each.webhookId),
        error: errors.get(each.webhookId) ?? null,
      }));
    const found = filterBySearch(rows, input.search, (row) => [row.address, row.clientName]);
    const sorted = sortBy(found, (row) => `${row.clientName ?? ''} ${row.address}`);
    const page = pageOf(sorted, input);
    const withKeyState = async (row: (typeof rows)[number]) =>
      (await hasLostItsKey(row)) ? { ...row, error: KEY_LOST } : row;
    return { ...page, items: await pMap(page.items, withKeyState, { concurrency: 8 }) };
  }),

  route(contracts.addEventWebhook, async ({ address, types, clientId }, caller) => {
    if (!seesClient(caller, clientId)) throw notFound('Client');
    const webhookId = randomUUID();
    const webhook = {
      webhookId,
      address: checkedAddress(address),
      clientId,
      types: checkedTypes(caller, clientId, types),
      createdAt: toIso(Date.now()),
      after: await lastSequence(),
      ...savedBy(caller),
    };
    const all = await webhooks.query({});
    requireNewAddress(all, webhook);
    if (all.filter((other) => other.clientId === clientId).length >= MAX_PER_OWNER) {
      throw conflict(`There are already ${MAX_PER_OWNER} webhooks for these events. Remove one`);
    }
    const signingSecret = newSigningSecret();
    await commit([
      webhooks.toPut(webhook),
      secrets.toPut({ webhookId, secret: signingSecret }),
      ...(clientId ? [clientExistsCheck(clientId)] : []),
      audit(caller, 'added', webhookId, { after: audited(webhook) }),
    ]);
    await announce(['webhooks']);
    return { ...webhook, signingSecret };
  }),

  route(contracts.updateEventWebhook, async ({ webhookId, address, types }, caller) => {
    const updated = await webhooks.change({ webhookId }, async (before) => {
      if (!before || !mayManage(caller, before)) throw notFound('Webhook');
      const row = {
        ...before,
        address: address === undefined ? before.address : checkedAddress(address),
        types: checkedTypes(caller, before.clientId, types ?? before.types),
        ...savedBy(caller),
      };
      if (row.address !== before.address) requireNewAddress(await webhooks.query({}), row);
      const change = { before: audited(before), after: audited(row) };
      return { row, writes: [audit(caller, 'updated', webhookId, change)] };
    });
    if (!updated) throw notFound('Webhook');
    await announce(['webhooks']);
    return updated;
  }),

  route(contracts.removeEventWebhook, async ({ webhookId }, caller) => {
    const webhook = await requireWebhook(caller, webhookId);
    await commit([
      webhooks.toDelete(webhook, { condition: EXISTS, orElse: notFound('Webhook') }),
      secrets.toDelete(webhook),
      audit(caller, 'removed', webhookId, { before: audited(webhook) }),
    ]);
    await announce(['webhooks']);
    return {};
  }),

  route(contracts.listWebhookMessages, async ({ webhookId, limit, cursor = '~' }, caller) => {
    const webhook = await requireWebhook(caller, webhookId);
    const rows = await queue.messages.query(
      { webhookId },
      { between: ['0', cursor], descending: true, limit: limit + 1 },
    );
    const items = rows.slice(0, limit).filter((row) => mayRead(caller, webhook, row));
    return { webhook, items, nextCursor: rows[limit]?.messageId ?? null };
  }),

  route(contracts.replayWebhookMessage, async (key, caller) => {
    const { webhookId, messageId } = key;
    const webhook = await requireWebhook(caller, webhookId);
    const replayed = await queue.messages.change(key, (stored) => {
      if (!stored || !mayRead(caller, webhook, stored)) return null;
      // Its old place, if it has one, no longer matches it, and the sender drops that.
      const row = { ...stored, ...queue.freshStart(Date.now()) };
      const after = { messageId, type: row.type };
      return {
        row,
        writes: [...queueWrites(row), audit(caller, 'replayed', webhookId, { after })],
      };
    });
    if (!replayed || !mayRead(caller, webhook, replayed)) throw notFound('Message');
    await announce(['webhooks']);
    return replayed;
  }),

  route(contracts.testEventWebhook, async ({ webhookId }, caller) => {
    const webhook = await requireWebhook(caller, webhookId);
    const now = Date.now();
    const eventId = randomUUID();
    const event = { eventId, at: toIso(now), clientId: webhook.clientId, type: 'test', data: {} };
    const messageId = `${queue.messageIdOf(await lastSequence())}-${now}-${eventId.slice(0, 8)}`;
    const message = queue.newMessage(webhookId, messageId, event);
    await commit([
      queue.messages.toPut(message),
      ...queueWrites(message),
      audit(caller, 'tested', webhookId, { after: audited(webhook) }),
    ]);
    await announce(['webhooks']);
    return message;
  }),
];
