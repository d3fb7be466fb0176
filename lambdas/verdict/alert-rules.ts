import { describeAlert } from '#shared/telemetry/alerts';
import type { Fix, LineVerdict, VerdictKind } from '#shared/verdict/contracts';
import type { Device, Evidence } from './evidence';
import { raised } from './phrases';

interface Cause {
  kind: VerdictKind;
  alerts: string[];
  action: Fix['action'];
  /** By default, what the alert itself means. */
  advice?: string;
}

/** What Starlink's alerts point to, the gravest first. Those about data have rules of their own. */
const CAUSES: Cause[] = [
  {
    kind: 'account_disabled',
    alerts: ['disabled_account_disabled', 'disabled_no_active_account'],
    action: 'check_account',
    advice: 'Nothing is wrong at the site. We have to resolve this with Starlink.',
  },
  {
    kind: 'wrong_place',
    alerts: ['disabled_too_far_from_service_address'],
    action: 'move',
    advice: 'Take the dish back, or give us its new address so that we can move the service.',
  },
  {
    kind: 'wrong_plan',
    alerts: [
      'moving_while_not_mobile',
      'disabled_moving_too_fast',
      'disabled_no_service_in_ocean',
      'disabled_roam_restricted',
    ],
    action: 'change_package',
  },
  {
    kind: 'overheated',
    alerts: ['thermal_shutdown', 'thermal_throttling', 'power_supply_thermal_throttling'],
    action: 'contact',
    advice: 'Give the power supply shade and air. Service recovers as the equipment cools.',
  },
  {
    kind: 'dish_fault',
    alerts: ['actuator_motor_stuck'],
    action: 'replace_dish',
    advice: 'Check that nothing stops the dish from moving. If nothing does, it needs replacing.',
  },
  { kind: 'mount', alerts: ['unable_to_align', 'mast_not_vertical'], action: 'contact' },
  { kind: 'obstructed', alerts: ['high_time_obstruction'], action: 'contact' },
  { kind: 'cable', alerts: ['ethernet_slow_10mbps', 'ethernet_slow_100mbps'], action: 'contact' },
];

interface Finding {
  cause: Cause;
  dish: Device;
  alert: string;
}

/** The gravest alert of these dishes that names a cause, among those that are `wanted`. */
export function findCause(
  dishes: Device[],
  wanted: (alert: string) => boolean = () => true,
): Finding | null {
  const findings = CAUSES.flatMap((cause) =>
    cause.alerts.filter(wanted).flatMap((alert) => {
      const dish = dishes.find(({ alerts }) => alerts.includes(alert));
      return dish ? [{ cause, dish, alert }] : [];
    }),
  );
  return findings[0] ?? null;
}

/** All of a verdict that follows from the alert alone. */
export function verdictOfCause({
  cause,
  dish,
  alert,
}: Finding): Omit<LineVerdict, 'tone' | 'headline'> {
  return {
    kind: cause.kind,
    evidence: [raised(dish, alert)],
    advice: cause.advice ?? describeAlert(alert).meaning ?? '',
    fix: { action: cause.action, targetId: dish.id },
  };
}

export function reportingDishes({ dishes }: Evidence): Device[] {
  return dishes.filter(({ status }) => status === 'online' || status === 'no_service');
}
