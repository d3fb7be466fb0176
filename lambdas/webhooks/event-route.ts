import { invalidField } from '#shared/api/errors';
import { mayHear } from '#shared/events/audience';
import type { BusinessEvent } from '#shared/events/event';
import { listEvents } from '#shared/webhooks/contracts';
import { eventsAfter } from '../events/event-log';
import { route } from '../platform/route';
import { publicFormOf } from './fan-out';

/** Bounds a call's work, however few of these are the caller's. */
const EVENTS_READ = 2000;

export const eventRoute = route(listEvents, async ({ after, limit }, caller) => {
  const { events, hasExpired, last } = await eventsAfter(after, EVENTS_READ);
  if (after > last) throw invalidField('after', 'No event has this number yet. Start again from 0');
  const items: BusinessEvent[] = [];
  let nextAfter = last;
  for (const logged of events) {
    nextAfter = logged.sequence;
    const event = mayHear(caller, logged.type, logged.clientId) && publicFormOf(logged);
    if (event && items.push(event) === limit) break;
  }
  return { items, nextAfter, hasMore: nextAfter < last, hasExpired };
});
