import { beforeAll, describe, expect, it } from 'vitest';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { getStatusHistory, getUptimeReport, getUsageReport } from '#shared/reports/contracts';
import { DAY, HOUR, MINUTE, SECOND, toIso } from '#shared/time/durations';
import { getLineUsage, refreshLineUsage } from '#shared/usage/contracts';
import { silenceLine } from '../../infra/simulator/conditions';
import { seedOf } from '../../infra/simulator/random';
import { lines, terminals } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';

describe('a month of two lines, one of which changes client', () => {
  const portal = usePortal({ lines: 2, connected: false, now: '2027-01-31T23:00:00Z' });
  const february = (day, hour = 0) => Date.UTC(2027, 1, day, hour);
  const [MONTH, GAP] = [28 * DAY, 10 * DAY];
  const report = (query) => portal.admin(getUptimeReport, { cyclesAgo: 1, ...query });
  let kept, moved, beta;

  async function collectUntil(end) {
    while (portal.clock.now() < end)
      await portal.passTime(Math.min(7.9 * HOUR, end - portal.clock.now()));
  }

  beforeAll(async () => {
    [kept, moved] = portal.lines.map(({ serviceLineNumber }) => ({ serviceLineNumber }));
    for (const line of portal.lines) {
      lines(portal.store).put(line.serviceLineNumber, {
        ...line,
        billDay: 1,
        startDate: '2026-06-01T00:00:00Z',
      });
    }
    // With no routers, and dishes that report on the quarter minute, every time below is exact.
    let serial = 0;
    for (const terminal of terminals(portal.store).all()) {
      let userTerminalId;
      do userTerminalId = `01000000-00000000-${String(++serial).padStart(8, '0')}`;
      while (seedOf(userTerminalId) % 15 !== 0);
      terminals(portal.store).delete(terminal.userTerminalId);
      terminals(portal.store).put(userTerminalId, { ...terminal, userTerminalId, routers: [] });
    }
    await portal.connect();
    const alpha = await portal.addClient('Alpha', [kept, moved]);
    beta = await portal.addClient('Beta');

    const fail = (line, from, ms) =>
      silenceLine(portal.store, line.serviceLineNumber, from, from + ms);
    fail(kept, february(1) - 10 * MINUTE, 20 * MINUTE); // half in January
    fail(kept, february(3, 9), 12 * MINUTE);
    fail(kept, february(4, 9), 4 * MINUTE); // too short to be an outage
    fail(kept, february(20), 5 * HOUR); // wholly in the gap
    fail(moved, february(2, 6), 90 * MINUTE);
    fail(moved, february(9, 22), 5 * HOUR); // across the change of client
    fail(moved, february(14, 23), GAP + 3 * HOUR); // an hour before the gap and two after
    fail(moved, february(28, 23), 2 * HOUR); // half in March

    await collectUntil(february(15) + SECOND);
    const handover = { clientId: alpha.clientId, effectiveAt: toIso(february(10)) };
    await portal.admin(unassignLine, { ...handover, ...moved });
    await portal.admin(assignLines, {
      ...handover,
      clientId: beta.clientId,
      serviceLineNumbers: [moved.serviceLineNumber],
    });
    // Starlink keeps 8 hours, so the 15th to the 24th are lost.
    portal.clock.set(february(25, 8));
    await portal.passTime(0);
    await collectUntil(february(29, 2));
  }, 240_000);

  /** The gap's two edges move with the moment at which the collector happened to read. */
  async function gapEdges() {
    const [gap, ...others] = await portal.storedItems('GAP#');
    const [late, early] = [gap.from - february(15), gap.to - february(25)];
    expect(others).toEqual([]);
    for (const slip of [late, early]) expect(slip).toSatisfy((ms) => ms >= 0 && ms <= MINUTE);
    return early - late;
  }

  const figures = (spanMs, downMs, unknownMs, outageCount) => {
    const upMs = spanMs - downMs - unknownMs;
    const uptimePercent = Math.floor((upMs / (upMs + downMs)) * 100_000) / 1000;
    return {
      upMs,
      downMs,
      unknownMs,
      outageCount,
      uptimePercent,
      meetsTarget: uptimePercent >= 99.9,
    };
  };

  it('gives each line its uptime', async () => {
    const slip = await gapEdges();
    const ofKept = figures(MONTH, 22 * MINUTE, GAP + slip, 2);
    const ofMoved = figures(MONTH, (1.5 + 5 + 3 + 1) * HOUR - slip, GAP + slip, 4);
    expect([ofKept.meetsTarget, ofMoved.meetsTarget]).toEqual([true, false]);
    expect(await portal.admin(getLineUptime, { ...kept, cyclesAgo: 1 })).toMatchObject(ofKept);
    expect(await portal.admin(getLineUptime, { ...moved, cyclesAgo: 1 })).toMatchObject(ofMoved);
    for (const period of [{}, { month: '2027-02' }]) {
      expect(await report({ by: 'line', ...period })).toMatchObject({
        items: [ofMoved, ofKept],
        belowTarget: 1,
      });
    }
  });

  it('gives each client the time that it held the line', async () => {
    const slip = await gapEdges();
    const ofAlpha = figures(MONTH + 9 * DAY, 22 * MINUTE + (1.5 + 2) * HOUR, GAP + slip, 4);
    const ofBeta = figures(19 * DAY, (3 + 3 + 1) * HOUR - slip, GAP + slip, 3);
    expect((await report({ sort: 'name' })).items).toMatchObject([
      { name: 'Alpha', lineCount: 2, ...ofAlpha },
      { name: 'Beta', lineCount: 1, ...ofBeta },
    ]);
    await portal.addUser('beta@example.com', 'client', [beta.clientId]);
    expect(
      await portal.as('beta@example.com')(getLineUptime, { ...moved, cyclesAgo: 1 }),
    ).toMatchObject(ofBeta);
  });

  it('counts the time before collection began as unknown', async () => {
    const [line] = (await report({ by: 'line', month: '2027-01' })).items;
    expect(line.downMs).toBe(10 * MINUTE);
    expect(line.unknownMs).toBeGreaterThan(31 * DAY - HOUR - MINUTE);
  });

  it('charts the status of the fleet', async () => {
    const { points } = await portal.admin(getStatusHistory, { range: '30d' });
    const at = (time) => points.find((point) => point.at === toIso(time));
    expect([at(february(2, 6)), at(february(6)), at(february(20))]).toMatchObject([
      { online: 1.75, down: 0.25, unknown: 0 },
      { online: 2, down: 0, unknown: 0 },
      { online: 0, down: 0, unknown: 2 },
    ]);
  });
});

