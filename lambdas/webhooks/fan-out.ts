import { eventSchema, type BusinessEvent } from '#shared/events/event';
import { eventsAfter, type LoggedEvent } from '../events/event-log';
import { chunks, groupBy } from '../platform/chunks';
import { commit } from '../platform/dynamo';
import { log } from '../platform/log';
import { backlogWrite, messageIdOf, messages, newMessage, places, placesOf } from './message-store';
import { cursor, webhooks, type Webhook } from './webhook-store';

const EVENTS_PER_STEP = 1000;

/** Parsed, so that only declared fields leave. Null if this release cannot read it. */
export function publicFormOf(logged: LoggedEvent): BusinessEvent | null {
  const event = eventSchema.safeParse(logged).data;
  if (!event) log.warn('Skipped an unreadable event', { eventId: logged.eventId });
  return event ?? null;
}

function messagesFor(logged: LoggedEvent, byClient: Map<string | null, Webhook[]>) {
  const { sequence, clientId, type } = logged;
  const audience = [...new Set([null, clientId])]
    .flatMap((id) => byClient.get(id) ?? [])
    .filter(({ types, after }) => sequence > after && types.some((each) => each === type));
  const event = audience.length > 0 && publicFormOf(logged);
  if (!event) return [];
  return audience.map(({ webhookId }) => newMessage(webhookId, messageIdOf(sequence), event));
}

/**
 * Queues a message for each webhook that wants a newly logged event. The log is read once for them
 * all. The cursor moves last, so a step that was cut short is done again.
 */
export async function fanOut(until: number): Promise<void> {
  let after = (await cursor.get({}))?.after ?? null;
  while (Date.now() <= until) {
    const { events, last } = await eventsAfter(after ?? 0, EVENTS_PER_STEP);
    if (after === last) return;
    // Read after the events, so that a webhook which was added before one of them is among these.
    const all = await webhooks.query({});
    const byClient = groupBy(all, ({ clientId }) => clientId);
    const queued = events.flatMap((event) => messagesFor(event, byClient));
    await messages.putAll(queued);
    await places.putAll(queued.flatMap(placesOf));
    const waiting = new Set(queued.map(({ webhookId }) => webhookId));
    for (const ids of chunks([...waiting], 100)) await commit(ids.map(backlogWrite));

    const firstWanted = all.reduce((first, webhook) => Math.min(first, webhook.after), last);
    after = Math.max(events.at(-1)?.sequence ?? last, firstWanted);
    await cursor.put({ after });
  }
}
