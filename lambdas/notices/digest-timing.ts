import * as z from 'zod';
import { MINUTE, SECOND } from '#shared/time/durations';

/** Two checks, whichever way the schedule drifts. */
const QUIET = 90 * SECOND;
const USUAL_LIMIT = 5 * MINUTE;
const LONGEST_WAIT = 15 * MINUTE;

/** This many new notices in one check look like the start of something larger. */
const BURST = 5;

export const waitSchema = z.object({
  count: z.int(),
  since: z.number(),
  grewAt: z.number(),
  burstAt: z.number(),
});
export type Wait = z.infer<typeof waitSchema>;

/** The wait of a recipient for whom `count` notices are now due. The same object if nothing changed. */
export function waitFor(count: number, before: Wait | null, now: number): Wait | null {
  if (count === 0) return null;
  if (count === before?.count) return before;
  const wait = before ?? { count: 0, since: now, grewAt: now, burstAt: 0 };
  const added = count - wait.count;
  return {
    count,
    since: wait.since,
    grewAt: added > 0 ? now : wait.grewAt,
    burstAt: added >= BURST ? now : wait.burstAt,
  };
}

/** A digest goes once it stops growing. A steady trickle must not hold it back for ever. */
export function isOver({ since, grewAt, burstAt }: Wait, now: number): boolean {
  const lastReason = now - since < USUAL_LIMIT ? grewAt : burstAt;
  return now - lastReason >= QUIET || now - since >= LONGEST_WAIT;
}
