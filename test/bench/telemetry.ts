import { getTelemetryChart } from '#shared/telemetry/contracts';
import { floorTo } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';
import { importedReading } from '../../infra/demo/telemetry-steps';
import { itemBytes, readUnits, writeUnits } from '../../infra/local/dynamodb/capacity';
import { functions } from '../../infra/local/functions';
import { setAlerts, terminalsOf } from '../../infra/simulator/conditions';
import { terminals } from '../../infra/simulator/records';
import { dishRowAt, PERIOD_MS } from '../../infra/simulator/telemetry/readings';
import { cursors, tickAt } from '../../infra/simulator/telemetry/stream';
import { ASSUMED } from './assumptions';
import { STREAM } from './metered-portal';
import { sum, timed, times, totalOf } from './tally';

export const READS_PER_MINUTE = MINUTE / PERIOD_MS;
/** An obstructed dish, whose readings pack worst. */
const CHARTED_LINE = 9;

export function chartedDish(portal) {
  const { serviceLineNumber } = portal.lines[CHARTED_LINE];
  const [terminal] = terminalsOf(portal.store, serviceLineNumber);
  return { serviceLineNumber, terminalId: terminal.userTerminalId, terminal };
}

/** Keeps lines dropping out and returning. A disabled dish counts at once, unlike a silent one. */
export function startOutages(portal) {
  const dishes = terminals(portal.store)
    .all()
    .map((each) => each.userTerminalId)
    .reverse();
  const perRead = (portal.size * ASSUMED.outagesPerLinePerDay * PERIOD_MS) / DAY;
  const begunBy = (read) => Math.max(0, Math.floor(read * perRead));
  let read = 0;
  portal.simulator.on('call', ({ path }) => {
    if (path !== STREAM) return;
    const change = (at, alerts) => {
      for (const id of dishes.slice(begunBy(at - 1), begunBy(at)))
        setAlerts(portal.store, id, alerts);
    };
    change(++read, ['disabled_too_far_from_service_address']);
    change(read - 3, []);
  });
}

/** Puts the clock at the start of the first period that has not been read. */
export function alignWithStream(portal) {
  const { tick } = cursors(portal.store).get(portal.credential.clientId);
  portal.advance(tick * PERIOD_MS - portal.clock.now());
}

/** Calls `listen` when the collector writes the status item with this sort key. Returns a stop. */
export function onStatusWrite(portal, sk, listen) {
  const interceptor = async (call, proceed) => {
    const result = await proceed();
    if (call.input.Item?.sk.S === sk && call.input.Item.pk.S.startsWith('STATUS#')) listen();
    return result;
  };
  portal.host.interceptors.add(interceptor);
  return () => portal.host.interceptors.delete(interceptor);
}

function collectMinute(portal) {
  alignWithStream(portal);
  return portal.fire('telemetry');
}

/** A minute's whole run of the collector, less the time that the simulator took to make its rows. */
async function timeIngest(portal) {
  let askedAt, reply, ms;
  let waitedMs = 0;
  const onCall = (call) => {
    if (call.path !== STREAM) return;
    // The simulator turns its reply into text just after it emits the call.
    queueMicrotask(() => (waitedMs += performance.now() - askedAt));
    reply = call.reply.body;
  };
  const stop = onStatusWrite(portal, 'READING', () => (askedAt = performance.now()));
  portal.simulator.on('call', onCall);
  alignWithStream(portal);
  const { rows } = await portal.tally(async () => {
    ms = await timed(() => functions.of(portal.host).invoke('collector', {}));
  });
  portal.simulator.off('call', onCall);
  stop();
  await portal.finishJobs();
  return { rowsPerSecond: (1000 * rows) / (ms - waitedMs), reply };
}

/** What the collector uses in a minute, over all accounts. */
export async function measureCollecting(portal) {
  // A backlog comes in full batches, which is when the collector needs most memory. This one also
  // takes it past its first five minutes, in which it writes every address and silent line.
  portal.advance(6 * MINUTE);
  await portal.fire('telemetry');
  const minutes = [];
  for (let minute = 0; minute < 2; minute++)
    minutes.push(await portal.measure(() => collectMinute(portal)));
  const both = sum(...minutes);
  return times(both, (portal.accounts * READS_PER_MINUTE) / both.reads);
}

