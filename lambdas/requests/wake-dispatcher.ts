import { announce, publishEvent } from '../platform/events';
import { log } from '../platform/log';

/** After a request was queued or ended. A lost wake-up only waits for the minute's schedule. */
export async function wakeDispatcher(): Promise<void> {
  await Promise.all([
    announce(['requests']),
    publishEvent('requests.due', {}).catch((error: unknown) =>
      log.warn('The dispatcher was not woken', { error }),
    ),
  ]);
}
