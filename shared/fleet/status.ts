import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';

export const statusSchema = z.enum(['online', 'offline', 'no_service', 'unknown']);
export type Status = z.infer<typeof statusSchema>;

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
}

export interface Verdict {
  status: Status;
  reason: string | null;
}

const ONLINE: Verdict = { status: 'online', reason: null };
const OFFLINE: Verdict = { status: 'offline', reason: null };

function unknown(reason: string): Verdict {
  return { status: 'unknown', reason };
}

/** Why no status can be trusted right now, or null while collection keeps up. */
export function collectionProblem(coverage: Coverage | null, now: number): string | null {
  if (!coverage) return 'Waiting for the first telemetry from Starlink';
  return now - coverage.readThrough >= SILENCE_LIMIT ? 'Telemetry collection is behind' : null;
}

function disabledReason(alert: string): string {
  return `Disabled by Starlink: ${alert.replace('disabled_', '').replaceAll('_', ' ')}`;
}

/** Silence is measured against the stream, not the clock, so our own delays raise no outage. */
export function deviceStatus(
  sighting: Sighting | undefined,
  coverage: Coverage | null,
  now: number,
): Verdict {
  const problem = collectionProblem(coverage, now);
  if (problem !== null) return unknown(problem);
  if (!sighting || !coverage) return OFFLINE;

  if (coverage.readThrough - sighting.at >= SILENCE_LIMIT) {
    const { resumedAfter } = coverage;
    const wasReporting = resumedAfter !== null && resumedAfter - sighting.at < SILENCE_LIMIT;
    return wasReporting ? unknown('Telemetry has only just resumed') : OFFLINE;
  }
  const disabled = sighting.alerts.find((alert) => alert.startsWith('disabled_'));
  return disabled ? { status: 'no_service', reason: disabledReason(disabled) } : ONLINE;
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
    (terminals.length > 0 ? OFFLINE : { status: 'offline', reason: 'No terminal on this line' })
  );
}
