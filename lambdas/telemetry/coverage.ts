import { HOUR, MINUTE, SECOND } from '#shared/time/durations';
import type { StatusVector } from './status-store';

type Progress = Pick<
  StatusVector,
  'readThrough' | 'newestAt' | 'resumedAfter' | 'settledAt' | 'silence'
>;

/** Devices report every 15 s, so a minute with no row at all is a hole in the stream. */
const HOLE = MINUTE;
const SETTLING = 45 * SECOND;

/** Starlink forgets unread rows after this long. */
const STREAM_RETENTION = 8 * HOUR;

/** How far the stream has been read after a batch with these row times, and any hole before it. */
export function advanceCoverage(before: Progress | null, times: number[], isFull: boolean) {
  const sorted = Float64Array.from(times).sort();
  // A full batch leaves rows behind that may be older than its newest, so it counts to its middle.
  const reached = sorted[isFull ? Math.floor(sorted.length / 2) : sorted.length - 1] ?? 0;
  const readThrough = Math.max(before?.readThrough ?? 0, reached);

  const holes: { from: number; to: number }[] = [];
  let previous = before?.newestAt ?? sorted[0] ?? 0;
  // The wait for the first row after a confirmed silence is more of that silence.
  const isEndOfSilence =
    before?.silence === 'confirmed' && reached - before.newestAt < STREAM_RETENTION;
  if (isEndOfSilence) previous = Math.max(previous, sorted[0] ?? 0);
  for (const time of sorted) {
    if (time - previous > HOLE) holes.push({ from: previous, to: time });
    previous = Math.max(previous, time);
  }
  const lastHole = holes.at(-1);
  const settledAt = lastHole ? lastHole.to + SETTLING : (before?.settledAt ?? 0);
  const resumedAfter = before?.resumedAfter ?? holes[0]?.from ?? null;
  return {
    progress: {
      readThrough,
      newestAt: previous,
      settledAt,
      resumedAfter: readThrough < settledAt ? resumedAfter : null,
    },
    holes,
  };
}
