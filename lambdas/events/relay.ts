import pMap from 'p-map';
import { deliverTo, type Consumer } from './consumers';
import { logWaitingEvents } from './event-log';

/** Logs what is in the outbox and delivers it. Runs may overlap. `consumers` must be all of them. */
export async function relayEvents(consumers: Consumer[], until: number): Promise<void> {
  let hasMore = true;
  while (hasMore && Date.now() <= until) hasMore = await logWaitingEvents(consumers);
  await pMap(consumers, (consumer) => deliverTo(consumer, until), { stopOnError: false });
}
