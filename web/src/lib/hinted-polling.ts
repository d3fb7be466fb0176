import type { FleetHealth } from '#shared/fleet/contracts';
import { SILENCE_LIMIT } from '#shared/fleet/status';
import { MINUTE } from '#shared/time/durations';

/** The longest that a page waits for a change whose hint was lost. */
const HINTED_POLL_MS = 5 * MINUTE;

/** Since when the socket has been open and no read has failed. */
let soundSince: number | null = null;

export function noteSocket(isOpen: boolean): void {
  soundSince = isOpen ? performance.now() : null;
}

/** The read may have been the answer to a hint, which will not come again. */
export function noteFailedRead(): void {
  noteSocket(soundSince !== null);
}

/**
 * The polling interval of a read whose changes are hinted at. It slows down once the socket has been
 * open for a whole interval, in which a poll has fetched any change from before it opened.
 */
export function unlessHinted(ms: number): () => number {
  return () => {
    const isCovered = soundSince !== null && performance.now() - soundSince > ms;
    return isCovered ? HINTED_POLL_MS : ms;
  };
}

/** A collector that has stopped sends no hint, so the next poll is when its last read goes stale. */
export function untilStale(health: FleetHealth | undefined, ms: number): number {
  if (!health?.readThrough || health.stale) return ms;
  const left = Date.parse(health.readThrough) + SILENCE_LIMIT - Date.now();
  return Math.min(unlessHinted(ms)(), Math.max(ms, left));
}
