import { conflict } from '#shared/api/errors';
import { SECOND } from '#shared/time/durations';
import { inTurn, type Turn } from '../platform/lease';

/**
 * One order per line at a time, from its read of the line to its write. Otherwise one purchase could
 * be taken for another's effect, and a product set just after a cancellation would resume the line.
 * The lease must outlast the function that holds it, which by default is the API.
 */
export function inLineTurn<Result>(
  serviceLineNumber: string,
  work: () => Promise<Result>,
  options: Partial<Omit<Turn, 'name'>> = {},
): Promise<Result> {
  const name = `line-action#${serviceLineNumber}`;
  const busy = conflict('Another change to this line is under way. Please try again shortly.');
  return inTurn({ name, durationMs: 30 * SECOND, tries: 11, busy, ...options }, work);
}
