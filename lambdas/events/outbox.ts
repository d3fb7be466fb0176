import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { envelopeSchema, eventSchema, type EventOf, type EventType } from '#shared/events/event';
import { toIso } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

/** The data is checked when it is used, so that one unreadable event does not hold up the rest. */
export const storedEventSchema = envelopeSchema.extend({ type: z.string(), data: z.unknown() });

export const unloggedEvents = defineEntity({
  name: 'Event waiting for its place in the log',
  pk: 'EVENT_OUTBOX',
  sk: '{at}#{eventId}',
  schema: storedEventSchema,
  bound: 'One event',
});

type NewEvent = {
  [Type in EventType]: Omit<EventOf<Type>, 'eventId' | 'at'> & { at?: string };
}[EventType];

/**
 * Commit it with the change that it reports, so that a crash cannot keep one and lose the other.
 * It shares no item with other writers, and so never makes their transactions clash.
 */
export function eventWrite({ at = toIso(Date.now()), ...fields }: NewEvent): Write {
  return unloggedEvents.toPut(eventSchema.parse({ ...fields, at, eventId: randomUUID() }));
}
