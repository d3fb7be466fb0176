import { randomUUID } from 'node:crypto';
import { addMaintenance } from '#shared/downtime/contracts';
import { endService, topUpLine } from '#shared/line-actions/contracts';
import { rebootRouter, rebootTerminal } from '#shared/telemetry/contracts';
import { removeTerminal } from '#shared/terminals/contracts';
import { MINUTE, toIso } from '#shared/time/durations';
import { setAlerts, silenceDevice, silenceLine } from '../../infra/simulator/conditions';
import { newTerminal } from '../../infra/simulator/demo/fleet';
import { PRODUCTS, setRecurringBlocks } from '../../infra/simulator/plans';
import { Random, seedOf } from '../../infra/simulator/random';
import { addresses, lines, terminals } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';

/** Verdicts are read at this minute. The portal acts at minutes 0, 20 and 39, and at the end. */
export const LAST_MINUTE = 40;
export const STOPS = [0, 20, 39, LAST_MINUTE];

const [BLOCK_PLAN] = PRODUCTS;
const SMALL_BLOCK = BLOCK_PLAN.blocks.find(({ gigabytes }) => gigabytes === 50);

/** A simulated line with 200 GB and no usage, whose story is told in minutes from the start. */
export class Site {
  /** What is done through the portal, by minute. */
  acts = [];

  constructor(portal, { name, latitude, longitude, routers = 1, dishes = 1, line = {} }) {
    const { store, accountNumber } = portal;
    const random = new Random(seedOf(name));
    const [model] = portal.lines;
    const serviceLineNumber = random.id('SL-9999999-99999-99');
    const addressReferenceId = random.id('xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx');
    const address = addresses(store).get(model.addressReferenceId);
    addresses(store).put(addressReferenceId, {
      ...address,
      addressReferenceId,
      latitude,
      longitude,
    });
    const own = { serviceLineNumber, addressReferenceId, nickname: name, ...line };
    const stored = lines(store).put(serviceLineNumber, { ...model, ...own });
    setRecurringBlocks(store, stored, 0, [{ productId: SMALL_BLOCK.productId, count: 4 }]);
    setUsage(store, serviceLineNumber, {});
    this.dishes = Array.from({ length: dishes }, () => {
      const dish = { ...newTerminal(random, routers), accountNumber, serviceLineNumber };
      return terminals(store).put(dish.userTerminalId, dish);
    });
    Object.assign(this, { portal, store, serviceLineNumber, latitude, longitude, name });
    this.start = portal.clock.now();
    this.terminalId = this.dishes[0]?.userTerminalId;
  }

  time = (minute) => (minute === undefined ? null : this.start + minute * MINUTE);
  routerId = (position) => this.dishes[0].routers[position].routerId;

  silent(from, to = undefined) {
    silenceLine(this.store, this.serviceLineNumber, this.time(from), this.time(to));
    return this;
  }

  deviceSilent(id, from) {
    silenceDevice(this.store, id, this.time(from));
    return this;
  }

  alerts(...names) {
    setAlerts(this.store, this.terminalId, names);
    return this;
  }

  used(priorityGB) {
    setUsage(this.store, this.serviceLineNumber, {
      [toIso(this.start).slice(0, 10)]: { priorityGB },
    });
    return this;
  }

  at(minute, act) {
    this.acts.push({ minute, act });
    return this;
  }

  calls(minute, operation, input = {}) {
    const { serviceLineNumber, terminalId } = this;
    return this.at(minute, () =>
      this.portal.admin(operation, { serviceLineNumber, terminalId, ...input }),
    );
  }

  /** Another line, so many kilometres to the north. */
  neighbour(km) {
    const latitude = this.latitude + km / 111.2;
    return new Site(this.portal, {
      name: `${this.name} +${km}`,
      latitude,
      longitude: this.longitude,
    });
  }

  /** Lines nearby: so many that stay up, and one that falls silent at each of `stopAt`. */
  among(up, stopAt = []) {
    for (let made = 0; made < up; made++) this.neighbour(5 + made);
    stopAt.forEach((minute, made) => this.neighbour(20 + made).silent(minute));
    return this;
  }
}