export async function measureCollector(portal) {
  const perMinute = await measureCollecting(portal);
  const timings = [await timeIngest(portal), await timeIngest(portal), await timeIngest(portal)];
  const [, ingest] = timings.sort((a, b) => a.rowsPerSecond - b.rowsPerSecond);

  const blocks = await portal.itemsOf('Telemetry', `BLOCK#${portal.accountNumber}#0`);
  return { ...ingest, perMinute, blockBytes: itemBytes(blocks.at(-1)) };
}

/** Gives one dish 30 days of readings. Resolves to its roll-ups of a level. */
async function importHistory(portal) {
  const { terminal, ...dish } = chartedDish(portal);
  const newest = tickAt(portal.clock.now());
  const readings = Array.from({ length: (30 * DAY) / PERIOD_MS }, (_, ago) =>
    importedReading(dishRowAt(portal.store, terminal, newest - ago)),
  );
  await functions.of(portal.host).invoke('telemetry-import', { ...dish, readings });
  const stored = await portal.itemsOf('Main', `LINE#${dish.serviceLineNumber}`);
  const index = stored.find(({ sk }) => sk.S === 'LINE').index.N;
  const rollUps = await portal.itemsOf('Telemetry', `ROLLUP#${portal.accountNumber}#${index}`);
  return (level) => rollUps.filter(({ sk }) => sk.S.startsWith(level));
}

/**
 * What a line's roll-ups take an hour and a day. A whole hour is collected and rolled up, which
 * would take too long on a large fleet. The daily summary is counted from the sizes of its items.
 */
export async function measureRollUps(portal) {
  const itemsOf = await importHistory(portal);
  // What was read while the business was built lies in earlier hours, and must not count.
  await portal.fire('telemetry-roll-up');
  const hourEnd = floorTo(portal.clock.now(), HOUR) + HOUR;
  while (portal.clock.now() < hourEnd + 5 * MINUTE) await collectMinute(portal);
  const rollUp = () => portal.measure(() => portal.fire('telemetry-roll-up'));
  const [busy, idle] = [await rollUp(), await rollUp()];
  const hour = times(sum(busy, times(idle, -1)), 1 / portal.size);

  const [summary, hours] = [itemsOf('day')[10], itemsOf('hour').slice(24, 48)];
  const day = {
    'readUnits:ROLLUP': readUnits(hours, true),
    'writeUnits:ROLLUP': writeUnits(undefined, summary),
    'awsCalls:jobs': 1 + 1 / 25,
    // A summary merges fewer values than an hour's roll-up, so this is an upper bound.
    'cpuMs:jobs': hour['cpuMs:jobs'],
  };
  return { hour, day, hourBytes: itemBytes(hours[0]), dayBytes: itemBytes(summary) };
}

/** At the dearest moment: just before a roll-up, with 69 minutes still in blocks. */
export async function measureCharts(portal) {
  await importHistory(portal);
  const { serviceLineNumber, terminalId } = chartedDish(portal);
  const hour = floorTo(portal.clock.now(), HOUR);
  const end = hour + 69 * MINUTE;
  const blocks = await portal.itemsOf('Telemetry', `BLOCK#${portal.accountNumber}#0`);
  const [first, last] = [blocks.find(({ sk }) => parseInt(sk.S) >= hour), blocks.at(-1)];
  for (let at = hour; at < end; at += PERIOD_MS) {
    if (at >= parseInt(first.sk.S) && at <= parseInt(last.sk.S)) continue;
    const Item = { ...last, sk: { S: `${at}#copied#0` } };
    await portal.database.run('PutItem', { TableName: portal.table('Telemetry'), Item });
  }
  portal.advance(end - portal.clock.now());
  const units = {};
  for (const range of ['15m', '12h', '30d']) {
    const read = () => portal.admin(getTelemetryChart, { serviceLineNumber, terminalId, range });
    units[range] = totalOf(await portal.measure(read), 'readUnits');
  }
  return units;
}
