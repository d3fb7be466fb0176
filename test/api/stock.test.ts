import { afterEach, describe, expect, it } from 'vitest';
import { getBatch, listBatchItems } from '#shared/batches/contracts';
import { unassignLine } from '#shared/clients/contracts';
import { offboardClient, reviewOffboarding } from '#shared/offboarding/contracts';
import { approveRequest, listOrders } from '#shared/requests/contracts';
import { checkRollout, getRollout, startRollout, stopRollout } from '#shared/rollouts/contracts';
import { createRouterConfig } from '#shared/routers/contracts';
import * as stock from '#shared/stock/contracts';
import { listRemovedTerminals, listSpareTerminals } from '#shared/terminals/contracts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { terminals } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';
import { madeFor, outcomeOf } from '../support/requests';
import { rollOut, rolloutInput, site } from '../support/rollouts';

const portal = usePortal({ lines: 16 });
afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
const dishesAt = (position) => terminalsOf(portal.store, lineAt(position).serviceLineNumber);
const spare = (serial) => addSpareKit(portal.store, serial, portal.accountNumber);
const listed = async (search) => (await portal.admin(stock.listKits, { search })).items[0];
const stagesOf = async (rollout) =>
  (await portal.admin(getRollout, rollout)).sites.map((each) => each.stage);
const swapAt = (position, device) => ({
  ...lineAt(position),
  terminalId: dishesAt(position)[0].userTerminalId,
  device,
  oldKitState: 'faulty',
});

describe('a rollout', () => {
  it('names what is wrong with each site', async () => {
    const good = site(portal, 2);
    const { sites } = await portal.admin(checkRollout, {
      sites: [
        good,
        site(portal, 3, { kitId: good.kitId.toLowerCase() }),
        site(portal, 4, { kitId: dishesAt(1)[0].kitSerialNumber }),
        site(portal, 5, { product: 'Gold' }),
        site(portal, 6, { latitude: 17.8 }),
        site(portal, 7, { client: 'Nobody' }),
      ],
    });
    expect(sites.map((each) => each.verdict)).toEqual(['ready', ...Array(5).fill('problem')]);
    expect(sites.slice(1).map((each) => each.notes[0])).toEqual(
      ['Row 2 has', 'on service line', 'no package', 'Is it -17.8', 'No client'].map((text) =>
        expect.stringContaining(text),
      ),
    );
  });

  it('waits for its date, and opens no line twice when sent twice', async () => {
    const orders = async () => (await portal.admin(listOrders, { show: 'all' })).items;
    const earlier = new Set((await orders()).map((each) => each.requestId));
    const sites = [site(portal, 2), site(portal, 3)];
    const goLiveDate = toIso(portal.clock.now() + DAY).slice(0, 10);
    const input = await rolloutInput(portal, sites, { goLiveDate });
    await expect(portal.admin(startRollout, { ...input, monthlyCost: [] })).rejects.toThrow('cost');
    const [rollout] = await Promise.all([
      rollOut(portal, input),
      rollOut(portal, { ...input, requestId: 'rival' }).catch(() => null),
    ]);
    await portal.fire('requests');
    expect(await stagesOf(rollout)).toEqual(['scheduled', 'scheduled']);
    const scheduled = async () =>
      (await orders())
        .filter((each) => !earlier.has(each.requestId))
        .flatMap((each) => each.scheduledFor ?? []);
    expect(await scheduled()).toEqual(sites.map(() => `${goLiveDate}T00:00:00.000Z`));

    portal.clock.advance(DAY);
    await portal.fire('requests');
    await portal.settle();
    expect(await stagesOf(rollout)).toEqual(['not_online', 'not_online']);
    expect(await scheduled()).toEqual([]);
    await expect(rollOut(portal, { ...input, requestId: 'again' })).rejects.toThrow('already');
    expect(sites.map((each) => madeFor(portal, each).lines)).toEqual([1, 1]);
  });

  it('can be called off, and then sent again', async () => {
    const sites = [site(portal, 2)];
    const goLiveDate = toIso(portal.clock.now() + 30 * DAY).slice(0, 10);
    const rollout = await rollOut(portal, await rolloutInput(portal, sites, { goLiveDate }));
    await portal.admin(stopRollout, rollout);
    await portal.settle();
    expect(await stagesOf(rollout)).toEqual(['cancelled']);
    const again = await rollOut(portal, await rolloutInput(portal, sites, { goLiveDate }));
    expect(await stagesOf(again)).toEqual(['scheduled']);
  });
});

