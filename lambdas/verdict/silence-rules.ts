import { formatSpan } from '#shared/outages/uptime-text';
import { describeAlert, stopsService } from '#shared/telemetry/alerts';
import { MINUTE } from '#shared/time/durations';
import type { LineVerdict } from '#shared/verdict/contracts';
import { findCause, verdictOfCause } from './alert-rules';
import type { Device, Evidence } from './evidence';
import { ago, lastHeard, linesNearby, linesUp, lowerFirst, reported, sent } from './phrases';
import { rebootsOf, rebootThatStopped } from './reboots';

const POWER_ALERT = 'power_disconnect_detected';
const TOGETHER = 2 * MINUTE;
const AREA_NEEDS = 2;

const CHECK_POWER =
  'Check that the site has power and the cable to the dish is plugged in. Then unplug the power supply for 30 seconds.';

/** `dish` is the last that was heard from. */
type SilenceRule = (evidence: Evidence, dish: Device) => LineVerdict | null;

/** When it stopped and was due back, and any reboot that was sent to it since. */
function silenceOf(evidence: Evidence, dish: Device): string[] {
  const { dueBackAt } = evidence;
  const silence = [lastHeard(evidence, dish)];
  if (dueBackAt)
    silence.push(`It went off as expected, and was due back ${ago(evidence, dueBackAt)}.`);
  const [reboot] = rebootsOf(evidence, dish);
  if (!reboot || reboot.at < (dish.lastSeenAt ?? 0)) return silence;
  const unheard = `${sent(evidence, 'A reboot', reboot)} A silent dish may not receive it.`;
  return [...silence, unheard];
}

const expectedDowntime: SilenceRule = (evidence, dish) => {
  if (!evidence.expectedDowntime) return null;
  const { reason, until } = evidence.expectedDowntime;
  const due = until ? [`It is due back in ${formatSpan(until - evidence.now)}.`] : [];
  return {
    kind: 'expected_downtime',
    tone: 'info',
    headline: `Off as expected: ${lowerFirst(reason)}`,
    evidence: [lastHeard(evidence, dish), ...due],
    advice: 'The site is expected to be off now. If it should be on, check its power.',
    fix: null,
  };
};

const neverSeen: SilenceRule = ({ isStaff }, dish) => {
  if (dish.lastSeenAt !== null) return null;
  const since = isStaff ? 'the portal began to watch it' : 'the line became yours';
  return {
    kind: 'never_seen',
    tone: 'bad',
    headline: 'Not known: the dish has not reported yet',
    evidence: [`There is no reading since ${since}. It may be unplugged, or not installed.`],
    advice: 'Set the dish up with a clear view of the sky, and plug it in.',
    fix: { action: 'contact' },
  };
};

const incident: SilenceRule = (evidence, dish) => {
  if (!evidence.incident) return null;
  const { incidentId, title, update } = evidence.incident;
  return {
    kind: 'incident',
    tone: 'bad',
    headline: `Down in a wider incident: ${title}`,
    evidence: [lastHeard(evidence, dish), ...(update ? [`Latest update: ${update}`] : [])],
    advice: 'Other sites are down too, and we know of it. Leave the dish powered.',
    fix: { action: 'open_incident', targetId: incidentId },
  };
};

const areaOutage: SilenceRule = (evidence, dish) => {
  const { up, stoppedToo } = evidence.neighbours;
  if (stoppedToo < AREA_NEEDS || stoppedToo < up) return null;
  return {
    kind: 'area_outage',
    tone: 'bad',
    headline: `Probably the area: ${linesNearby(evidence, stoppedToo)} stopped at the same time`,
    evidence: [...silenceOf(evidence, dish), `${linesUp(evidence)}.`],
    advice:
      'Sites nearby are down too, so it is probably the grid, the weather or Starlink. Leave the dish plugged in.',
    fix: null,
  };
};

