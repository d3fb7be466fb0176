import { formatSpan, formatUtc } from '#shared/outages/uptime-text';
import { describeAlert, OBSTRUCTION, THROTTLING } from '#shared/telemetry/alerts';
import { toIso } from '#shared/time/durations';
import { findRecoveries } from '../outages/recoveries';
import { defineCondition, type Occurrence, type View } from './condition';
import { readIncidentFacts, type IncidentFacts } from './incident-facts';
import { openLine } from './line-condition';
import {
  isDown,
  readFleetFacts,
  visibleFromIn,
  type FleetFacts,
  type LineFacts,
} from './line-facts';

function outageOf(facts: LineFacts, view: View, incidentId?: string): Occurrence | null {
  const { line, about, verdict, outage, fault, readThrough } = facts;
  if (line.terminals.length === 0 || line.suspension || facts.isOffAsExpected) return null;
  const from = visibleFromIn(view, line);
  const isExplained = outage && outage.start >= from && !fault?.isOverdue;
  const cause = (isExplained && outage.cause) || undefined;
  const likely = cause ? ` Likely cause: ${describeAlert(cause).title}.` : '';
  const late = fault?.isOverdue && fault.since >= from ? ' It did not come back when due.' : '';
  const reason = verdict.reason ?? 'The dish is not reporting';
  const detail = `${reason}.${verdict.status === 'offline' ? likely : ''}${late}`;
  if (!fault) return { about, detail, since: null, news: null };

  const start = Math.max(fault.since, from);
  const since = toIso(start);
  const state = verdict.status === 'no_service' ? 'No service' : 'Offline';
  const text = `${state} since ${formatUtc(since)}.${likely}${late}`;
  const news =
    readThrough === null || fault.isQuiet
      ? null
      : { text, details: { since, cause, incidentId }, downForMs: readThrough - start };
  // The newest is first: a dish that has been off for weeks is seldom the emergency.
  return { about, detail, since: start, weight: start, news, isInIncident: Boolean(incidentId) };
}

function findOutages({ lines, incidentIdOf }: IncidentFacts, view: View): Occurrence[] {
  return lines
    .filter(({ verdict }) => isDown(verdict))
    .flatMap((facts) => outageOf(facts, view, incidentIdOf(facts, view)) ?? []);
}

function recoveryText(since: string, until: string | undefined): string {
  if (!until) return `Back online. It had been down since ${formatUtc(since)}.`;
  const duration = formatSpan(Date.parse(until) - Date.parse(since));
  return `Back online at ${formatUtc(until)}, after ${duration}. It had been down since ${formatUtc(since)}.`;
}

export const down = defineCondition({
  kind: 'down',
  isForClients: true,
  row: { label: 'Down', severity: 'bad', action: openLine('Diagnose') },
  notice: { kind: 'offline', choice: 'offline', noun: 'line', state: 'down' },
  read: readIncidentFacts,
  find: findOutages,
  ending: {
    kind: 'recovered',
    choice: 'recovered',
    noun: 'line',
    state: 'back online',
    text: recoveryText,
    findEnds: findRecoveries,
    standingOf: (fleet, serviceLineNumber, view) => {
      const facts = fleet.ofLine(serviceLineNumber);
      if (!facts) return null;
      const { line, about, verdict } = facts;
      return { about, isOver: verdict.status === 'online', visibleFrom: visibleFromIn(view, line) };
    },
  },
});

/** Each alert has a row of its own, so that snoozing one cause hides no other. */
function rowForEachAlert(wanted: string[]) {
  const rowsOf = ({ about, alerts }: LineFacts) =>
    wanted
      .filter((alert) => alerts.includes(alert))
      .map((alert): Occurrence => {
        const { title, meaning } = describeAlert(alert);
        // Stored notes name the first alert's row by its line alone.
        const rowKey = alert === wanted[0] ? undefined : `${about.subject.id}.${alert}`;
        return { about, rowKey, detail: `${title}. ${meaning ?? ''}`.trim(), since: null };
      });
  return ({ lines }: FleetFacts) => lines.filter(({ alerts }) => alerts.length > 0).flatMap(rowsOf);
}

export const throttled = defineCondition({
  kind: 'throttled',
  isForClients: true,
  row: { label: 'Throttled', severity: 'warn', action: openLine('Review Line') },
  read: readFleetFacts,
  find: rowForEachAlert(THROTTLING),
});

export const obstructed = defineCondition({
  kind: 'obstructed',
  isForClients: true,
  row: { label: 'Obstructed', severity: 'warn', action: openLine('See Obstruction') },
  read: readFleetFacts,
  find: rowForEachAlert([OBSTRUCTION]),
});
