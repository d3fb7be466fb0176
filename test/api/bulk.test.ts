import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { getBatch, listBatchItems, listBatches, startBatch } from '#shared/batches/contracts';
import { syncProducts } from '#shared/catalog/contracts';
import { unassignLine } from '#shared/clients/contracts';
import { getLineDetails, listFleetRows } from '#shared/fleet-table/contracts';
import { getLine } from '#shared/fleet/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { createRouterConfig } from '#shared/routers/contracts';
import { syncRouterConfigs } from '#shared/routers/list-contracts';
import { MINUTE } from '#shared/time/durations';
import { startUsageRound } from '#shared/usage/contracts';
import { restartLine } from '../../infra/simulator/billing/controls';
import { planOf, PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { atResult } from '../support/batches';
import { usePortal } from '../support/portal';
import { simulatedRouters } from '../support/routers';

// Every fourth line is on Local Priority, whose top-up is 50 GB for $25.
const portal = usePortal({ lines: 37 });
const { admin } = portal;
const numberAt = (position) => portal.lines[position].serviceLineNumber;
const simulated = (position) => lines(portal.store).get(numberAt(position));
const topUpsAt = (position) => planOf(portal.store, simulated(position)).topUps.length;
const TOP_UP = { type: 'top_up', count: 2 };
const usd = (amount) => [{ amount, currency: 'USD' }];

function request(command, positions) {
  return { requestId: randomUUID(), command, serviceLineNumbers: positions.map(numberAt) };
}

const previewOf = async (wanted) => (await admin(startBatch, { ...wanted, dryRun: true })).preview;

async function run(wanted) {
  const { batchId } = await admin(startBatch, wanted);
  await portal.settle();
  return admin(getBatch, { batchId });
}

async function runAsShown(command, positions) {
  const wanted = request(command, positions);
  const preview = await previewOf(wanted);
  return { preview, ...(await run({ ...wanted, previewId: preview.previewId })) };
}

const messagesOf = async ({ batchId }, status) =>
  (await admin(listBatchItems, { batchId, status })).items.map((item) => item.message);

beforeAll(async () => {
  await admin(syncProducts);
  await admin(startUsageRound);
  await admin(syncRouterConfigs);
  await portal.settle();
});
afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

describe('a top-up in bulk', () => {
  it('is previewed with no effect, and then buys once what was shown', async () => {
    const wanted = request(TOP_UP, [0, 1, 12, 0]);
    wanted.serviceLineNumbers.push('SL-0-0-0');
    const earlier = (await admin(listBatches)).items;
    const calls = portal.starlinkCalls.length;
    const preview = await previewOf(wanted);
    expect(preview).toMatchObject({ changeCount: 2, skipCount: 2, totals: usd('100.00') });
    expect(preview.lines.map((line) => line.effect)).toEqual([
      'Business Fixed 1 TB has no top-up',
      'Service line not found',
      'Adds 100 GB',
      'Adds 100 GB',
    ]);
    expect(portal.starlinkCalls).toHaveLength(calls);
    expect((await admin(listBatches)).items).toEqual(earlier);

    const agreed = { ...wanted, previewId: preview.previewId };
    const [first, second] = await Promise.all([run(agreed), run(agreed)]);
    expect(second.batchId).toBe(first.batchId);
    expect((await run(agreed)).counts).toMatchObject({ succeeded: 2, skipped: 2, pending: 0 });
    expect([0, 12].map(topUpsAt)).toEqual([1, 1]);
  });

  it('tells a lost reply, a lost request and a refusal apart', async () => {
    for (const [position, effect] of [
      [16, 'reply-lost'],
      [20, 'request-lost'],
      [24, { refusal: 'Not today' }],
    ]) {
      portal.faults.add({ path: new RegExp(`${numberAt(position)}/data/top-up`), effect });
    }
    const batch = await run(request(TOP_UP, [16, 20, 24, 1]));
    expect(batch.counts).toMatchObject({ succeeded: 1, unconfirmed: 1, failed: 2 });
    expect([16, 20, 24].map(topUpsAt)).toEqual([1, 0, 0]);
  });

  it('is refused if a line has changed hands since the preview', async () => {
    const wanted = request(TOP_UP, [24]);
    const { previewId } = await previewOf(wanted);
    await portal.addClient('Example Newcomers', [portal.lines[24]]);
    await expect(run({ ...wanted, previewId })).rejects.toMatchObject({ status: 409 });
  });

  it('buys nothing for a line whose price or client changes before its turn', async () => {
    const { clientId } = await portal.addClient('Example Leavers', [portal.lines[32]]);
    atResult(portal, 0, async (proceed) => {
      await admin(unassignLine, { clientId, serviceLineNumber: numberAt(32) });
      const productId = PRODUCTS[4].productReferenceId;
      restartLine(portal.store, numberAt(28), { productId, at: portal.clock.now() });
      return proceed();
    });
    const batch = await runAsShown(TOP_UP, [4, 28, 32]);
    expect(await messagesOf(batch, 'failed')).toEqual([
      'This would cost 200.00 USD, not 50.00 USD. Nothing was changed.',
      'This line has changed hands since the batch was started',
    ]);
    expect([28, 32].map(topUpsAt)).toEqual([0, 0]);
  });

  it('waits for a line that is busy', async () => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    let isLocked;
    const locked = new Promise((resolve) => (isLocked = resolve));
    const hold = async (call, proceed) => {
      const text = JSON.stringify(call.input) ?? '';
      const isRelease = text.includes(`line-action#${numberAt(36)}`) && !text.includes('"Item"');
      if (!isRelease) return proceed();
      portal.host.interceptors.delete(hold);
      isLocked();
      await held;
      return proceed();
    };
    portal.host.interceptors.add(hold);
    const renaming = admin(renameLine, { serviceLineNumber: numberAt(36), nickname: 'Busy' });
    await locked;
    const { batchId } = await admin(startBatch, request(TOP_UP, [36]));
    const jobStatus = async () =>
      (await portal.storedItems('JOB')).find((each) => each.kind === 'batches').status;
    await expect.poll(jobStatus, { timeout: 30_000, interval: 500 }).toBe('succeeded');
    expect(topUpsAt(36)).toBe(0);
    release();
    await renaming;
    await portal.settle();
    portal.clock.advance(2 * MINUTE);
    await portal.fire('upkeep');
    expect((await admin(getBatch, { batchId })).counts).toMatchObject({ succeeded: 1, failed: 0 });
    expect(topUpsAt(36)).toBe(1);
  });

  it('waits to show what it bought when the budget runs out, and warns of a second', async () => {
    const allowance = async () =>
      (await admin(listFleetRows, { search: numberAt(8) })).items[0].allowanceGb;
    const before = await allowance();
    const limitAfterPurchase = ({ path }) => {
      if (!path.includes(`${numberAt(8)}/data/top-up`)) return;
      portal.faults.add({ path: /data-usage/, effect: { status: 429, retryAfterSeconds: 60 } });
    };
    portal.simulator.on('call', limitAfterPurchase);
    const { batchId } = await run(request(TOP_UP, [8]));
    portal.simulator.off('call', limitAfterPurchase);
    expect(topUpsAt(8)).toBe(1);

    portal.faults.clear();
    portal.clock.advance(3 * MINUTE);
    await portal.fire('upkeep');
    expect((await admin(getBatch, { batchId })).counts).toMatchObject({ succeeded: 1, pending: 0 });
    expect(topUpsAt(8)).toBe(1);
    expect(await allowance()).toBe(before + 100);
    expect(await previewOf(request(TOP_UP, [8]))).toMatchObject({
      warnCount: 1,
      lines: [{ warning: 'It was topped up in the last 24 hours' }],
    });
  });

  it('is closed to a tech admin, even as a dry run', async () => {
    await portal.addUser('tech@example.com', 'tech_admin');
    const tech = portal.as('tech@example.com');
    for (const command of [TOP_UP, { type: 'cancel', endNow: true }]) {
      for (const dryRun of [true, false]) {
        const wanted = { ...request(command, [0]), dryRun };
        await expect(tech(startBatch, wanted)).rejects.toMatchObject({ status: 403 });
      }
    }
  });
});

