import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import { EVENT_SOURCE, type Topic } from '#shared/realtime/topics';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { retrying } from './backoff';
import { chunks } from './chunks';
import { log } from './log';
import { setting } from './settings';

const eventBridge = new EventBridgeClient(AWS_TIMEOUTS);

export async function publishEvent(type: string, detail: object): Promise<void> {
  const entry = {
    EventBusName: setting('EVENT_BUS'),
    Source: EVENT_SOURCE,
    DetailType: type,
    Detail: JSON.stringify(detail),
  };
  const send = async () => {
    const reply = await eventBridge.send(new PutEventsCommand({ Entries: [entry] }));
    if (reply.FailedEntryCount) throw new Error(`The bus refused a ${type} event`);
  };
  await retrying(() => true, send, 3);
}

/** Who, besides staff, may hear of a change. */
interface Audience {
  clientIds?: (string | null)[];
  userIds?: string[];
}

/** Keeps an event well within EventBridge's 256 KB. */
const CLIENTS_PER_EVENT = 2000;

/** Tells open pages to refetch. A lost hint only waits for the next poll, so this never throws. */
export async function announce(topics: Topic[], audience: Audience = {}): Promise<void> {
  const named = [...new Set(audience.clientIds)].filter((id) => id !== null);
  const [first = [], ...more] = chunks(named, CLIENTS_PER_EVENT);
  try {
    await publishEvent('changed', { topics, clientIds: first, userIds: audience.userIds ?? [] });
    for (const clientIds of more) await publishEvent('changed', { topics, clientIds, userIds: [] });
  } catch (error) {
    log.warn('A change was not announced', { topics, error });
  }
}
