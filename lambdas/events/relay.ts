import pMap from 'p-map';
import { deliverTo, type Consumer } from './consumers';
import { logWaitingBundles, logWaitingEvents } from './event-log';

/** Logs what is in the outbox and delivers it. Runs may overlap. `consumers` must be all of them. */
export async function relayEvents(consumers: Consumer[], until: number): Promise<void> {
  for (const logSome of [logWaitingBundles, () => logWaitingEvents(consumers)]) {
    let hasMore = true;
    while (hasMore && Date.now() <= until) hasMore = await logSome();
  }
  await pMap(consumers, (consumer) => deliverTo(consumer, until), { stopOnError: false });
}
