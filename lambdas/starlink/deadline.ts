import { SECOND } from '#shared/time/durations';
import { StarlinkError } from './errors';

/** With less, a change would be cut off before its reply, and its outcome be unknown. */
const LEAST_TIME = SECOND;

/**
 * The time that a call may take. Past the deadline its lease may be another's, so it must not start.
 * It fails as a spent budget does: nothing was sent, and a job goes on later.
 */
export function timeLeft(deadline: number): number {
  const left = Math.floor(deadline - Date.now());
  if (left >= LEAST_TIME) return left;
  throw new StarlinkError('rate_limited', 'No time was left to call Starlink. Please try again.');
}
