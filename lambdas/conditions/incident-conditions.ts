import { sortBy } from '#shared/api/lists';
import { formatSpan, formatUtc } from '#shared/outages/uptime-text';
import { HOUR, toIso } from '#shared/time/durations';
import {
  listCurrentIncidents,
  type Incident,
  type IncidentRecord,
} from '../incidents/incident-store';
import { isStillDown, updatesFor } from '../incidents/membership';
import { firstFailure } from '../incidents/views';
import { titleOf } from '../incidents/wording';
import { groupBy } from '../platform/chunks';
import {
  defineCondition,
  type About,
  type Occurrence,
  type Standing,
  type View,
} from './condition';
import { readIncidentFacts, type IncidentFacts } from './incident-facts';
import { visibleFromIn, type LineFacts } from './line-facts';

const NAMED_LINES = 5;
const UPDATE_IS_NEWS_FOR = 6 * HOUR;

interface Member {
  facts: LineFacts;
  failedAt: number;
}

/** An incident as staff know it, or one client's part of it. */
interface Share {
  incident: Incident;
  about: About;
  members: Member[];
  down: LineFacts[];
}

/** By client, or under null for staff. */
type Shares = Map<string | null, Share>;

function divide(record: IncidentRecord, fleet: IncidentFacts, view: View): Shares {
  const { incident } = record;
  const visible = [...record.members].flatMap(([serviceLineNumber, failedAt]) => {
    const facts = fleet.ofLine(serviceLineNumber);
    return facts && failedAt >= visibleFromIn(view, facts.line) ? { facts, failedAt } : [];
  });
  const name = titleOf(incident, view !== 'client');
  const subject = { type: 'incident', id: incident.incidentId, name } as const;
  const shareOf = (clientId: string | null, members: Member[]): [string | null, Share] => {
    const lines = members.map(({ facts }) => facts);
    const down = members
      .filter(({ facts, failedAt }) => isStillDown(facts, failedAt, fleet.now))
      .map(({ facts }) => facts);
    const lineNumbers = lines.map(({ line }) => line.serviceLineNumber);
    const about = { subject, clientId, serviceLineNumber: null, lineNumbers };
    return [clientId, { incident, about, members, down }];
  };
  if (view !== 'client') return new Map([shareOf(null, visible)]);
  const byClient = groupBy(visible, ({ facts }) => facts.line.clientId);
  byClient.delete(null);
  return new Map([...byClient].map(([clientId, own]) => shareOf(clientId, own)));
}

const divided = new WeakMap<IncidentFacts, Map<string, Shares>>();

/** Every recipient asks for its own, so an incident is divided once for each view. */
function sharesOf(record: IncidentRecord, facts: IncidentFacts, view: View): Shares {
  const kept = divided.get(facts) ?? new Map<string, Shares>();
  const key = `${view} ${record.incident.incidentId}`;
  const shares = kept.get(key) ?? divide(record, facts, view);
  divided.set(facts, kept.set(key, shares));
  return shares;
}

const count = (number: number) => number.toLocaleString('en-US');

function detailsOf({ incident: { incidentId, startedAt }, members }: Share) {
  const since = toIso(members.length > 0 ? firstFailure(members) : startedAt);
  return { incidentId, since, lineCount: members.length };
}

function describeDown({ about, members, down }: Share): string {
  const verb = down.length === 1 ? 'is' : 'are';
  if (about.clientId === null) {
    const { size } = new Set(members.flatMap(({ facts }) => facts.line.clientId ?? []));
    const clients = `${count(size)} ${size === 1 ? 'client is' : 'clients are'} affected`;
    return `${count(down.length)} of the ${count(members.length)} lines that failed together ${verb} down. ${clients}.`;
  }
  const allNames = down.map((facts) => facts.about.subject.name);
  const names = sortBy(allNames, (name) => name).slice(0, NAMED_LINES);
  const more = down.length > NAMED_LINES ? ` and ${count(down.length - NAMED_LINES)} more` : '';
  return `${count(down.length)} of your lines ${verb} down in a wider outage: ${names.join(', ')}${more}.`;
}

