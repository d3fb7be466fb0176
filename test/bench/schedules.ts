import * as z from 'zod';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { USAGE_JOB } from '#shared/usage/schedule';
import { invoicesOf } from '../../infra/simulator/billing/issued-invoices';
import { MONTH } from './assumptions';
import { sum, times } from './tally';

const UNITS = { minute: MINUTE, hour: HOUR, day: DAY };
const FLEET_SYNC = 'fleet-sync';
const INVOICE_SYNC = 'starlink-invoice-sync';
const ROLL_UP = 'telemetry-roll-up';
/** A large fleet skips syncs, to stay within a tenth of the default request budget. */
const SYNC_CALLS_PER_MINUTE = 20;
/** Schedules whose larger run comes more often than hourly. Notices then reread the fleet's usage. */
const LARGER_RUN_EVERY = { notices: 10 * MINUTE };

export function schedulesOf(portal) {
  const schema = z.object({ Description: z.string(), ScheduleExpression: z.string() });
  return portal.host.template
    .resources('AWS::Scheduler::Schedule', schema)
    .map(({ properties }) => {
      const [, count, unit] = /(\d+) (minute|hour|day)/.exec(properties.ScheduleExpression);
      return { name: properties.Description, every: count * UNITS[unit] };
    });
}

/** Starlink has its invoices ready, where the simulator would work them out while the portal waits. */
function issueStarlinkInvoices({ store, credentials, clock }) {
  for (const { accountNumber } of credentials) invoicesOf(store, accountNumber, clock.now());
}

/** One firing of each schedule but the collector's, those in `skipped` and any rarer, by name. */
export async function fireAll(portal, skipped, rarest = HOUR) {
  const tallies = {};
  for (const { name, every } of schedulesOf(portal)) {
    if (name === 'telemetry' || skipped.includes(name) || every > rarest) continue;
    if (name === INVOICE_SYNC) issueStarlinkInvoices(portal);
    tallies[name] = await portal.measure(() => portal.fire(name));
  }
  return tallies;
}

/** A firing that follows closely on another, while telemetry is current. */
export async function measurePlainFirings(portal) {
  await fireAll(portal, [FLEET_SYNC]);
  if (await portal.hasUnloggedEvents()) {
    throw new Error('Events are still waiting, and would be billed as work of every minute');
  }
  return fireAll(portal, [FLEET_SYNC]);
}

/** The first firing of an hour and of a day, which find work that others do not. It moves the clock. */
export async function measureDueFirings(portal) {
  // Late in the hour, so that a round is due however long the first sync took.
  portal.advance(floorTo(portal.clock.now(), HOUR) + 45 * MINUTE - portal.clock.now());
  const hourly = await fireAll(portal, [ROLL_UP, FLEET_SYNC]);
  if (!hourly[USAGE_JOB].starlinkCalls) throw new Error('No usage round was due');
  portal.advance(floorTo(portal.clock.now(), DAY) + DAY + 10 * MINUTE - portal.clock.now());
  const daily = await fireAll(portal, [ROLL_UP], Infinity);
  const notDue = await portal.measure(() => portal.fire(FLEET_SYNC));
  return { hourly, daily, sync: daily[FLEET_SYNC], usageRound: hourly[USAGE_JOB], notDue };
}

/** What each schedule but the collector's uses in a month. */
export function monthOfSchedules(portal, plain, { hourly, daily, sync, notDue }, rollUps) {
  const [hours, days] = [MONTH / HOUR, MONTH / DAY];
  const monthOf = ({ name, every }) => {
    const firings = MONTH / every;
    if (name === FLEET_SYNC) {
      const syncs = MONTH / Math.max(every, (sync.starlinkCalls / SYNC_CALLS_PER_MINUTE) * MINUTE);
      return sum(times(sync, syncs), times(notDue, firings - syncs), { syncs });
    }
    if (name === ROLL_UP) {
      const perLine = sum(times(rollUps.hour, hours), times(rollUps.day, days));
      // The sample's one hint a run does not grow with the fleet.
      const work = Object.entries(times(perLine, portal.size)).filter(
        ([counter]) => !/^(hints:|clientHints:|invocations:|firings)/.test(counter),
      );
      return sum(times(plain[name], firings), Object.fromEntries(work));
    }
    if (every > HOUR) return times(daily[name], firings);
    const firstOfDay = Math.min(firings, days);
    const larger = Math.min(firings, MONTH / (LARGER_RUN_EVERY[name] ?? HOUR));
    return sum(
      times(daily[name], firstOfDay),
      times(hourly[name], larger - firstOfDay),
      times(plain[name], firings - larger),
    );
  };
  const others = schedulesOf(portal).filter(({ name }) => name !== 'telemetry');
  return Object.fromEntries(others.map((schedule) => [schedule.name, monthOf(schedule)]));
}