describe('with 130 lines', () => {
  const portal = usePortal({ lines: 130, now: '2027-03-29T12:00:00Z' });

  it('adds up usage by client and by plan, with costs for admins only', async () => {
    const own = portal.lines.slice(0, 3);
    await portal.addClient('Alpha', own);
    lines(portal.store).put(own[0].serviceLineNumber, { ...own[0], optInProductId: 'opted-in' });
    const overage = { priorityGB: 5000, optInPriorityGB: 10 };
    setUsage(portal.store, own[0].serviceLineNumber, { '2027-03-29': overage });
    await portal.admin(refreshLineUsage, own[0]);
    const usages = await Promise.all(own.map((line) => portal.admin(getLineUsage, line)));
    const totalGb = usages.reduce((sum, { cycles }) => sum + cycles[0].totalGb, 0);
    expect(totalGb).toBeGreaterThan(0);
    expect((await portal.admin(getUsageReport, { search: 'alpha' })).items).toMatchObject([
      { lineCount: 3, totalGb: expect.closeTo(totalGb, 2) },
    ]);

    const byPlan = await portal.admin(getUsageReport, { by: 'plan' });
    for (const { id, name, lineCount } of byPlan.items) {
      expect(name).not.toBe(id);
      const onPlan = portal.lines.filter((line) => line.productReferenceId === id);
      expect(lineCount).toBeGreaterThanOrEqual(onPlan.filter((line) => line.active).length);
      expect(lineCount).toBeLessThanOrEqual(onPlan.length);
    }
    expect(byPlan.items.reduce((sum, row) => sum + row.totalGb, 0)).toBeCloseTo(
      byPlan.fleet.totalGb,
      2,
    );
    expect(byPlan.fleet.overageCosts.length).toBeGreaterThan(0);

    await portal.addUser('tech@example.com', 'tech_admin');
    const { status, body } = await portal.request('tech@example.com', 'GET', '/reports/usage');
    expect([status, body.fleet.totalGb]).toEqual([200, byPlan.fleet.totalGb]);
    expect(JSON.stringify(body)).not.toMatch(/cost|amount/i);
  });

  it('records a mass outage and reports on it without a write or read per line', async ({
    annotate,
  }) => {
    await portal.passTime(6 * MINUTE);
    const from = portal.clock.now();
    for (const line of portal.lines.slice(20))
      silenceLine(portal.store, line.serviceLineNumber, from, from + 6 * MINUTE);
    const { writeUnits } = await portal.measure(() => portal.passTime(7 * MINUTE), 'OUTAGES#');
    let report;
    const { readUnits } = await portal.measure(
      async () => (report = await portal.admin(getUptimeReport, { by: 'line' })),
      'OUTAGES#',
    );
    await annotate(`${writeUnits} write units, ${readUnits} read units`);
    // All but the 3 with no terminal were in service in this cycle. Of those, the 3 that have been
    // cancelled since and 16 of the first 20 have no outage.
    expect([report.total, report.belowTarget]).toEqual([127, 108]);
    expect(writeUnits).toBeLessThanOrEqual(15);
    expect(readUnits).toBeLessThanOrEqual(10);
  });
});