const notBack: SilenceRule = (evidence, dish) => {
  const reboot = rebootThatStopped(evidence, dish);
  if (!reboot) return null;
  return {
    kind: 'not_back',
    tone: 'bad',
    headline: 'Down: the dish has not come back from a reboot',
    evidence: [sent(evidence, 'A reboot', reboot), lastHeard(evidence, dish)],
    advice: 'Unplug the power supply for 30 seconds, and give the dish 10 minutes to start.',
    fix: { action: 'contact' },
  };
};

const powerAlert: SilenceRule = (evidence, dish) => {
  if (!dish.alerts.includes(POWER_ALERT)) return null;
  return {
    kind: 'site_power',
    tone: 'bad',
    headline: 'Probably site power: the dish reported losing it, and stopped',
    evidence: [reported(dish, POWER_ALERT), ...silenceOf(evidence, dish)],
    advice: CHECK_POWER,
    fix: { action: 'contact' },
  };
};

/** A dish lives for months with a slow cable or a tree in view, so those do not explain silence. */
function canSilence(alert: string): boolean {
  return stopsService(alert) || /thermal|motor|align/.test(alert);
}

const lastAlert: SilenceRule = (evidence, dish) => {
  const finding = findCause([dish], canSilence);
  if (!finding) return null;
  const verdict = verdictOfCause(finding);
  return {
    ...verdict,
    tone: 'bad',
    headline: `Probably down because ${lowerFirst(describeAlert(finding.alert).title)}`,
    evidence: [...verdict.evidence, ...silenceOf(evidence, dish)],
  };
};

function routerStoppedWith({ routers }: Evidence, dish: Device): boolean {
  return routers.some(
    ({ lastSeenAt }) => lastSeenAt && Math.abs(lastSeenAt - (dish.lastSeenAt ?? 0)) <= TOGETHER,
  );
}

function lastAlerts(dish: Device): string[] {
  return dish.alerts.map((alert) => reported(dish, alert));
}

const sitePower: SilenceRule = (evidence, dish) => {
  const { up, stoppedToo } = evidence.neighbours;
  if (up <= stoppedToo || !routerStoppedWith(evidence, dish)) return null;
  if (dish.alerts.some(stopsService)) return null;
  return {
    kind: 'site_power',
    tone: 'bad',
    headline: `Probably site power: dish and router stopped together, and ${linesUp(evidence)}`,
    evidence: [
      ...silenceOf(evidence, dish),
      ...(dish.alerts.length > 0 ? lastAlerts(dish) : ['It gave no alert before it stopped.']),
    ],
    advice: CHECK_POWER,
    fix: { action: 'contact' },
  };
};

function notKnown(evidence: Evidence, dish: Device): LineVerdict {
  const { up, stoppedToo } = evidence.neighbours;
  const nearby =
    up + stoppedToo === 0
      ? 'There is no line nearby to compare it with.'
      : `${linesUp(evidence)}, and ${stoppedToo} stopped at the same time.`;
  const router = routerStoppedWith(evidence, dish)
    ? 'Dish and router stopped together.'
    : 'No router was reporting when it stopped.';
  return {
    kind: 'not_known',
    tone: 'bad',
    headline: 'Down, and the cause is not known',
    evidence: [...silenceOf(evidence, dish), ...lastAlerts(dish), router, nearby],
    advice: CHECK_POWER,
    fix: { action: 'contact' },
  };
}

const SILENCE_RULES = [
  expectedDowntime,
  neverSeen,
  incident,
  areaOutage,
  notBack,
  powerAlert,
  lastAlert,
  sitePower,
];

/** Why a line's dishes are all silent. */
export function explainSilence(evidence: Evidence): LineVerdict | null {
  const [dish] = evidence.dishes.toSorted((a, b) => (b.lastSeenAt ?? 0) - (a.lastSeenAt ?? 0));
  if (evidence.status !== 'offline' || !dish) return null;
  for (const rule of SILENCE_RULES) {
    const verdict = rule(evidence, dish);
    if (verdict) return verdict;
  }
  return notKnown(evidence, dish);
}
