import { seesAllClients, type Principal } from '#shared/access/principal';
import type { IncidentView } from '#shared/incidents/contracts';
import { toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { canSee, visibleFrom } from '../lines/line-access';
import type { Fleet } from '../lines/read-model';
import type { StatusBoard } from '../telemetry/line-status';
import { CHANGEABLE_FOR, listCurrentIncidents, type IncidentRecord } from './incident-store';
import { findCovering, updatesFor } from './membership';
import { titleOf } from './wording';

export interface Member {
  line: Line;
  failedAt: number;
}

/** The caller's own lines of an incident, less any that failed under an earlier client. */
export function visibleMembers({ members }: IncidentRecord, fleet: Fleet, caller: Principal) {
  const visible: Member[] = [];
  for (const [serviceLineNumber, failedAt] of members) {
    const line = fleet.linesByNumber.get(serviceLineNumber);
    if (line && canSee(caller, line) && failedAt >= visibleFrom(caller, line)) {
      visible.push({ line, failedAt });
    }
  }
  return visible;
}

export function firstFailure(members: { failedAt: number }[]): number {
  return members.reduce((first, { failedAt }) => Math.min(first, failedAt), Infinity);
}

export function describeIncident(
  { incident }: IncidentRecord,
  members: Member[],
  board: StatusBoard,
  caller: Principal,
): IncidentView {
  const isStaff = seesAllClients(caller);
  const { incidentId, scope, endedAt } = incident;
  const isDown = ({ line }: Member) =>
    ['offline', 'no_service'].includes(board.ofLine(line).status);
  const clientIds = [...new Set(members.map(({ line }) => line.clientId))];
  const updates = isStaff ? incident.updates : updatesFor(incident, clientIds);
  return {
    incidentId,
    title: titleOf(incident, isStaff),
    scope,
    startedAt: toIso(members.length > 0 ? firstFailure(members) : incident.startedAt),
    endedAt: endedAt === null ? null : toIso(endedAt),
    endedBy: isStaff ? incident.endedBy : null,
    lineCount: members.length,
    downCount: endedAt === null ? members.filter(isDown).length : null,
    owner: isStaff ? incident.owner : null,
    updates: updates.toReversed().map(({ at, by, client, ...update }) => ({
      ...update,
      at: toIso(at),
      by: isStaff ? by : null,
      clientName: client?.name ?? null,
    })),
    acceptsUpdates: endedAt === null || Date.now() - endedAt < CHANGEABLE_FOR,
  };
}

/** The open incident that a line's trouble is part of, with the last that its client was told. */
export async function findIncidentOfLine(line: Line, since: number, caller: Principal) {
  const records = await listCurrentIncidents();
  const found = findCovering(records, line.serviceLineNumber, since, visibleFrom(caller, line));
  if (!found) return null;
  const { incident } = found;
  return {
    incidentId: incident.incidentId,
    title: titleOf(incident, seesAllClients(caller)),
    update: updatesFor(incident, [line.clientId]).at(-1)?.text ?? null,
  };
}