it('dates a downgrade for the bill date, and an upgrade for now', async () => {
  const productId = 'demo-mobile-priority-50gb-usd';
  const { preview, counts } = await runAsShown({ type: 'change_package', productId }, [13, 14, 15]);
  expect(preview).toMatchObject({
    changeCount: 2,
    nowCount: 1,
    per: 'month',
    totals: usd('300.00'),
  });
  expect(counts).toMatchObject({ succeeded: 2, skipped: 1 });
  expect(simulated(13).delayedProductId).toBe(productId);
  expect(simulated(14).productReferenceId).toBe(productId);
});

it('cancels, and resumes at a price that includes recurring data', async () => {
  expect((await runAsShown({ type: 'cancel', endNow: false }, [16, 17])).counts.succeeded).toBe(2);
  expect(simulated(16).endDate).not.toBeNull();
  const { preview, counts } = await runAsShown({ type: 'resume' }, [16, 17, 18]);
  expect(counts).toMatchObject({ succeeded: 2, skipped: 1 });
  // $40 for access, with four blocks at $25 or one at $125.
  expect(['140.00', '165.00']).toContain(preview.lines[1].price[0].amount);
  expect([16, 17].map((position) => simulated(position).endDate)).toEqual([null, null]);
});

it('sets recurring data, overage and the IP policy, and reboots every terminal', async () => {
  const blocks = [{ productId: 'demo-local-priority-50gb-block-usd', count: 7 }];
  const data = await runAsShown({ type: 'set_recurring_data', blocks }, [12, 17]);
  expect(data.preview.totals).toEqual(usd('215.00'));
  expect(planOf(portal.store, simulated(12)).recurring.at(-1).blocks).toEqual(blocks);

  await runAsShown({ type: 'set_overage', isOptedIn: true }, [18]);
  await runAsShown({ type: 'set_ip_policy', publicIp: true }, [18]);
  expect(simulated(18)).toMatchObject({ publicIp: true, optInProductId: expect.any(String) });

  const reboot = await runAsShown({ type: 'reboot' }, [2, 4]);
  expect(reboot.preview).toMatchObject({ changeCount: 1, skipCount: 1 });
  expect(portal.starlinkCalls.filter(({ path }) => path.endsWith('/reboot'))).toHaveLength(2);
});

