import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { BUNDLED_TYPES } from '#shared/events/event';
import { DAY, toIso } from '#shared/time/durations';
import { messageSchema } from '#shared/webhooks/contracts';
import { succeeds, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

const KEPT_FOR = 30 * DAY;

/** In the order of sending, so that a request's outcome never waits behind a mass outage. */
const LANES = ['single', 'mass'] as const;

const storedMessageSchema = messageSchema.extend({
  /** When it was made or last replayed, and how often it has failed since. */
  queuedAt: z.number(),
  failures: z.int(),
});
export type Message = z.infer<typeof storedMessageSchema>;

export const messages = defineEntity({
  name: 'Message to an event webhook',
  pk: 'WEBHOOK_MESSAGES#{webhookId}',
  sk: '{messageId}',
  schema: storedMessageSchema,
  expiry: { after: '30 days', at: ({ queuedAt }) => queuedAt + KEPT_FOR },
  bound: 'One event, and its last 30 attempts',
});

const placeSchema = z.object({
  webhookId: z.string(),
  lane: z.enum(LANES),
  dueAt: z.string(),
  messageId: z.string(),
});
export type Place = z.infer<typeof placeSchema>;

export const places = defineEntity({
  name: "Message's place in a webhook's queue",
  pk: 'WEBHOOK_QUEUE#{webhookId}#{lane}',
  sk: '{dueAt}#{messageId}',
  schema: placeSchema,
  expiry: { after: '30 days', at: ({ dueAt }) => Date.parse(dueAt) + KEPT_FOR },
  bound: 'Ids and a time',
});

const backlogSchema = z.object({
  webhookId: z.string(),
  /** Changes whenever a message is queued, so that a sender cannot clear one that it has not seen. */
  stamp: z.string(),
  error: z.string().nullish(),
});
export type Backlog = z.infer<typeof backlogSchema>;

/** Lets a run find its work in one query, however many webhooks are idle. */
export const backlogs = defineEntity({
  name: 'Webhook with messages waiting',
  pk: 'WEBHOOK_BACKLOGS',
  sk: '{webhookId}',
  schema: backlogSchema,
  bound: 'One error of at most 300 characters',
});

export const messageIdOf = (sequence: number) => String(sequence).padStart(16, '0');

export function freshStart(now: number) {
  return { status: 'pending', nextAttemptAt: toIso(now), queuedAt: now, failures: 0 } as const;
}

export function newMessage(
  webhookId: string,
  messageId: string,
  event: { eventId: string; type: string },
): Message {
  const now = Date.now();
  const { eventId, type } = event;
  const content = { eventId, type, body: JSON.stringify(event), createdAt: toIso(now) };
  return { webhookId, messageId, ...content, attempts: [], ...freshStart(now) };
}

/** One place for a pending message, and none for any other. */
export function placesOf({ webhookId, messageId, type, nextAttemptAt }: Message): Place[] {
  const lane = BUNDLED_TYPES.some((each) => each === type) ? 'mass' : 'single';
  return nextAttemptAt ? [{ webhookId, lane, dueAt: nextAttemptAt, messageId }] : [];
}

export function backlogWrite(webhookId: string): Write {
  return backlogs.toSet({ webhookId }, { stamp: randomUUID() });
}

export async function duePlaces(webhookId: string, limit: number): Promise<Place[]> {
  const between: [string, string] = ['0', `${toIso(Date.now())}~`];
  const due: Place[] = [];
  for (const lane of LANES) {
    const left = limit - due.length;
    if (left > 0) due.push(...(await places.query({ webhookId, lane }, { between, limit: left })));
  }
  return due;
}

export async function clearIfEmpty({ webhookId, stamp }: Backlog): Promise<void> {
  for (const lane of LANES) {
    if ((await places.query({ webhookId, lane }, { limit: 1 })).length > 0) return;
  }
  const isUnchanged = { condition: '#stamp = :stamp', values: { stamp } };
  await succeeds(backlogs.delete({ webhookId }, isUnchanged));
}
