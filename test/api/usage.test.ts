import { beforeAll, describe, expect, it } from 'vitest';
import { unassignLine } from '#shared/clients/contracts';
import { DAY, HOUR, SECOND } from '#shared/time/durations';
import { getLineUsage, getLineUsageSync, refreshLineUsage } from '#shared/usage/contracts';
import { cycleAt, planOf, plans, PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { setUsage, setUsageFault } from '../../infra/simulator/usage/controls';
import { ADMIN, usePortal } from '../support/portal';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

/** A portal whose lines are billed on the 1st. Tests that move its clock far need their own. */
function useUsage() {
  const portal = usePortal({ lines: 8, connected: false, now: '2027-03-13T00:00:00Z' });
  const numberOf = (position) => portal.lines[position].serviceLineNumber;
  const usageOf = (position, email = ADMIN) =>
    portal.as(email)(getLineUsage, { serviceLineNumber: numberOf(position) });
  const sync = (position) =>
    portal.admin(refreshLineUsage, { serviceLineNumber: numberOf(position) });
  const change = (position, fields) =>
    lines(portal.store).put(numberOf(position), {
      ...lines(portal.store).get(numberOf(position)),
      ...fields,
    });
  const syncWith = (position, days) => {
    setUsage(portal.store, numberOf(position), days);
    return sync(position);
  };
  beforeAll(async () => {
    for (const position of portal.lines.keys())
      change(position, { billDay: 1, startDate: '2025-01-01T00:00:00Z' });
    change(2, { productReferenceId: PRODUCTS[2].productReferenceId });
    await portal.connect();
  });
  return { portal, numberOf, usageOf, sync, change, syncWith };
}

describe("a line's usage", () => {
  const { portal, numberOf, usageOf, sync, syncWith } = useUsage();

  it('arrives with 12 earlier cycles when the account is connected', async () => {
    const { cycles } = await usageOf(0);
    expect(cycles).toHaveLength(13);
    expect(cycles[0]).toMatchObject({
      startDate: '2027-03-01T00:00:00.000Z',
      endDate: '2027-04-01T00:00:00.000Z',
    });
    expect(cycles[12].startDate).toBe('2026-03-01T00:00:00.000Z');
    expect(cycles.map((cycle) => cycle.days.length).slice(0, 3)).toEqual([13, 28, 31]);
    expect(cycles[1].totalGb).toBeGreaterThan(0);
  });

  it('counts opt-in data once, and takes omitted days as zero', async () => {
    const day = { priorityGB: 10, optInPriorityGB: 4, standardGB: 2, nonBillableGB: 1 };
    setUsage(portal.store, numberOf(1), { '2027-03-02': day });
    const path = `/lines/${numberOf(1)}/usage`;
    expect((await portal.request(ADMIN, 'POST', `${path}/sync`)).status).toBe(200);
    const [cycle] = (await portal.request(ADMIN, 'GET', path)).body.cycles;
    expect(cycle).toMatchObject({ totalGb: 13, billableGb: 12, optInPriorityGb: 4 });
    expect(cycle.days.slice(0, 2)).toMatchObject([
      { date: '2027-03-01', totalGb: 0 },
      { date: '2027-03-02', totalGb: 13, billableGb: 12 },
    ]);
  });

  it('changes nothing when synced twice', async () => {
    const first = await sync(2);
    const { usage } = await portal.measure(
      async () => expect(await sync(2)).toEqual(first),
      'USAGE',
    );
    const written = usage.filter((each) => each.writeUnits > 0).map((each) => each.partition);
    expect(written).toEqual([`USAGE_ROUND#${portal.accountNumber}`]);
  });

  it('gives the allowance, share and forecast of a metered plan', async () => {
    const { cycles, plan } = await syncWith(2, { '2027-03-05': { priorityGB: 24 } });
    expect(plan).toMatchObject({ family: 'metered', isMobilePlan: false, currency: 'USD' });
    expect(cycles[0]).toMatchObject({
      allowanceGb: 40,
      usedPercent: 60,
      forecastGb: 62,
      runsOutAt: '2027-03-21T00:00:00.000Z',
    });
  });

  it('gives those of a block plan, top-ups included, and no prices', async () => {
    const [product] = PRODUCTS;
    plans(portal.store).put(numberOf(4), {
      ...planOf(portal.store, portal.lines[4]),
      recurring: [{ from: 0, blocks: [{ productId: product.blocks[0].productId, count: 3 }] }],
      topUps: [{ productId: product.topUp.productId, count: 1, at: portal.clock.now() }],
    });
    const usage = await syncWith(4, { '2027-03-05': { priorityGB: 12 } });
    expect(usage.plan.family).toBe('blocks');
    expect(usage.cycles[0]).toMatchObject({
      allowanceGb: 200,
      usedPercent: 6,
      forecastGb: 31,
      runsOutAt: null,
    });
    expect(usage.cycles[1]).toMatchObject({ allowanceGb: 150, forecastGb: null });
    expect(JSON.stringify(usage)).not.toMatch(/price|cost/i);
  });

  it('keeps what it has when Starlink sends something unreadable, and says so', async () => {
    const before = await usageOf(2);
    const input = { serviceLineNumber: numberOf(2) };
    const { syncedAt } = await portal.admin(getLineUsageSync, input);
    setUsageFault(portal.store, numberOf(2), 'garbled');
    await expect(sync(2)).rejects.toMatchObject({
      status: 502,
      message: expect.stringContaining('totalPriorityGB'),
    });
    setUsageFault(portal.store, numberOf(2), null);
    expect(await usageOf(2)).toEqual(before);
    expect(await portal.admin(getLineUsageSync, input)).toEqual({ syncedAt });
  });
});

describe("the next hour's round", () => {
  const { portal, numberOf, usageOf, change, syncWith } = useUsage();

  it('replaces a revised day, in a closed cycle too, and drops a withdrawn one', async () => {
    const day = (priorityGB) => ({ priorityGB });
    await syncWith(1, { '2027-03-02': day(5), '2027-03-03': day(1), '2027-02-27': day(5) });
    setUsage(portal.store, numberOf(1), { '2027-03-02': day(4.8), '2027-02-27': day(4.8) });
    portal.clock.advance(HOUR);
    await portal.fire('usage-round');
    const { cycles } = await usageOf(1);
    expect(cycles.slice(0, 2).map((cycle) => cycle.totalGb)).toEqual([4.8, 4.8]);
    expect(cycles[0].days.map((each) => each.totalGb).slice(0, 3)).toEqual([0, 4.8, 0]);
    expect(cycles).toHaveLength(13);
  });

  it.skipIf(!hasStarlinkOpenApi)("keeps to Starlink's contract", async () => {
    portal.starlinkCalls.length = 0;
    for (const position of [5, 6, 7]) change(position, { optInProductId: 'opted-in' });
    await syncWith(5, { '2027-03-02': { priorityGB: 1010, optInPriorityGB: 10 } });
    portal.clock.advance(HOUR);
    await portal.fire('usage-round');
    expect(checkAgainstStarlink(portal.starlinkCalls)).toMatchObject({
      problems: [],
      checked: ['POST /data-usage/query'],
    });
  });
});

describe('usage of a line that changed hands', () => {
  const { portal, numberOf, usageOf, sync } = useUsage();

  it('shows a later client only its own days, in the totals too', async () => {
    const line = portal.lines[3];
    const first = await portal.addClient('First Example', [line]);
    await portal.addUser('first@example.com', 'client', [first.clientId]);
    const days = { '2027-02-10': 100, '2027-03-12': 20, '2027-03-14': 3, '2027-03-15': 2 };
    setUsage(
      portal.store,
      numberOf(3),
      Object.fromEntries(Object.entries(days).map(([date, priorityGB]) => [date, { priorityGB }])),
    );
    await sync(3);
    expect((await usageOf(3, 'first@example.com')).cycles[1].totalGb).toBe(100);

    portal.clock.advance(DAY + 12 * HOUR);
    await portal.admin(unassignLine, { clientId: first.clientId, serviceLineNumber: numberOf(3) });
    const second = await portal.addClient('Second Example', [line]);
    await portal.addUser('second@example.com', 'client', [second.clientId]);
    portal.clock.advance(DAY);
    const { cycles } = await portal.as('second@example.com')(refreshLineUsage, {
      serviceLineNumber: numberOf(3),
    });
    expect(cycles).toMatchObject([
      {
        isPartial: true,
        totalGb: 2,
        priorityGb: 2,
        usedPercent: null,
        days: [{ date: '2027-03-15', totalGb: 2 }],
      },
    ]);
    expect((await usageOf(3)).cycles[0].totalGb).toBe(25);
    await expect(usageOf(3, 'first@example.com')).rejects.toMatchObject({ status: 404 });
  });
});

describe('usage at the bill date', () => {
  const { portal, numberOf, usageOf, syncWith } = useUsage();

  it('moves to the new cycle on the first tick after the bill date', async () => {
    await syncWith(2, { '2027-03-05': { priorityGB: 24 } });
    const { end } = cycleAt(lines(portal.store).get(numberOf(2)), portal.clock.now());
    const current = async () => (await usageOf(2)).cycles.filter((cycle) => cycle.isCurrent);
    portal.clock.set(end - 300 * SECOND);
    await portal.fire('usage-round');
    expect(await current()).toMatchObject([{ endDate: '2027-04-01T00:00:00.000Z' }]);
    portal.clock.set(end);
    await portal.fire('usage-round');
    expect(await current()).toMatchObject([{ startDate: '2027-04-01T00:00:00.000Z', totalGb: 0 }]);
    const { cycles } = await usageOf(2);
    expect(cycles).toHaveLength(14);
    expect(cycles[1]).toMatchObject({ totalGb: 24, allowanceGb: 40 });
  });
});

describe('usage after months off', () => {
  const { portal, usageOf } = useUsage();

  it('fills in the cycles that it missed while it was not running', async () => {
    portal.clock.set(Date.parse('2027-08-10T00:00:00Z'));
    await portal.fire('usage-round');
    const { cycles } = await usageOf(0);
    expect(cycles).toHaveLength(18);
    expect(cycles.slice(1).map((cycle) => cycle.endDate)).toEqual(
      cycles.slice(0, -1).map((cycle) => cycle.startDate),
    );
  });
});
