import { describeAlert, stopsService } from '#shared/telemetry/alerts';
import { DAY, MINUTE } from '#shared/time/durations';
import type { LineVerdict } from '#shared/verdict/contracts';
import { findCause, reportingDishes, verdictOfCause } from './alert-rules';
import { lowData, outOfData, QUOTA_ALERT } from './data-rules';
import type { Evidence, Router, Rule } from './evidence';
import { ago, dataUsed, lastHeard, lowerFirst, reported, sent } from './phrases';
import { rebootThatStarted } from './reboots';

const UNSTABLE_FROM = 3;
const RECENT_START = 30 * MINUTE;

/** A router that has been silent for longer was probably put away for the customer's own. */
const ROUTER_MISSED_FOR = 7 * DAY;

const stopped: Rule = (evidence) => {
  if (evidence.status !== 'no_service') return null;
  const dishes = reportingDishes(evidence);
  // More data would not bring back a dish that is also stopped for another reason.
  const stopsOtherwise = (alert: string) => stopsService(alert) && alert !== QUOTA_ALERT;
  const finding = findCause(dishes, stopsOtherwise);
  const dish = finding?.dish ?? dishes.find(({ alerts }) => alerts.some(stopsOtherwise));
  const alert = finding?.alert ?? dish?.alerts.find(stopsOtherwise);
  if (!dish || !alert) return null;

  const { title, meaning } = describeAlert(alert);
  const outcome = { tone: 'bad', headline: `No service: ${lowerFirst(title)}` } as const;
  if (finding) return { ...verdictOfCause(finding), ...outcome };
  return {
    kind: 'disabled',
    ...outcome,
    evidence: [reported(dish, alert)],
    advice: meaning ?? 'Starlink has stopped the service. We have to ask them why.',
    fix: { action: 'contact' },
  };
};

const dishDown: Rule = (evidence) => {
  const dish = evidence.dishes.find(
    ({ status }) => status === 'offline' || status === 'no_service',
  );
  if (!dish) return null;
  const alerts = dish.alerts.map((alert) => reported(dish, alert));
  const working = evidence.dishes.some(({ status }) => status === 'online')
    ? 'Another dish'
    : 'A router';
  return {
    kind: 'dish_down',
    tone: 'warn',
    headline: `Partly down: ${lowerFirst(dish.name)} ${dish.status === 'offline' ? 'is silent' : 'has no service'}`,
    evidence: [lastHeard(evidence, dish), ...alerts, `${working} on the line is online.`],
    advice: 'Check the power and the cable of that dish.',
    fix: { action: 'contact' },
  };
};

function isMissed({ now, dishes }: Evidence, router: Router): boolean {
  const { status, lastSeenAt, isBypassed, dishId } = router;
  const isDishUp = dishes.some((dish) => dish.id === dishId && dish.status === 'online');
  const wasInUse = lastSeenAt !== null && now - lastSeenAt < ROUTER_MISSED_FOR && !isBypassed;
  return status === 'offline' && isDishUp && wasInUse;
}

const routerDown: Rule = (evidence) => {
  const missed = evidence.routers.filter((router) => isMissed(evidence, router));
  const router = missed.find(({ isMesh }) => !isMesh) ?? missed[0];
  if (!router) return null;
  return {
    kind: 'router_down',
    tone: router.isMesh ? 'warn' : 'bad',
    headline: `Probably no WiFi${router.isMesh ? ' in part of the site' : ''}: ${lowerFirst(router.name)} is silent`,
    evidence: [...missed.map((each) => lastHeard(evidence, each)), 'The dish is online.'],
    advice:
      "The satellite link works. Check the router's power and cable, and unplug it for 30 seconds.",
    fix: { action: 'reboot_router', targetId: router.id },
  };
};

const impaired: Rule = (evidence) => {
  const finding = findCause(reportingDishes(evidence));
  if (!finding) return null;
  const headline = `Working poorly: ${lowerFirst(describeAlert(finding.alert).title)}`;
  const verdict = verdictOfCause(finding);
  return {
    ...verdict,
    tone: 'warn',
    headline,
    evidence: [...verdict.evidence, ...outages(evidence)],
  };
};

function outages({ recentOutages: count }: Evidence): string[] {
  return count > 0 ? [`${count} outage${count === 1 ? '' : 's'} in the last 24 hours.`] : [];
}

const unstable: Rule = (evidence) => {
  const [dish] = reportingDishes(evidence);
  if (evidence.recentOutages < UNSTABLE_FROM || !dish) return null;
  const start = dish.bootedAt ? [`${dish.name} last started ${ago(evidence, dish.bootedAt)}.`] : [];
  return {
    kind: 'unstable',
    tone: 'warn',
    headline: 'Working now, but it keeps dropping',
    evidence: [...outages(evidence), ...start],
    advice: 'Check for a loose or damaged cable, and for power that comes and goes.',
    fix: { action: 'contact' },
  };
};

const restarted: Rule = (evidence) => {
  for (const dish of reportingDishes(evidence)) {
    if (dish.bootedAt === null || evidence.now - dish.bootedAt >= RECENT_START) continue;
    const reboot = rebootThatStarted(evidence, dish);
    const why = reboot
      ? sent(evidence, 'A reboot', reboot)
      : 'The portal sent no reboot. A power cut or a software update also restarts a dish.';
    return {
      kind: 'restarted',
      tone: 'info',
      headline: `Working again: ${lowerFirst(dish.name)} restarted ${ago(evidence, dish.bootedAt)}`,
      evidence: [why, ...outages(evidence)],
      advice: 'The line is back. A device that still has no internet should rejoin the WiFi.',
      fix: null,
    };
  }
  return null;
};

export function healthy(evidence: Evidence): LineVerdict {
  const dishes = reportingDishes(evidence);
  const alerts = dishes.flatMap((dish) => dish.alerts.map((alert) => reported(dish, alert)));
  const silent = evidence.routers.filter(({ status }) => status === 'offline');
  const [dish] = dishes;
  return {
    kind: 'healthy',
    tone: 'good',
    headline: 'Working: no fault found',
    evidence: [
      ...(alerts.length > 0 ? alerts : ['Starlink reports no alert.']),
      ...silent.map((router) => lastHeard(evidence, router)),
      ...outages(evidence),
      ...dataUsed(evidence.allowance),
    ],
    advice:
      'The line is up. If one device has trouble, reconnect it to the WiFi. If all do, a reboot may help.',
    fix: dish ? { action: 'reboot_dish', targetId: dish.id } : null,
  };
}

/** For a line that reports, the gravest first. */
export const SERVICE_RULES = [
  stopped,
  outOfData,
  routerDown,
  dishDown,
  impaired,
  unstable,
  restarted,
  lowData,
];
