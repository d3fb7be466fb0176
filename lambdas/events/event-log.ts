import * as z from 'zod';
import { DAY } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { deliveryWrites, type Consumer } from './consumers';
import { storedEventSchema, unloggedEvents } from './outbox';

const KEPT_FOR = 30 * DAY;

/** DynamoDB's limit on one transaction. */
const MAX_WRITES = 100;

const logHead = defineEntity({
  name: "Event log's last number",
  pk: 'EVENT_LOG_HEAD',
  sk: 'HEAD',
  schema: z.object({ last: z.int() }),
  bound: 'One number',
});

const loggedEvents = defineEntity({
  name: 'Logged event',
  pk: 'EVENT_LOG',
  sk: '{position}',
  schema: z.object({ sequence: z.int(), loggedAt: z.number(), event: storedEventSchema }),
  expiry: { after: '30 days', at: ({ loggedAt }) => loggedAt + KEPT_FOR },
  bound: 'One event',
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

/** The events numbered above `after`, in order. `hasExpired` says that some before them are gone. */
export async function eventsAfter(after: number, limit: number) {
  const last = (await logHead.get({}))?.last ?? 0;
  if (after >= last) return { events: [], hasExpired: false };
  // Only up to the head: a query can see part of a transaction that is still being applied.
  const between: [string, string] = [positionOf(after + 1), positionOf(last)];
  const rows = await loggedEvents.query({}, { between, limit });
  const gap = rows.findIndex(
    ({ sequence }, offset) => sequence !== (rows[0]?.sequence ?? 0) + offset,
  );
  const unbroken = gap < 0 ? rows : rows.slice(0, gap);
  return {
    events: unbroken.map(({ sequence, event }) => ({ ...event, sequence })),
    hasExpired: rows[0]?.sequence !== after + 1,
  };
}
