import { randomUUID } from 'node:crypto';
import { afterEach, describe, expect, it, onTestFinished } from 'vitest';
import {
  changePackage,
  getLinePackage,
  listLineProducts,
  listProducts,
  syncProducts,
} from '#shared/catalog/contracts';
import { MINUTE } from '#shared/time/durations';
import { cycleAt, PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { usePortal } from '../support/portal';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

const SMALL = 'demo-business-fixed-40gb-usd';
const LARGE = 'demo-business-fixed-1tb-usd';
const LARGEST = 'demo-business-fixed-2tb-usd';
const LOCAL = 'demo-local-priority-terminal-access-fee-usd';
const GLOBAL = 'demo-global-priority-terminal-access-fee-usd';

const portal = usePortal({ lines: 24 });
afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

const numberAt = (position) => portal.lines[position].serviceLineNumber;
const atStarlink = (position) => lines(portal.store).get(numberAt(position));
const rowAt = async (position) =>
  (await portal.admin(listLineProducts, { search: numberAt(position) })).items[0];
const ordersFor = (position) =>
  portal.starlinkCalls.filter(
    (call) => call.method === 'PUT' && call.path.includes(numberAt(position)),
  );
const change = (position, productId, applies, more = {}) =>
  portal.admin(changePackage, {
    serviceLineNumber: numberAt(position),
    productId,
    applies,
    recurringDataBlocks: [],
    changeId: randomUUID(),
    ...more,
  });

async function refreshed() {
  await portal.admin(syncProducts);
  await portal.settle();
  return portal.admin(listProducts);
}

describe('the product sync', () => {
  it('runs on connecting, and lists mobile packages first, then by price', async () => {
    const { items } = await portal.admin(listProducts);
    expect(items.map(({ price, isMobile }) => [price, isMobile])).toEqual([
      ['150.00', true],
      ['150.00', true],
      ['40.00', false],
      ['70.00', false],
      ['249.90', false],
      ['480.00', null],
    ]);
    expect(items[2].dataBlocks.map((block) => block.price)).toEqual(['25.00', '125.00']);
  });

  it('writes nothing while nothing changes', async () => {
    const { writeUnits } = await portal.measure(() => portal.fire('product-sync'), 'PRODUCTS');
    expect(writeUnits).toBe(0);
  });

  it('makes a float price exact, and stops selling the product once Starlink withdraws it', async () => {
    PRODUCTS.push({ ...PRODUCTS[2], productReferenceId: 'demo-float', price: 0.1 + 0.2 });
    await portal.fire('product-sync');
    PRODUCTS.pop();
    expect((await portal.admin(listProducts, { sort: 'price' })).items[0].price).toBe('0.30');

    expect((await refreshed()).items).toHaveLength(6);
    await expect(change(1, 'demo-float', 'next_bill_date')).rejects.toMatchObject({
      fields: { productId: expect.stringContaining('does not offer demo-float') },
    });
  });

  it('keeps its products through a failure, a listing with gaps and an empty one', async () => {
    portal.faults.add({ path: /^\/products/, effect: { status: 503 } });
    expect(await refreshed()).toMatchObject({
      items: { length: 6 },
      syncs: [{ error: 'Starlink answered 503' }],
    });
    portal.faults.clear();
    portal.faults.listings = 'gaps';
    expect(await refreshed()).toMatchObject({ items: { length: 6 }, syncs: [{ error: null }] });
    const all = PRODUCTS.splice(0);
    onTestFinished(() => void PRODUCTS.push(...all));
    expect(await refreshed()).toMatchObject({
      items: { length: 6 },
      syncs: [{ progress: { total: 0 } }],
    });
  });
});

describe('the products of lines', () => {
  it('are searched, sorted and paged, with unnamed lines last', async () => {
    const last = await portal.admin(listLineProducts, { page: 3, order: 'desc' });
    expect([last.total, last.items.length, last.items.at(-1).nickname]).toEqual([24, 4, null]);
    const mobile = await portal.admin(listLineProducts, { search: 'MOBILE-priority' });
    expect(mobile.total).toBe(6);
    expect(mobile.items[0]).toMatchObject({
      isMobile: true,
      currency: 'USD',
      overageName: expect.any(String),
    });
  });
});

describe('changing a package', () => {
  it('shows a downgrade as pending with its date, and can call it off', async () => {
    await change(1, SMALL, 'next_bill_date');
    const { pending, productId } = await rowAt(1);
    expect([productId, pending.productName, Date.parse(pending.date)]).toEqual([
      LARGE,
      'Business Fixed 40 GB',
      cycleAt(atStarlink(1), portal.clock.now()).end,
    ]);
    await portal.sync();
    expect((await rowAt(1)).pending).toEqual(pending);

    await change(1, LARGE, 'now');
    expect([(await rowAt(1)).pending, atStarlink(1).delayedProductId]).toEqual([null, null]);
  });

  it('applies an upgrade now, with its recurring blocks, and audits the price', async () => {
    const recurringDataBlocks = [{ productId: 'demo-global-priority-50gb-block-usd', count: 3 }];
    await change(6, GLOBAL, 'now', { recurringDataBlocks });
    expect(await rowAt(6)).toMatchObject({ productId: GLOBAL, isMobile: true, pending: null });
    expect(await portal.admin(getLinePackage, { serviceLineNumber: numberAt(6) })).toMatchObject({
      currentBlocks: recurringDataBlocks,
    });
    const audit = (await portal.storedItems('AUDIT')).find(
      (row) => row.action === 'line.package_changed' && row.subject.id === numberAt(6),
    );
    expect(audit).toMatchObject({
      result: 'succeeded',
      after: { monthlyPrice: [{ amount: '450.00', currency: 'USD' }] },
    });
  });

  it('changes only the blocks of the same package from the next bill date', async () => {
    const read = () => portal.admin(getLinePackage, { serviceLineNumber: numberAt(0) });
    const { currentBlocks } = await read();
    const recurringDataBlocks = [{ productId: 'demo-local-priority-500gb-block-usd', count: 2 }];
    await change(0, LOCAL, 'next_bill_date', { recurringDataBlocks });
    expect(await read()).toMatchObject({
      currentBlocks,
      nextBlocks: recurringDataBlocks,
      pendingProductId: null,
    });
    expect((await rowAt(0)).pending).toBeNull();
  });

  it('never resumes a cancelled line, even one that the portal still thinks is running', async () => {
    lines(portal.store).put(numberAt(5), { ...atStarlink(5), endDate: '2099-01-01T00:00:00Z' });
    for (const position of [5, 7]) {
      await expect(change(position, LARGEST, 'now')).rejects.toThrow('an order to resume it');
      expect(ordersFor(position)).toEqual([]);
    }
  });

  it('refuses a wrong timing, a foreign block and a package with too few terminals', async () => {
    const recurringDataBlocks = [{ productId: 'demo-global-priority-50gb-block-usd', count: 1 }];
    await expect(change(9, SMALL, 'now')).rejects.toThrow('on the next bill date, not now');
    await expect(change(9, LOCAL, 'next_bill_date', { recurringDataBlocks })).rejects.toThrow(
      'Local Priority has no data block',
    );
    await expect(change(2, LARGEST, 'now')).rejects.toThrow('This line has 2 terminals');
    expect([...ordersFor(9), ...ordersFor(2)]).toEqual([]);
  });

  it('buys once when the reply is lost, and when it is asked for several times', async () => {
    portal.faults.add({ method: 'PUT', times: 1, effect: 'reply-lost' });
    const more = { changeId: randomUUID() };
    await Promise.allSettled([change(10, LARGEST, 'now', more), change(10, LARGEST, 'now')]);
    expect(await change(10, LARGEST, 'now', more)).toEqual({ applies: 'now' });
    expect([ordersFor(10).length, (await rowAt(10)).productId]).toEqual([1, LARGEST]);
  });

  it('does not send again a change whose outcome is unknown', async () => {
    portal.faults.add({ method: 'PUT', times: 1, effect: 'request-lost' });
    const more = { changeId: randomUUID() };
    for (let attempt = 0; attempt < 2; attempt++) {
      await expect(change(14, LARGEST, 'now', more)).rejects.toMatchObject({
        code: 'starlink_unknown_outcome',
      });
    }
    expect([atStarlink(14).productReferenceId, (await rowAt(14)).productId]).toEqual([
      SMALL,
      SMALL,
    ]);
  });

  it.runIf(hasStarlinkOpenApi)("keeps to Starlink's OpenAPI file", async () => {
    const recurringDataBlocks = [{ productId: 'demo-local-priority-500gb-block-usd', count: 2 }];
    await change(12, LOCAL, 'next_bill_date', { recurringDataBlocks });
    await change(13, LARGEST, 'now');
    const calls = portal.starlinkCalls.filter((call) => /product|recurring/.test(call.path));
    expect(checkAgainstStarlink(calls)).toMatchObject({
      problems: [],
      undeclared: [],
      checked: { length: 3 },
    });
  });
});
