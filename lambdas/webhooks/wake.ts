import { lastSequence } from '../events/event-log';
import { publishEvent } from '../platform/events';
import { log } from '../platform/log';
import { cursor, webhooks } from './webhook-store';

async function hasNews(): Promise<boolean> {
  if ((await webhooks.query({}, { limit: 1 })).length === 0) return false;
  const [position, last] = await Promise.all([cursor.get({}), lastSequence()]);
  return last > (position?.after ?? 0);
}

/** After events were logged. A lost wake-up only waits for the minute's schedule. */
export async function wakeWebhooks(): Promise<void> {
  try {
    if (await hasNews()) await publishEvent('webhooks.due', {});
  } catch (error) {
    log.warn('The webhook sender was not woken', { error });
  }
}
