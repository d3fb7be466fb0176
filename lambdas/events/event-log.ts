import * as z from 'zod';
import { DAY } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { bytesSchema, unpackJson } from '../platform/packed-json';
import { deliveryWrites, type Consumer } from './consumers';
import { storedEventSchema, unloggedBundles, unloggedEvents } from './outbox';

const KEPT_FOR = 30 * DAY;

/** DynamoDB's limit on one transaction. */
const MAX_WRITES = 100;

/** Keeps a transaction under DynamoDB's 4 MB, even if nothing compresses. */
const BUNDLES_PER_MOVE = 10;

const PAGE_ROWS = 100;

const logHead = defineEntity({
  name: "Event log's last number",
  pk: 'EVENT_LOG_HEAD',
  sk: 'HEAD',
  schema: z.object({ last: z.int() }),
  bound: 'One number',
});

/** One event, or a bundle under the number of its last. */
const rowSchema = z.object({
  sequence: z.int(),
  loggedAt: z.number(),
  event: storedEventSchema.optional(),
  packed: bytesSchema.optional(),
});

const loggedEvents = defineEntity({
  name: 'Logged event',
  pk: 'EVENT_LOG',
  sk: '{position}',
  schema: rowSchema,
  expiry: { after: '30 days', at: ({ loggedAt }) => loggedAt + KEPT_FOR },
  bound: 'One event, or a bundle of 250',
});

const positionOf = (sequence: number) => String(sequence).padStart(16, '0');

/**
 * Moves the oldest events from the outbox to the log, and resolves to whether more may be waiting.
 * They are numbered here and not by their writers' clocks: a slow transaction would otherwise
 * appear behind a reader that had already passed its time.
 */
export async function logWaitingEvents(consumers: Consumer[]): Promise<boolean> {
  const limit = Math.floor((MAX_WRITES - 1) / (2 + consumers.length));
  let moved = 0;
  await logHead.change({}, async (head) => {
    const events = await unloggedEvents.query({}, { limit });
    moved = events.length;
    if (moved === 0) return null;
    const last = head?.last ?? 0;
    const writes = events.flatMap((event, offset) => {
      const sequence = last + offset + 1;
      const position = positionOf(sequence);
      return [
        unloggedEvents.toDelete(event),
        loggedEvents.toPut({ position, sequence, loggedAt: Date.now(), event }),
        ...deliveryWrites(consumers, position, event),
      ];
    });
    return { row: { last: last + moved }, writes };
  });
  return moved === limit;
}

/** Moves the oldest bundles to the log unopened, and resolves to whether more may be waiting. */
export async function logWaitingBundles(): Promise<boolean> {
  let moved = 0;
  await logHead.change({}, async (head) => {
    const bundles = await unloggedBundles.query({}, { limit: BUNDLES_PER_MOVE });
    moved = bundles.length;
    if (moved === 0) return null;
    let last = head?.last ?? 0;
    const writes = bundles.flatMap(({ bundleId, count, packed }) => {
      last += count;
      const row = { position: positionOf(last), sequence: last, loggedAt: Date.now(), packed };
      return [unloggedBundles.toDelete({ bundleId }), loggedEvents.toPut(row)];
    });
    return { row: { last }, writes };
  });
  return moved === BUNDLES_PER_MOVE;
}

export async function lastSequence(): Promise<number> {
  return (await logHead.get({}))?.last ?? 0;
}

export type LoggedEvent = z.infer<typeof storedEventSchema> & { sequence: number };

function eventsIn({ sequence, event, packed }: z.infer<typeof rowSchema>): LoggedEvent[] {
  const events = packed ? unpackJson(packed, z.array(storedEventSchema)) : event ? [event] : [];
  return events.map((each, at) => ({ ...each, sequence: sequence - (events.length - 1 - at) }));
}

/**
 * The events numbered above `after`, in order, from at most one page of the log.
 * `hasExpired` says that some before them are gone, and `last` is the log's newest number.
 */
export async function eventsAfter(after: number, limit: number) {
  const last = await lastSequence();
  const events: LoggedEvent[] = [];
  if (after >= last) return { events, hasExpired: false, last };
  // Only up to the head: a query can see part of a transaction that is still being applied.
  const between: [string, string] = [positionOf(after + 1), positionOf(last)];
  for (const row of await loggedEvents.query({}, { between, limit: Math.min(limit, PAGE_ROWS) })) {
    const own = eventsIn(row).filter(({ sequence }) => sequence > after);
    const previous = events.at(-1);
    const isAfterGap = previous && own[0]?.sequence !== previous.sequence + 1;
    if (isAfterGap || events.push(...own) >= limit) break;
  }
  return { events: events.slice(0, limit), hasExpired: events[0]?.sequence !== after + 1, last };
}
