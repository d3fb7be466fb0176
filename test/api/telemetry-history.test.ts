import { describe, expect, it } from 'vitest';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { getLine } from '#shared/fleet/contracts';
import { getLatestTelemetry, getTelemetryChart } from '#shared/telemetry/contracts';
import { RANGES } from '#shared/telemetry/ranges';
import { DAY, HOUR, MINUTE, SECOND, toIso } from '#shared/time/durations';
import { telemetrySteps } from '../../infra/demo/telemetry-steps';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { functions } from '../../infra/local/functions';
import { silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { terminals } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';

const countOf = ({ points }) => points.reduce((sum, point) => sum + (point.signal?.count ?? 0), 0);

function useFleet() {
  const portal = usePortal({ lines: 6, now: '2027-03-10T20:20:00Z' });

  function dishOf(position) {
    const { serviceLineNumber } = portal.lines[position];
    const [{ userTerminalId }] = terminalsOf(portal.store, serviceLineNumber);
    return { serviceLineNumber, terminalId: userTerminalId };
  }

  const chartOf = (dish, range, call = portal.admin) => call(getTelemetryChart, { ...dish, range });

  function rowsSentBy({ terminalId }) {
    return portal.starlinkCalls
      .flatMap((call) => call.reply.body?.data?.values ?? [])
      .filter((row) => row[0] === 'u' && row.includes(`ut${terminalId}`));
  }

  async function passAndRollUp(ms) {
    await portal.passTime(ms);
    await portal.fire('telemetry-roll-up');
  }

  return { portal, dishOf, chartOf, rowsSentBy, passAndRollUp };
}

describe('within a day', () => {
  const { portal, dishOf, chartOf, rowsSentBy, passAndRollUp } = useFleet();

  it('ends a 12-hour chart now, with every row once, late ones and rolled-up ones too', async () => {
    // Each read brings rows that are up to two hours late, and one crosses midnight.
    for (let reads = 0; reads < 3; reads++) await passAndRollUp(2 * HOUR);
    const dish = dishOf(0);
    const chart = await chartOf(dish, '12h');
    expect(chart.points.at(-1).at).toBeGreaterThan(portal.clock.now() - 6 * MINUTE);
    expect(countOf(chart)).toBe(rowsSentBy(dish).length);
    expect(countOf(await chartOf(dish, '30d'))).toBe(rowsSentBy(dish).length);
  });

  it('sends an open chart only what is new', async () => {
    await portal.passTime(MINUTE);
    portal.clock.advance(MINUTE);
    const input = { ...dishOf(0), range: '1h' };
    const since = (await portal.admin(getTelemetryChart, input)).to;
    expect((await portal.admin(getTelemetryChart, { ...input, since })).points).toEqual([]);
    await portal.passTime(0);
    const { points } = await portal.admin(getTelemetryChart, { ...input, since });
    expect(points.length).toBeOneOf([2, 3, 4]);
  });

  it('gives a burst on day 3 the same size and peak at 7, 14 and 30 days', async () => {
    const dish = dishOf(3);
    const start = Date.parse('2027-03-08T09:00:00Z');
    const readings = Array.from({ length: 480 }, (_, count) => {
      const downlink = count >= 100 && count < 108 ? 300 : 0;
      return [start + count * 15 * SECOND, downlink, 0, 25, 0, 0, 1];
    });
    const event = { ...dish, readings };
    for (let times = 0; times < 2; times++)
      await functions.of(portal.host).invoke('telemetry-import', event);
    for (const range of ['7d', '14d', '30d']) {
      const { points } = await chartOf(dish, range);
      expect(points.find(({ at }) => at === start).downlink).toEqual({
        count: 240,
        mean: 10,
        max: 300,
      });
    }
  });

  it('refuses an unknown range by name', async () => {
    await expect(chartOf(dishOf(0), '2d')).rejects.toMatchObject({
      status: 400,
      fields: { range: expect.any(String) },
    });
  });

  it('leaves history on the line when its dish moves', async () => {
    await passAndRollUp(2 * HOUR);
    const { serviceLineNumber, terminalId } = dishOf(5);
    const before = countOf(await chartOf(dishOf(5), '24h'));
    const moved = { serviceLineNumber: portal.lines[4].serviceLineNumber, terminalId };
    const move = (id, to) =>
      terminals(portal.store).put(id, {
        ...terminals(portal.store).get(id),
        serviceLineNumber: to,
      });
    const replacement = terminalsOf(portal.store, portal.lines[2].serviceLineNumber)[1]
      .userTerminalId;
    move(terminalId, moved.serviceLineNumber);
    move(replacement, serviceLineNumber);
    await portal.sync();
    expect((await chartOf(moved, '24h')).points).toEqual([]);
    expect((await portal.admin(getLatestTelemetry, moved)).terminals[0].reading).toBeNull();
    expect(countOf(await chartOf({ serviceLineNumber, terminalId: replacement }, '24h'))).toBe(
      before,
    );
    await portal.passTime(MINUTE);
    expect(countOf(await chartOf(moved, '24h'))).toBeOneOf([3, 4, 5]);
  });
});

// An odd stream and the passing of weeks would each upset the counts of rows above.
describe('over time', () => {
  const { portal, dishOf, chartOf, rowsSentBy, passAndRollUp } = useFleet();

  it('gives a null reading as null, and never as zero', async () => {
    portal.faults.oddStream = true;
    await portal.passTime(15 * MINUTE);
    portal.faults.clear();
    const latencies = (await chartOf(dishOf(0), '15m')).points.map((point) => point.latency);
    expect(latencies).toContain(null);
    expect(latencies.filter((each) => each?.mean < 20)).toEqual([]);
  });

  /** It shows a silent device's last values a week later, when their block has expired. */
  async function silenceForAWeek() {
    const dish = dishOf(1);
    silenceLine(portal.store, dish.serviceLineNumber, portal.clock.now());
    await portal.passTime(30 * SECOND);
    const last = await portal.admin(getLatestTelemetry, dish);
    expect(last.terminals[0].reading.latency).toBeGreaterThan(0);
    await passAndRollUp(2 * HOUR);
    expect(await portal.admin(getLatestTelemetry, dish)).toEqual(last);

    portal.clock.advance(7 * DAY);
    await dynamodb.of(portal.host).sweep();
    expect(await portal.storedItems('BLOCK#')).toEqual([]);
    await portal.passTime(0);
    expect((await portal.admin(getLine, dish)).status).toBe('offline');
    expect(await portal.admin(getLatestTelemetry, dish)).toEqual(last);
  }

  /** It shows a line's first client its past, and a later client nothing from before their time. */
  async function handOver() {
    const handedOverAt = portal.clock.now() - 10 * MINUTE;
    const silent = dishOf(1);
    const reporting = dishOf(0);
    const assign = (client, effectiveAt) =>
      portal.admin(assignLines, {
        ...client,
        serviceLineNumbers: [silent, reporting].map((each) => each.serviceLineNumber),
        effectiveAt: toIso(effectiveAt),
      });
    const [first, later] = [
      await portal.addClient('First Client'),
      await portal.addClient('Later Client'),
    ];
    await portal.addUser('both@example.com', 'client', [first.clientId, later.clientId]);
    const call = portal.as('both@example.com');
    await assign(first, handedOverAt - HOUR);
    expect((await chartOf(reporting, '30d', call)).points[0].at).toBeLessThan(handedOverAt - DAY);
    expect((await call(getLatestTelemetry, silent)).terminals[0].reading).not.toBeNull();

    for (const dish of [silent, reporting])
      await portal.admin(unassignLine, { ...dish, ...first, effectiveAt: toIso(handedOverAt) });
    await assign(later, handedOverAt);
    const allowed = rowsSentBy(reporting).filter((row) => row[1] / 1e6 >= handedOverAt).length;
    expect(allowed).toBeGreaterThan(30);
    for (const range of Object.keys(RANGES)) {
      expect(countOf(await chartOf(reporting, range, call))).toBe(allowed);
    }
    expect(await call(getLatestTelemetry, silent)).toMatchObject({
      terminals: [{ reading: null, addresses: null }],
      routers: Array(3).fill({ reading: null }),
    });
  }

  /** It gives the demo a reading in every bucket of the long ranges. */
  async function importTheDemo() {
    await passAndRollUp(MINUTE);
    for (const step of telemetrySteps) await step.run(portal);
    for (const range of ['12h', '24h', '3d', '7d', '14d', '30d']) {
      const { spanMs, bucketMs } = RANGES[range];
      expect((await chartOf(dishOf(0), range)).points.length).toBeGreaterThanOrEqual(
        spanMs / bucketMs,
      );
    }
  }

  /** It keeps roll-ups for 35 days and daily summaries for 13 months. */
  async function outliveRollUps() {
    const levels = async (days) => {
      portal.clock.advance(days * DAY);
      await dynamodb.of(portal.host).sweep();
      return [
        ...new Set((await portal.storedItems('ROLLUP#')).map(({ sk }) => sk.split('#')[0])),
      ].sort();
    };
    expect(await levels(34)).toEqual(['day', 'hour', 'last']);
    expect(await levels(2)).toEqual(['day', 'last']);
    expect(await levels(358)).toEqual(['day', 'last']);
    expect(await levels(5)).toEqual(['last']);
  }

  it('keeps a history through a silent week and a handover, until it expires', async () => {
    await passAndRollUp(2 * HOUR);
    await silenceForAWeek();
    await handOver();
    await importTheDemo();
    await outliveRollUps();
  });
});
