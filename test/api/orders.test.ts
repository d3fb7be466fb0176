import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, describe, expect, it } from 'vitest';
import { testAccount } from '#shared/accounts/contracts';
import { listAttention } from '#shared/attention/contracts';
import { changePackage } from '#shared/catalog/contracts';
import * as actions from '#shared/line-actions/contracts';
import * as pricing from '#shared/pricing/contracts';
import { setDefaultItem } from '#shared/statements/price-contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { getLineUsage } from '#shared/usage/contracts';
import * as controls from '../../infra/simulator/billing/controls';
import { PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';
import { activation, madeFor, runRequest } from '../support/requests';

const portal = usePortal({ lines: 21, connected: false });
const [LOCAL, FIXED_1TB, FIXED_40GB, MOBILE, GLOBAL] = PRODUCTS;
const LOCAL_PLUS = { ...LOCAL, productReferenceId: 'local-plus', name: 'Local Plus', price: 60 };
const blocksOf = (product, count) => [{ productId: product.blocks[0].productId, count }];

const numberOf = (position) => portal.lines[position].serviceLineNumber;
const simulated = (number) => lines(portal.store).get(number);
const act = (operation, position, fields = {}) =>
  portal.admin(operation, {
    serviceLineNumber: numberOf(position),
    purchaseId: randomUUID(),
    changeId: randomUUID(),
    ...fields,
  });
const planAt = (position) => act(actions.getLinePlan, position);
const change = (position, { productReferenceId }, applies, recurringDataBlocks = []) =>
  act(changePackage, position, { productId: productReferenceId, applies, recurringDataBlocks });

async function cancelAndResume(position, endNow = false) {
  await act(actions.endService, position, { endNow });
  await act(actions.resumeService, position);
  return planAt(position);
}

beforeAll(async () => {
  const { store } = portal;
  const at = portal.clock.now() - 60 * DAY;
  const start = (position, { productReferenceId: productId }, data) =>
    controls.restartLine(store, numberOf(position), { productId, at, ...data });
  controls.addProduct(store, LOCAL_PLUS);
  const pool = { dataPoolId: 'DP-1', blocks: blocksOf(LOCAL, 10), from: at };
  controls.addPool(store, portal.lines[0].accountNumber, pool);
  start(0, LOCAL, { dataPoolId: 'DP-1' });
  start(8, LOCAL, { blocks: blocksOf(LOCAL, 4) });
  start(12, GLOBAL, { blocks: blocksOf(GLOBAL, 1) });
  start(14, FIXED_40GB);
  const yesterday = new Date(portal.clock.now() - DAY).toISOString().slice(0, 10);
  setUsage(store, numberOf(14), { [yesterday]: { priorityGB: 45, optInPriorityGB: 45 } });
  await portal.connect();
});

afterEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

describe('an activation', () => {
  it.each([
    [undefined, false],
    [true, true],
  ])('with isOptedIn %s leaves the line opted in: %s', async (isOptedIn, expected) => {
    const { status, result } = await runRequest(portal, activation(portal, { isOptedIn }));
    const { serviceLineNumber } = result;
    const { items } = await portal.admin(listAttention, { kind: 'no_ceiling' });
    expect(status).toBe('completed');
    expect(simulated(serviceLineNumber).optInProductId !== null).toBe(expected);
    expect(JSON.stringify(items).includes(serviceLineNumber)).toBe(expected);
  });

  it('opens no line on a block plan without data, unless it is pooled', async () => {
    const bare = activation(portal, { productId: LOCAL.productReferenceId });
    expect((await runRequest(portal, bare)).error).toContain('at least one recurring');
    expect(madeFor(portal, bare).lines).toBe(0);
    const pooled = activation(portal, { productId: LOCAL.productReferenceId, dataPoolId: 'DP-1' });
    const { result } = await runRequest(portal, pooled);
    expect(await portal.admin(actions.getLinePlan, result)).toMatchObject({ dataPoolId: 'DP-1' });
  });

  it('goes on when Starlink refuses the product list, which a test of the account names', async () => {
    const { accountNumber } = portal.lines[0];
    portal.clock.advance(6 * MINUTE);
    controls.setBilling(portal.store, accountNumber, { refusesProducts: true });
    const { productsProblem } = await portal.admin(testAccount, { accountNumber });
    const { status } = await runRequest(portal, activation(portal));
    controls.setBilling(portal.store, accountNumber, { refusesProducts: false });
    expect(productsProblem).toContain('No products are loaded');
    expect(status).toBe('completed');
  });
});

describe('a package change', () => {
  it('is refused for a block plan without data', async () => {
    await expect(change(2, GLOBAL, 'now')).rejects.toThrow('at least one recurring data block');
    const emptied = act(actions.setRecurringData, 4, { blocks: [] });
    await expect(emptied).rejects.toThrow('at least one recurring data block');
  });

  it('keeps a line in its pool, as does a resume', async () => {
    await change(0, LOCAL_PLUS, 'now');
    const kept = { product: { name: 'Local Plus' }, dataPoolId: 'DP-1', active: true };
    expect(await planAt(0)).toMatchObject(kept);
    expect(await cancelAndResume(0, true)).toMatchObject(kept);
  });

  it('shows the new allowance and overage rate at once', async () => {
    expect((await planAt(14)).overagePricePerGb).toBe('0.5');
    await change(14, MOBILE, 'now');
    expect((await planAt(14)).overagePricePerGb).toBe('2');
    expect((await act(getLineUsage, 14)).cycles[0].allowanceGb).toBe(50);
  });

  it('is not overwritten by a change of recurring data while it is pending', async () => {
    await change(12, LOCAL, 'next_bill_date', blocksOf(LOCAL, 3));
    const order = act(actions.setRecurringData, 12, { blocks: blocksOf(GLOBAL, 2) });
    await expect(order).rejects.toThrow('changes to Local Priority on its next bill date');
    expect((await planAt(12)).pendingProductBlocks).toEqual(blocksOf(LOCAL, 3));
  });

  it('stops a top-up that was shown at $25 from buying at $100', async () => {
    const command = { type: 'top_up', count: 1 };
    const preview = { serviceLineNumbers: [numberOf(16)], command, isLive: true };
    const [{ plan: shown }] = (await portal.admin(actions.previewLineCommand, preview)).items;
    await change(16, GLOBAL, 'now', blocksOf(GLOBAL, 1));
    const order = act(actions.topUpLine, 16, { count: 1, shown });
    await expect(order).rejects.toThrow('This would cost 100.00 USD, not 25.00 USD');
  });
});

describe('a resume', () => {
  it('keeps a pending downgrade', async () => {
    await change(13, FIXED_40GB, 'next_bill_date');
    expect(await cancelAndResume(13)).toMatchObject({
      endDate: null,
      product: { productId: FIXED_1TB.productReferenceId },
      pendingProductId: FIXED_40GB.productReferenceId,
    });
  });

  it('keeps a pending cut in blocks', async () => {
    await act(actions.setRecurringData, 8, { blocks: blocksOf(LOCAL, 1) });
    expect(await cancelAndResume(8)).toMatchObject({
      currentBlocks: blocksOf(LOCAL, 4),
      nextBlocks: blocksOf(LOCAL, 1),
    });
  });

  it('opts the line out again if Starlink opts it in', async () => {
    const optIn = ({ method, path }) => {
      if (method !== 'PUT' || !path.endsWith('/product')) return;
      const order = { kind: 'opt', isOptedIn: true };
      controls.placeOrder(portal.store, numberOf(17), order, portal.clock.now());
    };
    portal.simulator.on('call', optIn);
    const plan = await cancelAndResume(17, true);
    portal.simulator.off('call', optIn);
    expect(plan).toMatchObject({ active: true, isOptedIn: false });
  });
});

it('a price-list item says what it prices', async () => {
  const item = { productType: 'Services', name: 'Office', price: '300', currency: 'USD' };
  const { itemId } = await portal.admin(pricing.createPriceItem, item);
  const productKey = `plan:${FIXED_1TB.productReferenceId}`;
  await portal.admin(setDefaultItem, { productKey, itemId });
  expect(await portal.admin(pricing.getPriceItemUses, { itemId })).toEqual({
    products: ['Business Fixed 1 TB'],
    clientPriceCount: 0,
    lineCount: 0,
    formerLineCount: 0,
  });
});
