import type { AttentionKind } from '#shared/attention/contracts';
import { describeAlert } from '#shared/telemetry/alerts';
import { DAY } from '#shared/time/durations';
import { cycleVisibleFrom, describeUse, forecastEnd, isDown, type LineFacts } from './line-facts';

const IDLE_AFTER = 7 * DAY;

const THROTTLING = [
  'data_overage_rate_limited',
  'thermal_throttling',
  'power_supply_thermal_throttling',
];

export interface Finding {
  kind: AttentionKind;
  detail: string;
  /** When this occurrence began. A note from before then was about an earlier one. */
  since: number | null;
  /** Orders the findings of one kind, highest first. */
  weight: number;
}

function alertFinding(kind: AttentionKind, alert: string | undefined): Finding | null {
  if (!alert) return null;
  const { title, meaning } = describeAlert(alert);
  return { kind, detail: `${title}. ${meaning ?? ''}`.trim(), since: null, weight: 0 };
}

/** The newest outage is first: a dish that has been off for weeks is seldom the emergency. */
function down({ line, verdict, outage }: LineFacts, from: number): Finding | null {
  if (!isDown(verdict) || line.terminals.length === 0) return null;
  const since = outage && Math.max(outage.start, from);
  const cause = outage && outage.start >= from ? outage.cause : null;
  const likely = cause ? ` Likely cause: ${describeAlert(cause).title}.` : '';
  const detail = verdict.reason ? `${verdict.reason}.` : `The dish is not reporting.${likely}`;
  return { kind: 'down', detail, since, weight: since ?? 0 };
}

function overage(facts: LineFacts, from: number, now: number): Finding | null {
  const cycle = cycleVisibleFrom(facts, from);
  if (!cycle?.usedPercent) return null;
  const runsOutAt = forecastEnd(cycle, now);
  if (!runsOutAt && cycle.usedPercent < 100) return null;
  const outlook = runsOutAt ? `Runs out on ${runsOutAt.slice(0, 10)}` : 'The allowance is gone';
  return {
    kind: 'overage',
    detail: `${describeUse(cycle)}. ${outlook}, and the cycle ends on ${cycle.endDate.slice(0, 10)}.`,
    since: Date.parse(cycle.startDate),
    weight: cycle.usedPercent,
  };
}

/** What is wrong with the service. `alerts` are those of the terminals that are online. */
export function serviceFindings(facts: LineFacts, alerts: string[], from: number, now: number) {
  const throttling = THROTTLING.find((alert) => alerts.includes(alert));
  const obstruction = alerts.find((alert) => alert === 'high_time_obstruction');
  const findings = [
    down(facts, from),
    alertFinding('throttled', throttling),
    throttling === 'data_overage_rate_limited' ? null : overage(facts, from, now),
    alertFinding('obstructed', obstruction),
  ];
  return findings.filter((finding) => finding !== null);
}

function hasNoTraffic({ line, cycle, outage }: LineFacts, now: number): boolean {
  if (outage && now - outage.start >= IDLE_AFTER) return true;
  if (cycle?.totalGb !== 0) return false;
  const opened = line.startDate ? Date.parse(line.startDate) : 0;
  return now - Math.max(Date.parse(cycle.startDate), opened) >= IDLE_AFTER;
}

/** One finding whatever the number of reasons, so that a line's cost is counted once. */
export function wasteFinding(facts: LineFacts, now: number): Finding | null {
  const { line } = facts;
  const reasons: [AttentionKind, string][] = [];
  if (line.terminals.length === 0) reasons.push(['no_terminal', 'no terminal']);
  else if (hasNoTraffic(facts, now)) reasons.push(['no_traffic', 'no traffic for a week or more']);
  if (line.clientId === null) reasons.push(['no_client', 'no client']);
  const [first] = reasons;
  if (!first) return null;
  const ending = line.endDate ? ` Service ends on ${line.endDate.slice(0, 10)}.` : '';
  const detail = `Billed with ${reasons.map(([, text]) => text).join(' and ')}.${ending}`;
  return { kind: first[0], detail, since: null, weight: 0 };
}