function occurrenceOf(share: Share, now: number): Occurrence | null {
  const { incident, about, down } = share;
  const { clientId } = about;
  if (clientId !== null && down.length === 0) return null;
  const details = detailsOf(share);
  const since = Date.parse(details.since);
  const state = describeDown(share);
  const update = (clientId === null ? incident.updates : updatesFor(incident, [clientId])).at(-1);
  const text = `${state} It began at ${formatUtc(details.since)}.`;
  const hasNews = down.some(({ fault }) => fault && !fault.isQuiet);
  return {
    about,
    rowKey: clientId === null ? undefined : `${incident.incidentId}.${clientId}`,
    detail: update ? `${state} Latest update: ${update.text}` : state,
    since,
    weight: down.length,
    owner: clientId === null ? incident.owner : null,
    news: hasNews ? { text, details, downForMs: now - since } : null,
  };
}

/** For a client it is over once its own lines are back, whatever becomes of the others. */
function standingOf(share: Share): Standing {
  const { incident, about, members } = share;
  const isBack = members.every(({ facts }) => facts.verdict.status === 'online');
  if (about.clientId === null || !isBack) {
    return { about, isOver: incident.endedAt !== null, visibleFrom: 0 };
  }
  const lines = members.length === 1 ? 'line is' : `${count(members.length)} lines are`;
  const text = `Your ${lines} back online, after the outage that began at ${formatUtc(detailsOf(share).since)}.`;
  return { about, isOver: true, visibleFrom: 0, text };
}

function endText(since: string, until: string | undefined): string {
  const lasted = until ? `, after ${formatSpan(Date.parse(until) - Date.parse(since))}` : '';
  return `The incident that began at ${formatUtc(since)} is over${lasted}. Any line that is still down is reported by itself.`;
}

async function findEnds(): Promise<Map<string, number>> {
  const incidents = (await listCurrentIncidents()).map((record) => record.incident);
  return new Map(
    incidents.flatMap(({ incidentId, endedAt }) => (endedAt ? [[incidentId, endedAt]] : [])),
  );
}

export const incident = defineCondition({
  kind: 'incident',
  isForClients: true,
  row: {
    label: 'Incident',
    severity: 'bad',
    action: ({ about }) => ({ label: 'Open Incident', to: `/incidents/${about.subject.id}` }),
  },
  notice: { kind: 'incident', choice: 'offline', noun: 'incident', state: 'ongoing' },
  read: readIncidentFacts,
  find: (facts, view) =>
    facts.records
      .filter((record) => record.incident.endedAt === null)
      .flatMap((record) => [...sharesOf(record, facts, view).values()])
      .flatMap((share) => occurrenceOf(share, facts.now) ?? []),
  ending: {
    kind: 'incident_ended',
    choice: 'recovered',
    noun: 'incident',
    state: 'over',
    text: endText,
    findEnds,
    standingOf: (facts, incidentId, view, clientId) => {
      const record = facts.records.find((each) => each.incident.incidentId === incidentId);
      const share = record && sharesOf(record, facts, view).get(clientId ?? null);
      return share ? standingOf(share) : null;
    },
  },
});

function updatesOf(share: Share): Occurrence[] {
  const { about } = share;
  const details = detailsOf(share);
  return updatesFor(share.incident, [about.clientId]).map(({ updateId, at, text }) => {
    const once = { key: `${details.incidentId} ${updateId}`, keepUntil: at + UPDATE_IS_NEWS_FOR };
    return { about, detail: text, since: at, news: { text, details, once } };
  });
}

/** Staff write the updates, so only customers are sent them. */
export const incidentUpdate = defineCondition({
  kind: 'incident_update',
  isForClients: true,
  notice: { kind: 'incident_update', choice: 'offline', noun: 'incident', state: 'updated' },
  read: readIncidentFacts,
  find: (facts, view) => {
    if (view !== 'client') return [];
    const hasNews = ({ incident: { updates } }: IncidentRecord) =>
      updates.some(({ at }) => facts.now - at < UPDATE_IS_NEWS_FOR);
    return facts.records
      .filter(hasNews)
      .flatMap((record) => [...sharesOf(record, facts, view).values()])
      .flatMap(updatesOf);
  },
});