describe('replacing a dish', () => {
  it('can be finished after a failure, with the WiFi, and never offers the dead kit', async () => {
    const { configId } = await portal.admin(createRouterConfig, {
      routerIds: [dishesAt(0)[0].routers[0].routerId],
      nickname: 'Lodge',
      ssid: 'Lodge',
      password: 'example-password',
    });
    const kit = spare('KIT72000001');
    const swap = swapAt(0, kit.kitSerialNumber);
    portal.faults.add({ method: 'POST', path: /user-terminals/, effect: { status: 422 } });
    await expect(portal.admin(stock.replaceDish, swap)).rejects.toThrow();
    expect(dishesAt(0)).toEqual([]);
    expect((await portal.admin(stock.getDishReplacement, lineAt(0))).unfinished).not.toBeNull();

    portal.faults.clear();
    await portal.admin(stock.replaceDish, swap);
    await portal.admin(stock.replaceDish, swap);
    expect(dishesAt(0)).toMatchObject([
      { kitSerialNumber: 'KIT72000001', routers: [{ configId }] },
    ]);
    expect(await portal.admin(stock.getDishReplacement, lineAt(0))).toEqual({ unfinished: null });
    expect(await listed(swap.terminalId)).toMatchObject({ state: 'faulty', version: 1 });
    for (const offers of [listSpareTerminals, listRemovedTerminals]) {
      expect(JSON.stringify(await portal.admin(offers, lineAt(0)))).not.toContain(swap.terminalId);
    }
    const history = await portal.admin(stock.getKitHistory, { terminalId: swap.terminalId });
    expect(JSON.stringify(history)).toMatch(/Taken off.*Faulty/);
  });

  it('leaves the old kit on if the new one is faulty', async () => {
    const kit = spare('KIT72000002');
    const mark = { terminalId: kit.userTerminalId, version: 0, state: 'faulty', place: 'Van' };
    await portal.admin(stock.updateKit, mark);
    await expect(portal.admin(stock.updateKit, mark)).rejects.toThrow('Someone else');
    const swap = swapAt(1, kit.kitSerialNumber);
    await expect(portal.admin(stock.replaceDish, swap)).rejects.toThrow('faulty');
    expect(dishesAt(1)[0].userTerminalId).toBe(swap.terminalId);
    terminals(portal.store).put(kit.userTerminalId, { ...kit, accountNumber: null });
    expect(await listed('KIT72000002')).toMatchObject({ state: 'released' });
  });
});

it('offboards a client as it was reviewed', async () => {
  const { clientId } = await portal.addClient('Leaving', [portal.lines[15]]);
  const stale = await portal.admin(reviewOffboarding, { clientId });
  await portal.addUser('leaving@example.com', 'client', [clientId]);
  const start = ({ reviewId }) =>
    portal.admin(offboardClient, { clientId, reviewId, requestId: 'go', kits: 'recover' });
  await expect(start(stale)).rejects.toThrow('Review them again');

  const [dish] = dishesAt(15);
  const batch = await start(await portal.admin(reviewOffboarding, { clientId }));
  await portal.settle();
  expect((await portal.admin(getBatch, batch)).counts).toMatchObject({ succeeded: 3, failed: 0 });
  expect(await portal.admin(reviewOffboarding, { clientId })).toMatchObject({
    lines: [{ active: false, kits: [] }],
    users: [],
  });
  expect(await listed(dish.userTerminalId)).toMatchObject({ state: 'returned' });
});

it('releases no kit of a line that went to another client while the release waited', async () => {
  const { clientId } = await portal.addClient('Releasing', [portal.lines[14]]);
  const { reviewId } = await portal.admin(reviewOffboarding, { clientId });
  const choice = { clientId, reviewId, requestId: 'release', kits: 'release' };
  const { batchId } = await portal.admin(offboardClient, choice);
  await portal.settle();
  const { items } = await portal.admin(listBatchItems, { batchId, status: 'succeeded' });
  const { requestId } = items.at(-1).detail;
  const before = dishesAt(14);

  await portal.admin(unassignLine, { clientId, ...lineAt(14) });
  await portal.addClient('Arriving', [portal.lines[14]]);
  await portal.admin(approveRequest, { requestId });
  expect((await outcomeOf(portal, { requestId })).error).toContain('another client');
  expect(dishesAt(14)).toHaveLength(before.length);
});
