import { HOUR, MINUTE } from '#shared/time/durations';
import { listCurrentIncidents, type IncidentRecord } from '../incidents/incident-store';
import { findCovering } from '../incidents/membership';
import { trackIncidents, type WatchedLine } from '../incidents/track';
import { Cache } from '../platform/cache';
import { oncePerMoment, type Moment, type View } from './condition';
import {
  isDown,
  readFleetFacts,
  visibleFromIn,
  type FleetFacts,
  type LineFacts,
} from './line-facts';

export interface IncidentFacts extends FleetFacts {
  /** Those that are open, or ended in the last week. */
  records: IncidentRecord[];
  /** The open incident that speaks for a line in this view. */
  incidentIdOf(facts: LineFacts, view: View): string | undefined;
}

function withIncidents(fleet: FleetFacts, records: IncidentRecord[]): IncidentFacts {
  const incidentIdOf = ({ line, outage, fault }: LineFacts, view: View) => {
    if (!outage || !fault) return undefined;
    const from = visibleFromIn(view, line);
    return findCovering(records, line.serviceLineNumber, outage.start, from)?.incident.incidentId;
  };
  return { ...fleet, records, incidentIdOf };
}

const caches = new WeakMap<FleetFacts, Cache<IncidentFacts>>();

/** The fleet's facts and one small query. The same object comes back while nothing changes. */
export const readIncidentFacts = oncePerMoment(async (moment) => {
  const [fleet, records] = await Promise.all([readFleetFacts(moment), listCurrentIncidents()]);
  const cache = caches.get(fleet) ?? new Cache<IncidentFacts>(MINUTE);
  caches.set(fleet, cache);
  const stamp = records.map(({ incident }) => `${incident.incidentId} ${incident.version}`).join();
  return cache.get('facts', () => withIncidents(fleet, records), stamp);
});

function watched({ line, outage, fault, lastSeenAt, verdict }: LineFacts): WatchedLine {
  const wasSeenFailing = outage !== null && outage.start - lastSeenAt < HOUR;
  // Outages are stored just after the statuses, so a line can be down and have none yet.
  const isUnknown = verdict.status === 'unknown' || (isDown(verdict) && outage === null);
  return { line, outage, fault, wasSeenFailing, isUnknown };
}

/** Brings the incidents up to date. Call it before anything reads them at this moment. */
export async function watchIncidents(moment: Moment): Promise<void> {
  const { lines } = await readFleetFacts(moment);
  const inService = lines.filter(({ line }) => line.terminals.length > 0 && !line.suspension);
  await trackIncidents(inService.map(watched));
}
