import * as z from 'zod';
import { describeAlert, OBSTRUCTION, stopsService, THROTTLING } from '#shared/telemetry/alerts';
import { MINUTE } from '#shared/time/durations';

export const statusSchema = z.enum(['online', 'offline', 'no_service', 'suspended', 'unknown']);
export type Status = z.infer<typeof statusSchema>;

export const impairmentSchema = z
  .enum(['throttled', 'obstructed'])
  .nullable()
  .describe('What the dish of an online line reports is holding it back');
export type Impairment = z.infer<typeof impairmentSchema>;

export const SILENCE_LIMIT = 5 * MINUTE;

/** A device's newest reading. */
export interface Sighting {
  at: number;
  alerts: readonly string[];
}

/** How far an account's telemetry stream has been read. */
export interface Coverage {
  readThrough: number;
  /** Set just after a hole in the stream, until every device has had time to report again. */
  resumedAfter: number | null;
  /**
   * Set while the stream answers with no rows. `confirmed` means that every dish is taken to be off,
   * and `readThrough` keeps up with the clock.
   */
  silence?: 'confirmed' | 'unexplained';
}

export interface Verdict {
  status: Status;
  reason: string | null;
}

const ONLINE: Verdict = { status: 'online', reason: null };
const OFFLINE: Verdict = { status: 'offline', reason: null };

export const SUSPENDED: Verdict = { status: 'suspended', reason: 'Suspended for non-payment' };

/** Its outage began before its last reading, so that reading's time must not be shown as the start. */
const SILENT_WITHOUT_SERVICE: Verdict = {
  status: 'offline',
  reason: 'Stopped reporting while it had no service',
};

function unknown(reason: string): Verdict {
  return { status: 'unknown', reason };
}

/** Why no status can be trusted right now, or null while collection keeps up. */
export function collectionProblem(coverage: Coverage | null, now: number): string | null {
  if (!coverage) return 'Waiting for the first telemetry from Starlink';
  return now - coverage.readThrough >= SILENCE_LIMIT ? 'Telemetry collection is behind' : null;
}

function noServiceReason(alert: string): string {
  if (!alert.startsWith('disabled_')) return describeAlert(alert).title;
  return `Disabled by Starlink: ${alert.replace('disabled_', '').replaceAll('_', ' ')}`;
}

/** Silence is measured against the stream, not the clock, so our own delays raise no outage. */
function statusAsRead(sighting: Sighting | undefined, coverage: Coverage): Verdict {
  if (!sighting) return OFFLINE;
  const stopping = sighting.alerts.find(stopsService);
  if (coverage.readThrough - sighting.at >= SILENCE_LIMIT) {
    const { resumedAfter } = coverage;
    const wasReporting = resumedAfter !== null && resumedAfter - sighting.at < SILENCE_LIMIT;
    if (wasReporting) return unknown('Telemetry has only just resumed');
    return stopping ? SILENT_WITHOUT_SERVICE : OFFLINE;
  }
  return stopping ? { status: 'no_service', reason: noServiceReason(stopping) } : ONLINE;
}

export function deviceStatus(
  sighting: Sighting | undefined,
  coverage: Coverage | null,
  now: number,
): Verdict {
  const problem = collectionProblem(coverage, now);
  const asRead = coverage ? statusAsRead(sighting, coverage) : OFFLINE;
  if (problem === null) return asRead;
  // An empty stream is no sign that a device which was down has come back.
  const staysDown = coverage?.silence === 'unexplained' && asRead.status !== 'online';
  return staysDown ? asRead : unknown(problem);
}

/** Online if any device is, except that a router behind a disabled dish has no service either. */
export function lineStatus(terminals: Verdict[], routers: Verdict[]): Verdict {
  const first = (verdicts: Verdict[], status: Status) => verdicts.find((v) => v.status === status);
  return (
    first(terminals, 'online') ??
    first(terminals, 'no_service') ??
    first(routers, 'online') ??
    first(terminals, 'unknown') ??
    first(routers, 'unknown') ??
    terminals[0] ?? { status: 'offline', reason: 'No terminal on this line' }
  );
}

/** A dish that is not online keeps its last alerts, which say nothing of the line now. */
export function impairmentOf(
  status: Status,
  dishes: { status: Status; alerts: readonly string[] }[],
): Impairment {
  if (status !== 'online') return null;
  const alerts = dishes.flatMap((dish) => (dish.status === 'online' ? dish.alerts : []));
  if (alerts.some((alert) => THROTTLING.includes(alert))) return 'throttled';
  return alerts.includes(OBSTRUCTION) ? 'obstructed' : null;
}

/** Known to be without service, and not by our own suspension. */
export function isDown(status: Status): boolean {
  return status === 'offline' || status === 'no_service';
}
