import { SPREADS_FOR } from './clustering';
import type { Incident, IncidentRecord, Update } from './incident-store';

/** Whether a line's trouble since a time is this incident's. A much later one is its own. */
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
