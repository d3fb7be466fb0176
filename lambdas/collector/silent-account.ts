import { SILENCE_LIMIT } from '#shared/fleet/status';
import { MINUTE, SECOND } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { newestOf, REPORT_PERIOD } from '../outages/follow-line';
import type { StarlinkClient } from '../starlink/client';
import { StarlinkError } from '../starlink/errors';
import { findNewestReport } from '../starlink/latest-telemetry';
import type { StatusVector } from '../telemetry/status-store';

/** More dishes than this seldom fail together: the fault is then more likely Starlink's. */
const MAX_LINES_OFF_TOGETHER = 10;

/** Devices report every 15 seconds, so a minute with no row needs explaining. */
const QUIET = MINUTE;

/** Rows that are newer than this may still be on their way. */
const IN_TRANSIT = 30 * SECOND;

const NOTHING_READ = { version: 0, readThrough: 0, newestAt: 0, settledAt: 0, resumedAfter: null };

/** The lines that were reporting when the rows stopped. Before any row, all that could. */
function countReporting(lines: Line[], vector: StatusVector | null): number {
  const fitted = lines.filter((line) => line.terminals.length > 0);
  const times = fitted.map((line) => newestOf(vector?.sightings[line.index] ?? []));
  const newest = times.reduce((a, b) => Math.max(a, b), 0);
  return times.filter((at) => newest - at < SILENCE_LIMIT).length;
}

async function hasNothingAfter(starlink: StarlinkClient, at: number): Promise<boolean> {
  try {
    return (await findNewestReport(starlink)) <= at;
  } catch (error) {
    if (error instanceof StarlinkError) return false;
    throw error;
  }
}

/**
 * Tells dishes that are all off from a stream that has stalled, after a read that left no backlog.
 * Resolves to the statuses to save, or to null where they stand.
 */
export async function explainSilence(
  starlink: StarlinkClient,
  lines: Line[],
  vector: StatusVector | null,
  now: number,
): Promise<StatusVector | null> {
  if (vector && now - vector.newestAt < QUIET) return null;
  const reporting = countReporting(lines, vector);
  if (reporting === 0) return null;

  const before = vector ?? { ...NOTHING_READ, sightings: [] };
  const next = { ...before, version: before.version + 1 };
  const lastHeardAt = vector ? vector.newestAt + REPORT_PERIOD : now - SILENCE_LIMIT;
  if (reporting <= MAX_LINES_OFF_TOGETHER && (await hasNothingAfter(starlink, lastHeardAt))) {
    const at = now - IN_TRANSIT;
    return { ...next, readThrough: at, newestAt: at, resumedAfter: null, silence: 'confirmed' };
  }
  return vector && vector.silence !== 'unexplained' ? { ...next, silence: 'unexplained' } : null;
}
