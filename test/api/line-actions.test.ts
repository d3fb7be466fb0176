import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, it } from 'vitest';
import { listAuditLog } from '#shared/audit/contracts';
import { getLine } from '#shared/fleet/contracts';
import * as actions from '#shared/line-actions/contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { cycleAt, planOf, PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

const portal = usePortal({ lines: 17 });
const simulated = (position) => lines(portal.store).get(portal.lines[position].serviceLineNumber);
const act = (operation, position, fields = {}) =>
  portal.admin(operation, {
    serviceLineNumber: simulated(position).serviceLineNumber,
    purchaseId: randomUUID(),
    ...fields,
  });
const planAt = (position) => portal.admin(actions.getLinePlan, simulated(position));
const topUps = (position) =>
  planOf(portal.store, simulated(position)).topUps.map((each) => each.count);
afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

describe('a top-up', () => {
  it('is priced and dated first, and bought once however often it is sent', async () => {
    const nextBillDate = new Date(cycleAt(simulated(0), portal.clock.now()).end).toISOString();
    expect(await planAt(0)).toMatchObject({ product: { topUp: { price: '25.00' } }, nextBillDate });
    const order = { purchaseId: randomUUID(), count: 2 };
    const earlier = new Set((await portal.storedItems('AUDIT')).map((row) => row.sk));
    await Promise.allSettled([1, 2, 3].map(() => act(actions.topUpLine, 0, order)));
    await act(actions.topUpLine, 0, order);
    await expect(act(actions.topUpLine, 0, { ...order, count: 3 })).rejects.toMatchObject({
      status: 409,
    });
    expect(topUps(0)).toEqual([2]);
    const audit = (await portal.storedItems('AUDIT')).filter(
      (row) => row.action === 'line.topped_up' && !earlier.has(row.sk),
    );
    expect(audit).toMatchObject([{ result: 'succeeded', after: { count: 2 } }]);
  });

  it('buys once when its reply is lost', async () => {
    portal.faults.add({ path: /top-up/, effect: 'reply-lost' });
    await act(actions.topUpLine, 4, { count: 1 });
    expect(topUps(4)).toEqual([1]);
  });

  it('is not sent again when nothing shows, and the next dialog is warned', async () => {
    portal.faults.add({ path: /top-up/, times: 1, effect: { status: 500 } });
    const order = { purchaseId: randomUUID(), count: 1 };
    for (let attempt = 0; attempt < 2; attempt++) {
      await expect(act(actions.topUpLine, 8, order)).rejects.toThrow('An admin must check');
    }
    expect([topUps(8), (await planAt(8)).unconfirmedTopUpAt]).toEqual([[], expect.any(String)]);
    const { items } = await portal.admin(listAuditLog, { result: 'pending' });
    expect(items.map((row) => row.action)).toEqual(['line.topped_up', 'line.topped_up']);
  });

  it("gives Starlink's reason, and may be tried again after a refusal", async () => {
    portal.faults.add({ path: /top-up/, times: 1, effect: { refusal: 'Payment overdue' } });
    const order = { purchaseId: randomUUID(), count: 1 };
    await expect(act(actions.topUpLine, 12, order)).rejects.toThrow('Payment overdue');
    await act(actions.topUpLine, 12, order);
    expect(topUps(12)).toEqual([1]);
    await expect(act(actions.topUpLine, 1, { count: 1 })).rejects.toThrow('has no top-up');
  });
});

describe('the other actions', () => {
  it('change recurring data from the next cycle, or from this one', async () => {
    const { currentBlocks } = await planAt(0);
    const blocks = [{ productId: PRODUCTS[0].blocks[0].productId, count: 9 }];
    await act(actions.setRecurringData, 0, { blocks });
    expect(await planAt(0)).toMatchObject({ currentBlocks, nextBlocks: blocks });
    await act(actions.setRecurringData, 0, { blocks, applyNow: true });
    expect((await planAt(0)).currentBlocks).toContainEqual(blocks[0]);
  });

  it('turn overage on and off', async () => {
    for (const isOptedIn of [true, false]) {
      await act(actions.setOverage, 1, { isOptedIn });
      expect(simulated(1).optInProductId !== null).toBe(isOptedIn);
    }
  });

  it('rename a line at Starlink and in the portal', async () => {
    await act(actions.renameLine, 1, { nickname: 'New Name' });
    expect([simulated(1).nickname, (await portal.admin(getLine, simulated(1))).nickname]).toEqual([
      'New Name',
      'New Name',
    ]);
  });

  it("withdraw a cancellation without buying the next cycle's blocks now", async () => {
    const { currentBlocks } = await planAt(12);
    const blocks = [{ productId: PRODUCTS[0].blocks[0].productId, count: 9 }];
    await act(actions.setRecurringData, 12, { blocks });
    await act(actions.endService, 12, { endNow: false });
    await act(actions.resumeService, 12);
    expect(await planAt(12)).toMatchObject({ currentBlocks, nextBlocks: blocks, endDate: null });
  });

  it("cancel now or at the cycle's end, and resume", async () => {
    await act(actions.endService, 13, { endNow: true });
    await act(actions.endService, 14, { endNow: false });
    expect([simulated(13).active, simulated(14).active]).toEqual([false, true]);
    portal.clock.advance(32 * DAY);
    await act(actions.resumeService, 13);
    expect([simulated(13).active, simulated(14).active]).toEqual([true, false]);
    await expect(act(actions.resumeService, 13)).rejects.toThrow('not cancelled');
  });

  it.skipIf(!hasStarlinkOpenApi)(
    "follow Starlink's OpenAPI file (needs STARLINK_OPENAPI)",
    async () => {
      const blocks = [{ productId: PRODUCTS[0].blocks[0].productId, count: 9 }];
      await act(actions.topUpLine, 16, { count: 1 });
      await act(actions.setRecurringData, 16, { blocks });
      for (const isOptedIn of [true, false]) await act(actions.setOverage, 16, { isOptedIn });
      await act(actions.renameLine, 16, { nickname: 'Checked' });
      await act(actions.endService, 16, { endNow: false });
      await act(actions.resumeService, 16);
      expect(checkAgainstStarlink(portal.starlinkCalls).problems).toEqual([]);
    },
  );
});