const THROTTLED = 'data_overage_rate_limited';
const FIVE_AT_ONCE = [17, 17, 17, 18, 18];
const OPTED_IN = { line: { optInProductId: 'demo-overage-opt-in' } };
const topUp = (site, minute) =>
  site.calls(minute, topUpLine, { count: 1, purchaseId: randomUUID() });

const planWork = (site, until) =>
  site.calls(0, addMaintenance, {
    requestId: randomUUID(),
    from: toIso(site.time(0)),
    to: toIso(site.time(until)),
    reason: 'New mast',
  });

const story = (name, kind, tell, options = {}) => ({ name, kind, tell, options });

/**
 * By kind: the story that must give it, with the fix that it must offer, and one that looks like
 * it and must give another.
 */
export const SCENARIOS = {
  cancelled: [
    'resume',
    story('service ended now', 'cancelled', (s) => s.calls(20, endService, { endNow: true })),
    story('service ends with the cycle', 'healthy', (s) =>
      s.calls(20, endService, { endNow: false }),
    ),
  ],
  no_dish: [
    'add_dish',
    story('its only dish was removed', 'no_dish', (s) => s.calls(20, removeTerminal)),
    story('one of two dishes was removed', 'healthy', (s) => s.calls(20, removeTerminal), {
      dishes: 2,
    }),
  ],
  never_seen: [
    'contact',
    story('silent since before the portal', 'never_seen', (s) => s.silent(-600).among(1)),
    story('silent since its first minutes', 'site_power', (s) => s.silent(2).among(1)),
  ],
  expected_downtime: [
    null,
    story('off in its maintenance window', 'expected_downtime', (s) =>
      planWork(s.silent(5).among(1), 60),
    ),
    story('still off after its maintenance window', 'site_power', (s) =>
      planWork(s.silent(5).among(1), 15),
    ),
  ],
  restarting: [
    null,
    story('rebooted a minute ago', 'restarting', (s) => s.calls(39, rebootTerminal)),
    story('rebooted when already silent', 'site_power', (s) =>
      s.silent(10).among(1).calls(39, rebootTerminal),
    ),
  ],
  not_back: [
    'contact',
    story('silent since our reboot', 'not_back', (s) =>
      s.silent(20.5).among(1).calls(20, rebootTerminal),
    ),
    story('back from our reboot, then silent', 'site_power', (s) =>
      s.silent(30).among(1).calls(20, rebootTerminal),
    ),
  ],
  incident: [
    'open_incident',
    story('stopped with five neighbours', 'incident', (s) => s.silent(17).among(1, FIVE_AT_ONCE)),
    story('was off long before five neighbours', 'not_known', (s) =>
      s.silent(1).among(0, FIVE_AT_ONCE),
    ),
  ],
  area_outage: [
    null,
    story('stopped with two neighbours', 'area_outage', (s) => s.silent(30).among(1, [29, 31])),
    story('two neighbours stopped much earlier', 'not_known', (s) => s.silent(30).among(0, [3, 4])),
  ],
  site_power: [
    'contact',
    story('stopped with its router, alone', 'site_power', (s) => s.silent(10).among(3)),
    story('the line that is up is 60 km off', 'not_known', (s) => s.silent(10).neighbour(60)),
  ],
  not_known: [
    'contact',
    story('stopped, and has no router', 'not_known', (s) => s.silent(12).among(1), { routers: 0 }),
    story(
      'stopped after a power alert',
      'site_power',
      (s) => s.silent(12).alerts('power_disconnect_detected'),
      { routers: 0 },
    ),
  ],
  account_disabled: [
    'check_account',
    story('account disabled', 'account_disabled', (s) => s.alerts('disabled_account_disabled')),
    story('cell disabled', 'disabled', (s) => s.alerts('disabled_cell_is_disabled')),
  ],
  wrong_place: [
    'move',
    story('far from its address and out of data', 'wrong_place', (s) =>
      s.alerts('disabled_data_usage_exceeded_quota', 'disabled_too_far_from_service_address'),
    ),
    story('cannot find its position', 'disabled', (s) => s.alerts('disabled_unknown_location')),
  ],
  wrong_plan: [
    'change_package',
    story('at sea', 'wrong_plan', (s) => s.alerts('disabled_no_service_in_ocean')),
    story('in a blocked country', 'disabled', (s) => s.alerts('disabled_blocked_country')),
  ],
  disabled: [
    'contact',
    story('software too old', 'disabled', (s) => s.alerts('disabled_unsupported_version')),
    story('software update waiting', 'healthy', (s) => s.alerts('software_update_reboot_pending')),
  ],
  out_of_data: [
    'top_up',
    story('throttled at 100%', 'out_of_data', (s) => s.used(200).alerts(THROTTLED)),
    story('at 100% and opted in', 'healthy', (s) => s.used(200), OPTED_IN),
  ],
  topped_up: [
    null,
    story('topped up a moment ago', 'topped_up', (s) => topUp(s.used(200).alerts(THROTTLED), 40)),
    story('topped up earlier, and throttled again', 'out_of_data', (s) =>
      topUp(s, 0).at(20, () => s.alerts(THROTTLED)),
    ),
  ],
  overheated: [
    'contact',
    story('shut down from heat', 'overheated', (s) => s.alerts('thermal_shutdown')),
    story('stopped at its quota', 'out_of_data', (s) =>
      s.alerts('disabled_data_usage_exceeded_quota'),
    ),
  ],
  obstructed: [
    'contact',
    story('often blocked', 'obstructed', (s) => s.alerts('high_time_obstruction')),
    story('often blocked, then silent', 'site_power', (s) =>
      s.alerts('high_time_obstruction').silent(14).among(1),
    ),
  ],
  dish_fault: [
    'replace_dish',
    story('motor stuck', 'dish_fault', (s) => s.alerts('unable_to_align', 'actuator_motor_stuck')),
    story('cannot align', 'mount', (s) => s.alerts('unable_to_align')),
  ],
  mount: [
    'contact',
    story('mast leaning', 'mount', (s) => s.alerts('mast_not_vertical')),
    story('mast straightened', 'healthy', (s) =>
      s.alerts('mast_not_vertical').at(20, () => s.alerts()),
    ),
  ],
  cable: [
    'contact',
    story('cable at 10 Mbps', 'cable', (s) => s.alerts('ethernet_slow_10mbps')),
    story('slowed by a hot power supply', 'overheated', (s) =>
      s.alerts('power_supply_thermal_throttling'),
    ),
  ],
  dish_down: [
    'contact',
    story('one of two dishes silent', 'dish_down', (s) => s.deviceSilent(s.terminalId, 16), {
      dishes: 2,
    }),
    story('both dishes silent', 'not_known', (s) => s.silent(16), { dishes: 2 }),
  ],
  router_down: [
    'reboot_router',
    story('mesh router silent', 'router_down', (s) => s.deviceSilent(s.routerId(1), 10), {
      routers: 2,
    }),
    story('router never used', 'healthy', (s) => s.deviceSilent(s.routerId(0), -600)),
  ],
  unstable: [
    'contact',
    story('three outages', 'unstable', (s) => s.silent(2, 9).silent(12, 19).silent(24, 31)),
    story('three blips of a minute', 'restarted', (s) =>
      s.silent(2, 3).silent(12, 13).silent(24, 25),
    ),
  ],
  restarted: [
    null,
    story('back from our reboot', 'restarted', (s) => s.calls(20, rebootTerminal)),
    story('only its router was rebooted', 'healthy', (s) =>
      s.calls(20, rebootRouter, { routerId: s.routerId(0) }),
    ),
  ],
  low_data: [
    'top_up',
    story('at 90%', 'low_data', (s) => s.used(180)),
    story('at 89%', 'healthy', (s) => s.used(178)),
  ],
  healthy: [
    'reboot_dish',
    story('nothing wrong', 'healthy', (s) => s.used(20)),
    story('throttled before the usage shows it', 'out_of_data', (s) =>
      s.used(24).alerts(THROTTLED),
    ),
  ],
};
