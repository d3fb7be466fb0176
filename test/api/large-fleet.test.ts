import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { getMapPositions, getMapStatuses, listLines } from '#shared/fleet/contracts';
import { SECOND } from '#shared/time/durations';
import { usePortal } from '../support/portal';

describe('with 3,000 lines', () => {
  const portal = usePortal({ lines: 3000 });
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

  it('stores a read in 0.02 write units a row', async () => {
    portal.starlinkCalls.length = 0;
    const { writeUnits } = await portal.measure(() => portal.passTime(15 * SECOND));
    const rows = portal.starlinkCalls.flatMap((call) => call.reply.body.data?.values ?? []).length;
    expect(rows).toBeGreaterThan(5000);
    expect(writeUnits / rows).toBeLessThanOrEqual(0.02);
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
});
