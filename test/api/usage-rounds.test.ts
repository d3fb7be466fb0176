import { beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { HOUR, MINUTE } from '#shared/time/durations';
import {
  getLineUsage,
  getUsageProgress,
  listUsageTracker,
  refreshLineUsage,
  resetUsageRound,
  startUsageRound,
} from '#shared/usage/contracts';
import { schedules } from '../../infra/local/schedules';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { lines } from '../../infra/simulator/records';
import { setUsage, setUsageFault } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';

const now = '2027-03-11T00:01:00Z';
const USAGE = /data-usage/;
const WAIT = { timeout: 30_000 };

const queries = (portal) => portal.starlinkCalls.filter((call) => USAGE.test(call.path));
const askedFor = (portal) => queries(portal).flatMap((call) => call.body.serviceLineNumbers ?? []);
const everyLineOnce = (portal) => portal.lines.map((line) => line.serviceLineNumber).sort();
const fireWithoutWaiting = (portal) => schedules.of(portal.host).fire('usage-round');

describe('rounds of 30 lines in batches of 10', () => {
  const portal = usePortal({ lines: 30, now, environment: { USAGE_BATCH_SIZE: '10' } });
  const progress = () => portal.admin(getUsageProgress);
  const failedRows = async () => (await portal.admin(listUsageTracker, { status: 'failed' })).items;
  const tick = () => portal.fire('usage-round');

  /** Runs `act` while the second batch's reply is being made. */
  function duringSecondBatch(act) {
    const listener = () => {
      if (queries(portal).length !== 2) return;
      portal.simulator.off('call', listener);
      act();
    };
    portal.simulator.on('call', listener);
  }

  let afterConnecting;
  beforeAll(async () => {
    afterConnecting = await progress();
  });
  beforeEach(() => {
    portal.clock.advance(HOUR);
    portal.starlinkCalls.length = 0;
  });

  it('starts one an hour, however often the schedule fires', async () => {
    expect(afterConnecting).toMatchObject({
      round: { number: 1, status: 'completed' },
      counts: { synced: 30 },
    });
    const { number } = (await progress()).round;
    await Promise.all([fireWithoutWaiting(portal), fireWithoutWaiting(portal)]);
    await portal.settle();
    portal.clock.advance(50 * MINUTE);
    await tick();
    expect(askedFor(portal).sort()).toEqual(everyLineOnce(portal));
    expect(queries(portal).map((call) => call.body.previousBillingCycles)).toEqual([1, 1, 1]);
    expect((await progress()).round).toMatchObject({ number: number + 1, status: 'completed' });
  });

  it.each([
    ['garbled', 'could not be read at billingCycles.0.totalPriorityGB'],
    ['missing', 'Starlink reported no usage for this line'],
    ['refused', 'Starlink refused: usage_unavailable'],
  ])('fails a %s line alone, with its reason, until a retry works', async (fault, reason) => {
    const { serviceLineNumber } = portal.lines[14];
    setUsageFault(portal.store, serviceLineNumber, fault);
    await tick();
    expect((await progress()).counts).toEqual({ pending: 0, processing: 0, synced: 29, failed: 1 });
    const [row] = await failedRows();
    expect(row).toMatchObject({
      serviceLineNumber,
      failureCount: 1,
      failureMessage: expect.stringContaining(reason),
    });
    expect(Date.parse(row.lastAttemptAt) - Date.parse(row.lastSyncedAt)).toBeGreaterThan(
      50 * MINUTE,
    );

    await expect(portal.admin(refreshLineUsage, { serviceLineNumber })).rejects.toThrow(reason);
    expect(await failedRows()).toMatchObject([{ failureCount: 2 }]);
    setUsageFault(portal.store, serviceLineNumber, null);
    await portal.admin(refreshLineUsage, { serviceLineNumber });
    expect((await progress()).counts).toMatchObject({ synced: 30, failed: 0 });
  });

  it("blames no line when the account's usage cannot be read at all", async () => {
    const restore = portal.faults.add({ path: USAGE, effect: { status: 403 } });
    await tick();
    restore();
    expect(queries(portal)).toHaveLength(2);
    expect(await progress()).toMatchObject({
      round: { status: 'active' },
      counts: { pending: 30, failed: 0 },
      problem: expect.stringContaining('lacks the permission'),
    });
    await tick();
    expect(await progress()).toMatchObject({ counts: { synced: 30 }, problem: null });
  });

  it('carries on after being killed, from the batch that it had not finished', async () => {
    duringSecondBatch(() => portal.faults.add({ path: USAGE, times: 1, effect: 'reply-hangs' }));
    await fireWithoutWaiting(portal);
    await vi.waitFor(() => expect(queries(portal)).toHaveLength(3), WAIT);
    expect((await progress()).counts).toMatchObject({ synced: 20, processing: 10 });
    await portal.restart();
    // Starlink never answered the third query.
    portal.starlinkCalls.splice(portal.starlinkCalls.indexOf(queries(portal)[2]), 1);
    portal.clock.advance(3 * MINUTE);
    await portal.fire('upkeep');
    expect(askedFor(portal).sort()).toEqual(everyLineOnce(portal));
    expect(await progress()).toMatchObject({
      round: { status: 'completed' },
      counts: { synced: 30 },
    });
  });

  it('starts again from the first line when reset during a batch', async () => {
    // The third query waits a second to be repeated, and the reset comes meanwhile.
    duringSecondBatch(() =>
      portal.faults.add({ path: USAGE, times: 4, effect: { status: 429, retryAfterSeconds: 1 } }),
    );
    await fireWithoutWaiting(portal);
    await vi.waitFor(() => expect(queries(portal).length).toBeGreaterThan(2), WAIT);
    const { round, counts } = await portal.admin(resetUsageRound, { scope: 'round' });
    expect(counts.synced).toBe(0);
    portal.faults.clear();
    await portal.settle();

    const answered = queries(portal).filter((call) => call.reply.status === 200);
    expect(answered).toHaveLength(6);
    expect(
      answered
        .slice(3)
        .flatMap((call) => call.body.serviceLineNumbers)
        .sort(),
    ).toEqual(everyLineOnce(portal));
    expect(await progress()).toMatchObject({
      round: { number: round.number, status: 'completed' },
      counts: { synced: 30 },
    });
  });

  it('clears rounds and failures on a system reset, and no usage', async () => {
    const { serviceLineNumber } = portal.lines[3];
    setUsageFault(portal.store, serviceLineNumber, 'garbled');
    await tick();
    setUsageFault(portal.store, serviceLineNumber, null);
    const before = await portal.admin(getLineUsage, { serviceLineNumber });

    expect(await portal.admin(resetUsageRound, { scope: 'system' })).toMatchObject({
      round: { number: 1, status: 'active' },
      counts: { pending: 30, failed: 0 },
    });
    expect(
      (await portal.admin(listUsageTracker, { search: serviceLineNumber })).items,
    ).toMatchObject([
      { status: 'pending', failureCount: 0, failureMessage: null, lastSyncedAt: null },
    ]);
    const { cycles } = await portal.admin(getLineUsage, { serviceLineNumber });
    expect(cycles.map((cycle) => cycle.days)).toEqual(before.cycles.map((cycle) => cycle.days));
    expect((await portal.storedItems('AUDIT')).map((row) => row.action)).toContain(
      'usage.system_reset',
    );

    await portal.admin(startUsageRound);
    await portal.settle();
    expect(await progress()).toMatchObject({ round: { number: 1 }, counts: { synced: 30 } });
  });
});

describe('a fleet that grows', () => {
  const portal = usePortal({ lines: 2, now });
  const progress = (accountNumber = undefined) => portal.admin(getUsageProgress, { accountNumber });
  const tick = () => portal.fire('usage-round');
  beforeEach(() => portal.clock.advance(HOUR));

  it('syncs a new line on the next tick, within a finished round', async () => {
    await tick();
    const serviceLineNumber = 'SL-DF-1000001-20002-3';
    lines(portal.store).put(serviceLineNumber, { ...portal.lines[0], serviceLineNumber });
    await portal.sync();
    portal.starlinkCalls.length = 0;
    await tick();
    expect(queries(portal)).toMatchObject([
      { body: { serviceLineNumbers: [serviceLineNumber], previousBillingCycles: 12 } },
    ]);
    expect((await progress(portal.accountNumber)).counts).toMatchObject({ synced: 3, pending: 0 });
  });

  it("keeps each account's rounds apart", async () => {
    const second = addDemoAccount(portal.store, 'Second Reseller', 3, portal.clock.now());
    await portal.connect(second);
    await expect(progress()).rejects.toMatchObject({
      status: 400,
      message: 'Account number is required',
    });
    expect(
      await portal.admin(getUsageProgress, { accountNumber: second.accountNumber }),
    ).toMatchObject({
      round: { number: 1 },
      counts: { synced: 3 },
    });
  });
});

describe('with 3,000 lines', () => {
  const portal = usePortal({ lines: 3000, now, connected: false });

  async function measuredRound() {
    portal.starlinkCalls.length = 0;
    portal.clock.advance(MINUTE);
    return portal.measure(async () => {
      await portal.admin(startUsageRound);
      await portal.settle();
    }, 'USAGE');
  }
  const rewritten = ({ usage }) =>
    usage.filter((each) => each.writeUnits > 0 && !each.partition.startsWith('USAGE_ROUND'));

  it('takes 12 calls a round, and rewrites only what changed', async () => {
    // Lines in their first cycle: a year of this many takes long to make up.
    for (const line of portal.lines)
      lines(portal.store).put(line.serviceLineNumber, {
        ...line,
        billDay: 24,
        startDate: '2027-02-24T00:00:00Z',
      });
    await portal.connect();
    expect(queries(portal)).toHaveLength(12);

    const quiet = await measuredRound();
    expect(queries(portal)).toHaveLength(12);
    expect(rewritten(quiet)).toEqual([]);
    expect(quiet.writeUnits).toBeLessThanOrEqual(15);

    setUsage(portal.store, portal.lines[1500].serviceLineNumber, {
      '2027-03-02': { priorityGB: 1 },
    });
    const one = await measuredRound();
    // The line's shard, and the stamp that tells readers of it.
    expect(rewritten(one)).toHaveLength(2);
    expect(one.writeUnits - quiet.writeUnits).toBeLessThanOrEqual(10);

    portal.clock.advance(HOUR);
    const busy = await measuredRound();
    expect(busy.writeUnits / 3000).toBeLessThanOrEqual(0.3);
    expect(busy.readUnits / 3000).toBeLessThanOrEqual(0.2);
    expect((await portal.admin(getUsageProgress)).counts.synced).toBe(3000);
  }, 180_000);
});
