import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import type { Message } from './message-store';

/** The pause after each failure. They add up to just under three days. */
const PAUSES = [
  ...[1, 5, 15].map((minutes) => minutes * MINUTE),
  ...[1, 3, 6, 12, 24, 24].map((hours) => hours * HOUR),
];
const GIVE_UP_AFTER = 3 * DAY;
const ATTEMPTS_KEPT = 30;

export function isTooOld({ queuedAt }: Message, now: number): boolean {
  return now - queuedAt > GIVE_UP_AFTER;
}

export function givenUp(message: Message): Message {
  return { ...message, status: 'failed', nextAttemptAt: null };
}

/** `error` is null for a success. */
export function afterAttempt(message: Message, error: string | null, now: number): Message {
  const attempts = [...message.attempts, { at: toIso(now), error }].slice(-ATTEMPTS_KEPT);
  if (error === null) return { ...message, attempts, status: 'delivered', nextAttemptAt: null };
  const failed = { ...message, attempts, failures: message.failures + 1 };
  const pause = PAUSES[message.failures];
  return pause === undefined ? givenUp(failed) : { ...failed, nextAttemptAt: toIso(now + pause) };
}
