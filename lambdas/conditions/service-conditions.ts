import { describeAlert } from '#shared/telemetry/alerts';
import { toIso } from '#shared/time/durations';
import { defineCondition, type Occurrence, type View } from './condition';
import { onEachLine, openLine } from './line-condition';
import { isDown, readFleetFacts, visibleFromIn, type LineFacts } from './line-facts';

export const OUT_OF_DATA = 'data_overage_rate_limited';
const THROTTLING = [OUT_OF_DATA, 'thermal_throttling', 'power_supply_thermal_throttling'];

const utc = (time: string) => `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;

function outageOf(facts: LineFacts, view: View): Occurrence | null {
  const { line, about, verdict, outage, readThrough } = facts;
  if (!isDown(verdict) || line.terminals.length === 0) return null;
  const from = visibleFromIn(view, line);
  const cause = (outage && outage.start >= from && outage.cause) || undefined;
  const likely = cause ? ` Likely cause: ${describeAlert(cause).title}.` : '';
  const detail = verdict.reason ? `${verdict.reason}.` : `The dish is not reporting.${likely}`;
  if (!outage || readThrough === null) return { about, detail, since: null, news: null };

  const start = Math.max(outage.start, from);
  const since = toIso(start);
  const state = verdict.status === 'no_service' ? 'No service' : 'Offline';
  const text = `${state} since ${utc(since)}.${likely}`;
  const news = { text, details: { since, cause }, downForMs: readThrough - start };
  // The newest is first: a dish that has been off for weeks is seldom the emergency.
  return { about, detail, since: start, weight: start, news };
}

export const down = defineCondition({
  kind: 'down',
  isForClients: true,
  row: { label: 'Down', severity: 'bad', action: openLine('Diagnose') },
  notice: { kind: 'offline', choice: 'offline', noun: 'line', state: 'down' },
  read: readFleetFacts,
  find: onEachLine(outageOf),
  ending: {
    kind: 'recovered',
    choice: 'recovered',
    noun: 'line',
    state: 'back online',
    text: (since) => `Back online. It had been down since ${utc(since)}.`,
    standingOf: (fleet, serviceLineNumber, view) => {
      const facts = fleet.ofLine(serviceLineNumber);
      if (!facts) return null;
      const { line, about, verdict } = facts;
      return { about, isOver: verdict.status === 'online', visibleFrom: visibleFromIn(view, line) };
    },
  },
});

function firstAlertOf(wanted: string[]) {
  return onEachLine(({ about, alerts }) => {
    const alert = wanted.find((each) => alerts.includes(each));
    if (!alert) return null;
    const { title, meaning } = describeAlert(alert);
    return { about, detail: `${title}. ${meaning ?? ''}`.trim(), since: null };
  });
}

export const throttled = defineCondition({
  kind: 'throttled',
  isForClients: true,
  row: { label: 'Throttled', severity: 'warn', action: openLine('Review Line') },
  read: readFleetFacts,
  find: firstAlertOf(THROTTLING),
});

export const obstructed = defineCondition({
  kind: 'obstructed',
  isForClients: true,
  row: { label: 'Obstructed', severity: 'warn', action: openLine('See Obstruction') },
  read: readFleetFacts,
  find: firstAlertOf(['high_time_obstruction']),
});
