import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { getMapPositions, getMapStatuses, listLines } from '#shared/fleet/contracts';
import { getTelemetryChart } from '#shared/telemetry/contracts';
import { DAY, MINUTE, SECOND } from '#shared/time/durations';
import { importedReading } from '../../infra/demo/telemetry-steps';
import { writeUnits } from '../../infra/local/dynamodb/capacity';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { functions } from '../../infra/local/functions';
import { terminalsOf } from '../../infra/simulator/conditions';
import { dishRowAt, PERIOD_MS } from '../../infra/simulator/telemetry/readings';
import { tickAt } from '../../infra/simulator/telemetry/stream';
import { usePortal } from '../support/portal';

describe('with 3,000 lines', () => {
  const portal = usePortal({ lines: 3000, now: '2027-03-10T22:20:00Z' });
  beforeAll(() => portal.passTime(15 * SECOND));

  it('counts, searches and maps them all', async () => {
    // Of each 60: four are silent, one has no terminal, one is cancelled, one has no coordinates.
    expect((await portal.admin(listLines)).counts).toEqual({
      all: 3000,
      online: 2700,
      offline: 300,
    });
    const { serviceLineNumber } = portal.lines.at(-1);
    expect((await portal.admin(listLines, { search: serviceLineNumber })).items).toMatchObject([
      { serviceLineNumber },
    ]);
    expect((await portal.admin(getMapStatuses)).statuses).toHaveLength(2950);
  });

  it.each(['', 'harare'])(
    'serves a warm page for "%s" in 10 read units and 30 KB',
    async (search) => {
      let page;
      const { readUnits } = await portal.measure(
        async () => (page = await portal.admin(listLines, { search })),
      );
      expect(page.items).toHaveLength(50);
      expect(readUnits).toBeLessThanOrEqual(10);
      expect(JSON.stringify(page).length).toBeLessThanOrEqual(30_000);
    },
  );

  it('sends the map positions in 50 KB', async () => {
    expect(
      gzipSync(JSON.stringify(await portal.admin(getMapPositions))).length,
    ).toBeLessThanOrEqual(50_000);
  });

  it('keeps background work within its share of the request budget', async () => {
    portal.clock.advance(120 * SECOND);
    portal.starlinkCalls.length = 0;
    await portal.sync();
    await portal.sync();
    expect(portal.starlinkCalls.length).toBeLessThanOrEqual(200);
    expect(portal.starlinkCalls.filter((call) => call.reply.status === 429)).toEqual([]);
    await portal.sync();
    await portal.passTime(0);
    expect(portal.starlinkCalls.at(-1)).toMatchObject({
      path: '/telemetry/stream',
      reply: { status: 200 },
    });
  });

  describe('telemetry', () => {
    const database = () => dynamodb.of(portal.host);
    const tableNamed = (part) => database().tableNames.find((name) => name.includes(part));
    const itemsOf = async (pk, table = 'Telemetry') => {
      const condition = {
        KeyConditionExpression: 'pk = :pk',
        ExpressionAttributeValues: { ':pk': { S: pk } },
      };
      return (await database().run('Query', { TableName: tableNamed(table), ...condition })).Items;
    };
    let dish;

    // Thirty days of one dish, with a reading every 15 seconds, give roll-ups of their real size.
    beforeAll(async () => {
      const { serviceLineNumber } = portal.lines[9];
      const [terminal] = terminalsOf(portal.store, serviceLineNumber);
      dish = { serviceLineNumber, terminalId: terminal.userTerminalId };
      const readings = Array.from({ length: (30 * DAY) / PERIOD_MS }, (_, ago) =>
        importedReading(dishRowAt(portal.store, terminal, tickAt(portal.clock.now()) - ago)),
      );
      await functions.of(portal.host).invoke('telemetry-import', { ...dish, readings });
    });

    it('writes 0.02 units a row in all', async ({ annotate }) => {
      // From the start of a period, so that a slow machine does not get two periods in one read.
      const oneTick = () => portal.passTime(PERIOD_MS - (portal.clock.now() % PERIOD_MS));
      await oneTick();
      portal.starlinkCalls.length = 0;
      const read = await portal.measure(oneTick);
      const rows = portal.starlinkCalls.flatMap(
        (call) => call.reply.body.data?.values ?? [],
      ).length;
      expect(rows).toBeGreaterThan(5000);

      portal.clock.set(Date.parse('2027-03-10T23:05:00Z'));
      // Nothing has been read since, so every device's last reading is also copied aside.
      const hour = await portal.measure(() => portal.fire('telemetry-roll-up'));
      expect(hour.writeUnits).toBeGreaterThan(2700);
      const stored = await itemsOf(`LINE#${dish.serviceLineNumber}`, 'Main');
      const index = stored.find(({ sk }) => sk.S === 'LINE').index.N;
      const rollUps = await itemsOf(`ROLLUP#${portal.accountNumber}#${index}`);
      const largest = (level) =>
        Math.max(
          ...rollUps
            .filter(({ sk }) => sk.S.startsWith(level))
            .map((item) => writeUnits(undefined, item)),
        );
      expect([largest('hour'), largest('day')]).toEqual([1, 1]);

      const perRow = (240 * read.writeUnits + hour.writeUnits + 3000 / 24) / (240 * rows);
      await annotate(`${perRow.toFixed(4)} write units a row`);
      expect(perRow).toBeLessThanOrEqual(0.02);
    });

    it('reads a chart of 15 minutes, 12 hours and 30 days in 15, 400 and 50 units', async ({
      annotate,
    }) => {
      // The dearest moment: just before a roll-up, with 69 minutes still in blocks.
      const end = Date.parse('2027-03-11T00:09:00Z');
      const blocks = await itemsOf(`BLOCK#${portal.accountNumber}#0`);
      const oneRead = blocks.at(-1);
      for (let at = end - 69 * MINUTE; at < end; at += PERIOD_MS) {
        await database().run('PutItem', {
          TableName: tableNamed('Telemetry'),
          Item: { ...oneRead, sk: { S: `${at}#copied#0` } },
        });
      }
      portal.clock.set(end);
      for (const [range, limit] of Object.entries({ '15m': 15, '12h': 400, '30d': 50 })) {
        let chart;
        const { readUnits } = await portal.measure(
          async () => (chart = await portal.admin(getTelemetryChart, { ...dish, range })),
        );
        await annotate(`${range}: ${readUnits} read units`);
        expect(readUnits).toBeGreaterThan(5);
        expect(readUnits).toBeLessThanOrEqual(limit);
        if (range === '30d') expect(chart.points.length).toBeGreaterThan(710);
      }
    });
  });
});
