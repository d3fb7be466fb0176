import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import {
  envelopeSchema,
  eventSchema,
  type BundledType,
  type EventOf,
  type EventType,
} from '#shared/events/event';
import { toIso } from '#shared/time/durations';
import { chunks } from '../platform/chunks';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson } from '../platform/packed-json';

const BUNDLE_SIZE = 250;

/** The data is checked when it is used, so that one unreadable event does not hold up the rest. */
export const storedEventSchema = envelopeSchema.extend({ type: z.string(), data: z.unknown() });

export const unloggedEvents = defineEntity({
  name: 'Event waiting for its place in the log',
  pk: 'EVENT_OUTBOX',
  sk: '{at}#{eventId}',
  schema: storedEventSchema,
  bound: 'One event',
});

export const unloggedBundles = defineEntity({
  name: 'Bundle of events waiting for its place in the log',
  pk: 'EVENT_BUNDLES',
  sk: '{bundleId}',
  schema: z.object({ bundleId: z.string(), count: z.int(), packed: bytesSchema }),
  bound: 'At most 250 events, compressed',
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

/**
 * For what can happen to a whole fleet at once: 30,000 events are 120 items. It is no part of a
 * transaction, so call it before the step that stops the work from being repeated, and derive each
 * `eventId` from what happened.
 */
export function saveBundled(events: EventOf<BundledType>[]): Promise<void> {
  const savedAt = toIso(Date.now());
  const writer = randomUUID();
  return unloggedBundles.putAll(
    chunks(events, BUNDLE_SIZE).map((bundle, part) => ({
      bundleId: `${savedAt}#${writer}#${String(part).padStart(6, '0')}`,
      count: bundle.length,
      packed: packJson(bundle),
    })),
  );
}
