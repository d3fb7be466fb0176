import * as z from 'zod';
import {
  eventSchema,
  type BundledType,
  type BusinessEvent,
  type EventOf,
  type EventType,
} from '#shared/events/event';
import { MINUTE } from '#shared/time/durations';
import { succeeds, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { log } from '../platform/log';
import { storedEventSchema } from './outbox';

type ConsumedType = Exclude<EventType, BundledType>;

export interface Consumer<Type extends ConsumedType = ConsumedType> {
  /** Part of a stored key: renaming it strands what it has not yet been given. */
  name: string;
  types: Type[];
  /** May get an event twice, and out of order after a failure. If it throws, it is tried again. */
  handle(event: EventOf<Type>): Promise<void>;
}

const deliveries = defineEntity({
  name: 'Event that a consumer is yet to handle',
  pk: 'EVENT_DELIVERIES#{consumer}',
  sk: '{position}',
  schema: z.object({
    consumer: z.string(),
    position: z.string(),
    event: storedEventSchema,
    claimedUntil: z.number(),
  }),
  bound: 'One event',
});

export function deliveryWrites(
  consumers: Consumer[],
  position: string,
  event: z.infer<typeof storedEventSchema>,
): Write[] {
  return consumers
    .filter(({ types }) => types.some((type) => type === event.type))
    .map(({ name }) => deliveries.toPut({ consumer: name, position, event, claimedUntil: 0 }));
}

function isFor({ types }: Consumer, event: BusinessEvent): event is EventOf<ConsumedType> {
  return types.some((type) => type === event.type);
}

function claim(key: { consumer: string; position: string }, now: number): Promise<boolean> {
  const guard = { condition: '#claimedUntil < :now', values: { now } };
  return succeeds(deliveries.set(key, { claimedUntil: now + MINUTE }, guard));
}

/**
 * Hands a consumer its events, oldest first. One that fails is due again in a minute, and the rest
 * go on. Throws the first failure at the end, so that the function's alarm sees it.
 */
export async function deliverTo(consumer: Consumer, until: number): Promise<void> {
  const failures: unknown[] = [];
  for await (const delivery of deliveries.rows({ consumer: consumer.name })) {
    const now = Date.now();
    if (now > until) break;
    if (delivery.claimedUntil >= now || !(await claim(delivery, now))) continue;
    try {
      const event = eventSchema.parse(delivery.event);
      if (isFor(consumer, event)) await consumer.handle(event);
      await deliveries.delete(delivery);
    } catch (error) {
      const { eventId } = delivery.event;
      log.warn('An event was not delivered', { consumer: consumer.name, eventId, error });
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
