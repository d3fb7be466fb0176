import { SILENCE_LIMIT } from '#shared/fleet/status';
import { scheduleAt, type Fault, type Site } from '../downtime/expected';
import { SPREADS_FOR } from './clustering';
import type { Incident, IncidentRecord, Update } from './incident-store';

export interface LineState {
  line: Site;
  outage: { start: number } | null;
  fault: Fault | null;
}

/**
 * Whether a line that failed in an incident has yet to come back. Nightfall does not bring it back,
 * but one that returned and then went off as expected is not waited for, nor one used on demand.
 */
export function isStillDown({ line, outage, fault }: LineState, failedAt: number, now: number) {
  if (!outage) return false;
  if (fault) return outage.start <= failedAt + SPREADS_FOR;
  return outage.start <= failedAt + SILENCE_LIMIT && scheduleAt(line, now).type !== 'on_demand';
}

/** Whether a line's outage since a time is this incident's. A much later one is its own. */
export function covers({ members }: IncidentRecord, serviceLineNumber: string, since: number) {
  return since <= (members.get(serviceLineNumber) ?? -Infinity) + SPREADS_FOR;
}

/** The open incident that a line's trouble is part of, unless the line failed before `visibleFrom`. */
export function findCovering(
  records: IncidentRecord[],
  serviceLineNumber: string,
  since: number,
  visibleFrom: number,
): IncidentRecord | undefined {
  return records.find(
    (record) =>
      record.incident.endedAt === null &&
      covers(record, serviceLineNumber, since) &&
      (record.members.get(serviceLineNumber) ?? 0) >= visibleFrom,
  );
}

/** The updates that are meant for any of these affected clients, oldest first. */
export function updatesFor({ updates }: Incident, clientIds: (string | null)[]): Update[] {
  return updates.filter(
    ({ audience, client }) =>
      audience === 'customers' && (!client || clientIds.includes(client.clientId)),
  );
}
