import { messageOf } from '#shared/api/errors';
import { hasLostItsKey, KEY_LOST } from '../api-keys/key-principal';
import { sendWebhook } from '../notices/webhook';
import { succeeds, type Write } from '../platform/dynamo';
import { log } from '../platform/log';
import { EXISTS } from '../platform/tables';
import { backlogs, clearIfEmpty, duePlaces, messages, places, placesOf } from './message-store';
import type { Backlog, Message, Place } from './message-store';
import { afterAttempt, givenUp, isTooOld } from './retries';
import { secrets, webhooks } from './webhook-store';

const MESSAGES_PER_ROUND = 8;
const WEBHOOKS_AT_ONCE = 16;

interface Target {
  address: string;
  secret: string;
  /** Its messages fail unsent, so that retries and replays can still deliver them once it is saved. */
  isStopped: boolean;
}

async function post(
  { isStopped, ...target }: Target,
  { eventId, body }: Message,
): Promise<string | null> {
  if (isStopped) return KEY_LOST;
  try {
    await sendWebhook({ ...target, id: eventId, body });
    return null;
  } catch (error) {
    return messageOf(error).slice(0, 300) || 'The connection failed';
  }
}

/** Resolves to the attempt's error, null for a success, or undefined if none was made. */
async function attempt(target: Target, place: Place): Promise<string | null | undefined> {
  const message = await messages.get(place);
  if (message?.nextAttemptAt !== place.dueAt) {
    await places.delete(place);
    return undefined;
  }
  const error = isTooOld(message, Date.now()) ? undefined : await post(target, message);
  await messages.change(place, (stored) => {
    const current = stored ?? message;
    const next = error === undefined ? givenUp(current) : afterAttempt(current, error, Date.now());
    // A replay that came meanwhile has its own place, and still stands.
    if (current.queuedAt !== message.queuedAt)
      return { row: { ...current, attempts: next.attempts } };
    const writes: Write[] = placesOf(next).map((later) => places.toPut(later));
    return { row: next, writes: [places.toDelete(place), ...writes] };
  });
  return error;
}

/** Sends a few of one webhook's due messages. It earns another round unless none got through. */
async function sendRound(backlog: Backlog): Promise<'again' | 'failing' | 'idle'> {
  const { webhookId } = backlog;
  const [webhook, stored, due] = await Promise.all([
    webhooks.get({ webhookId }),
    secrets.get({ webhookId }),
    duePlaces(webhookId, MESSAGES_PER_ROUND),
  ]);
  if (!webhook || !stored) {
    await backlogs.delete({ webhookId });
    return 'idle';
  }
  if (due.length === 0) {
    await clearIfEmpty(backlog);
    return 'idle';
  }
  const isStopped = await hasLostItsKey(webhook);
  const target = { address: webhook.address, secret: stored.secret, isStopped };
  const results = await Promise.all(due.map((place) => attempt(target, place)));
  const error = results.includes(null) ? null : results.find((result) => result !== undefined);
  if (error !== undefined && error !== (backlog.error ?? null)) {
    backlog.error = error;
    await succeeds(backlogs.set({ webhookId }, { error }, { condition: EXISTS }));
  }
  if (error) log.warn('A webhook took no message', { webhookId });
  return error ? 'failing' : 'again';
}

/**
 * Webhooks take turns, a round each, so a long backlog holds up no other. Those that have been
 * failing go last, and get one round a run. Resolves to whether any message was handled.
 */
export async function sendDue(until: number): Promise<boolean> {
  const waiting = await backlogs.query({});
  const turns = waiting.toSorted((a, b) => Number(Boolean(a.error)) - Number(Boolean(b.error)));
  const failures: unknown[] = [];
  let hasWorked = false;
  const takeTurns = async () => {
    for (let next = turns.shift(); next && Date.now() <= until; next = turns.shift()) {
      const outcome = await sendRound(next).catch((error: unknown) => void failures.push(error));
      if (outcome === 'again') turns.push(next);
      if (outcome !== 'idle') hasWorked = true;
    }
  };
  await Promise.all(Array.from({ length: WEBHOOKS_AT_ONCE }, takeTurns));
  if (failures.length > 0) throw failures[0];
  return hasWorked;
}
