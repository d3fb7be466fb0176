import { randomUUID } from 'node:crypto';
import type { AuditVerb } from '#shared/audit/actions';
import { HOUR, MINUTE, toIso } from '#shared/time/durations';
import { auditWrite, systemActor } from '../audit/audit-log';
import type { Line } from '../lines/line';
import { announce } from '../platform/events';
import { pinOf } from './areas';
import { groupFailures, type Failure, type Group } from './clustering';
import {
  archiveIncident,
  CHANGEABLE_FOR,
  changeIncident,
  insertIncident,
  listCurrentIncidents,
  withLines,
  type Incident,
  type IncidentRecord,
} from './incident-store';
import { covers, isStillDown, type LineState } from './membership';
import { placeOf } from './wording';

/** Older failures have been reported one by one, and are left that way. */
const RECENT = 6 * HOUR;

/** A few lines never return by themselves, and must not keep an incident open. */
const MOSTLY_BACK = 0.9;
const WAIT_FOR_THE_REST = 15 * MINUTE;

/** A line of which service is expected. */
export interface WatchedLine extends LineState {
  line: Line;
  /** The portal saw it fail. Lines that it found silent all seem to have failed at that moment. */
  wasSeenFailing: boolean;
  /** Its status is not known, which is no sign of being back. */
  isUnknown: boolean;
}
type Watched = Map<string, WatchedLine>;

function audit(verb: AuditVerb<'incident'>, id: string) {
  const subject = { type: 'incident', id };
  return auditWrite({ actor: systemActor('Incident watch'), action: `incident.${verb}`, subject });
}

/** What is left over from an ended incident must not start another. */
function newFailures(watched: Watched, records: IncidentRecord[], now: number): Failure[] {
  return [...watched].flatMap(([serviceLineNumber, { line, outage, fault, wasSeenFailing }]) => {
    if (!outage || !fault || !wasSeenFailing) return [];
    if (fault.isQuiet || now - fault.since > RECENT) return [];
    const isTaken = records.some(
      (record) =>
        covers(record, serviceLineNumber, outage.start) &&
        fault.since <= (record.incident.endedAt ?? Infinity),
    );
    return isTaken ? [] : { serviceLineNumber, start: fault.since, pin: pinOf(line) };
  });
}

function groupOf({ incident, members }: IncidentRecord, watched: Watched): Group {
  const failures = [...members].map(([serviceLineNumber, start]) => {
    const line = watched.get(serviceLineNumber)?.line;
    return { serviceLineNumber, start, pin: line ? pinOf(line) : null };
  });
  return { ...incident, members: failures };
}

const entriesOf = (failures: Failure[]) =>
  failures.map(({ serviceLineNumber, start }): [string, number] => [serviceLineNumber, start]);

function open({ scope, startedAt, members }: Group, watched: Watched): Promise<void> {
  const incidentId = `${toIso(startedAt).slice(0, 10)}-${randomUUID().slice(0, 8)}`;
  const addresses = members.map(
    (each) => watched.get(each.serviceLineNumber)?.line.address ?? null,
  );
  const incident: Incident = {
    incidentId,
    version: 1,
    scope,
    place: placeOf(addresses),
    startedAt,
    mostlyBackAt: null,
    endedAt: null,
    endedBy: null,
    owner: null,
    updates: [],
    parts: 0,
  };
  const { row, writes } = withLines(incident, entriesOf(members));
  return insertIncident(row, [...writes, audit('opened', incidentId)]);
}

function progressOf(incident: Incident, { members }: Group, watched: Watched, now: number) {
  const missing = members.filter(({ serviceLineNumber, start }) => {
    const state = watched.get(serviceLineNumber);
    return state && (state.isUnknown || isStillDown(state, start, now));
  });
  const isMostlyBack = members.length - missing.length >= MOSTLY_BACK * members.length;
  const mostlyBackAt = isMostlyBack ? (incident.mostlyBackAt ?? now) : null;
  const isOver = missing.length === 0 || now - (mostlyBackAt ?? now) >= WAIT_FOR_THE_REST;
  return { mostlyBackAt, endedAt: isOver ? now : null };
}

/** Resolves to whether there was anything to store. */
async function follow(record: IncidentRecord, group: Group, watched: Watched, now: number) {
  const { incidentId, mostlyBackAt } = record.incident;
  const joined = group.members.slice(record.members.size);
  const progress = progressOf(record.incident, group, watched, now);
  const isSame = progress.mostlyBackAt === mostlyBackAt && progress.endedAt === null;
  if (joined.length === 0 && isSame) return false;
  await changeIncident(incidentId, (incident) => {
    // Someone has ended it meanwhile.
    if (incident.endedAt !== null) return null;
    const next = { ...incident, ...progress, scope: group.scope };
    const { row, writes } = withLines(next, entriesOf(joined));
    return { row, writes: row.endedAt === null ? writes : [...writes, audit('ended', incidentId)] };
  });
  return true;
}

/** Opens, extends and ends incidents. Needs the notices lease, so that none is opened twice. */
export async function trackIncidents(lines: WatchedLine[]): Promise<void> {
  const now = Date.now();
  const records = await listCurrentIncidents();
  const watched = new Map(lines.map((each) => [each.line.serviceLineNumber, each]));
  const ongoing = records.filter(({ incident }) => incident.endedAt === null);
  const groups = groupFailures(
    newFailures(watched, records, now),
    lines.map(({ line }) => ({ pin: pinOf(line) })),
    ongoing.map((record) => groupOf(record, watched)),
  );

  const changed: Group[] = [];
  for (const group of groups) {
    const record = ongoing.find(({ incident }) => incident.incidentId === group.incidentId);
    if (!record) await open(group, watched);
    if (!record || (await follow(record, group, watched, now))) changed.push(group);
  }
  const clientIds = changed
    .flatMap(({ members }) => members)
    .map(({ serviceLineNumber }) => watched.get(serviceLineNumber)?.line.clientId ?? null);
  if (changed.length > 0) await announce(['alerts'], { clientIds });
  for (const { incident } of records) {
    if (now - (incident.endedAt ?? now) >= CHANGEABLE_FOR) await archiveIncident(incident);
  }
}