it("keeps one client's router configuration from another's lines", async () => {
  await portal.addClient('Example Owners', [portal.lines[22], portal.lines[23]]);
  await portal.addClient('Example Strangers', [portal.lines[25]]);
  const { routersAt, routerAt } = simulatedRouters(portal);
  const { configId } = await admin(createRouterConfig, {
    nickname: 'Depots',
    ssid: 'Depots',
    password: 'depot-password',
    routerIds: [routerAt(22)],
  });
  const { preview } = await runAsShown({ type: 'assign_config', configId }, [22, 23, 25, 8]);
  expect(preview.lines.filter((line) => line.isSkipped).map((line) => line.effect)).toEqual([
    'Already as asked',
    'It would share a WiFi password with another client',
    'This line has no router',
  ]);
  expect(routersAt(23)[0].configId).toBe(configId);
  expect(routersAt(25)[0].configId).not.toBe(configId);
});

it('tags lines, and moves them to a client who gets none of the last one’s tags', async () => {
  await portal.addClient('Example Sellers', [portal.lines[26]]);
  const { clientId } = await portal.addClient('Example Buyers');
  const tagsAt = async (position) => (await admin(getLineDetails, portal.lines[position])).tags;
  await runAsShown({ type: 'change_tags', add: ['Solar', 'solar', 'Mine'] }, [26, 27]);
  await runAsShown({ type: 'change_tags', remove: ['MINE'] }, [27]);
  expect([await tagsAt(26), await tagsAt(27)]).toEqual([['Solar', 'Mine'], ['Solar']]);

  expect((await runAsShown({ type: 'set_client', clientId }, [26, 27])).counts.succeeded).toBe(2);
  expect((await admin(getLine, portal.lines[26])).clientId).toBe(clientId);
  expect([await tagsAt(26), await tagsAt(27)]).toEqual([[], ['Solar']]);

  await runAsShown({ type: 'set_client', clientId: null }, [27]);
  expect((await admin(getLine, portal.lines[27])).clientId).toBeNull();
  expect(await tagsAt(27)).toEqual([]);
});
