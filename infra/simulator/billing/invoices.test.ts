import { describe, expect, it } from 'vitest';
import { usageReplyOf } from '../usage/present';
import { invoiceLinesOn } from './invoices';
import type { Books, Subscription } from './model';
import { applyOrder, startSubscription, type Order } from './orders';
import { partialPeriodsOf } from './periods';
import { meteredPlan, PRODUCTS } from './products';

// April has 30 days.
const april = (day: number, time = '00:00') =>
  Date.parse(`2027-04-01T${time}Z`) + (day - 1) * 864e5;
const [MARCH, APRIL, MAY, JUNE] = [
  Date.UTC(2027, 2),
  april(1),
  Date.UTC(2027, 4),
  Date.UTC(2027, 5),
];
const SMALL = meteredPlan('small', 'Small', 250, 300);
const LARGE = meteredPlan('large', 'Large', 1000, 3000);
const products = [...PRODUCTS, SMALL, LARGE];
const LOCAL = 'demo-local-priority-terminal-access-fee-usd';
const BLOCK = { productId: 'demo-local-priority-50gb-block-usd', count: 1 };
const small = { productId: SMALL.productReferenceId };
const large = { productId: LARGE.productReferenceId };
const local = { productId: LOCAL, blocks: [BLOCK] };

type Start = Omit<Parameters<typeof startSubscription>[0], 'billDay' | 'serviceLineNumber'>;

function line(start: Start, at: number, orders: [number, Order][] = [], number = 'SL-1') {
  return orders.reduce(
    (held, [when, order]) => applyOrder(held, order, when, products),
    startSubscription({ ...start, serviceLineNumber: number, billDay: 1 }, at),
  );
}

function books(subscriptions: Subscription[], gbByDay: Record<number, number> = {}): Books {
  const demandOf = (_line: string, day: number) => ({ wantedGb: gbByDay[day] ?? 0 });
  return { products, subscriptions, pools: [], revisions: [], demandOf };
}

const amounts = (from: Books, date: number) => invoiceLinesOn(from, date).map((l) => l.subTotal);
const aprilOf = (from: Books) => usageReplyOf(from, 'SL-1', april(30, '23:59'), 0).billingCycles[0];

describe('plans', () => {
  it('cost $625 for an upgrade from $250 to $1,000 halfway through', () => {
    const upgraded = line(small, MARCH, [[april(16), { kind: 'product', ...large }]]);
    expect(amounts(books([upgraded]), APRIL)).toEqual([250]);
    expect(amounts(books([upgraded]), MAY)).toEqual([1000, -125, 500]);
    expect(partialPeriodsOf(upgraded, MAY)).toEqual([
      {
        productReferenceId: small.productId,
        periodStart: '2027-04-01T00:00:00.000Z',
        periodEnd: '2027-04-16T00:00:00.000Z',
      },
    ]);
  });

  it('are prorated from the start, allowance and blocks too', () => {
    const started = books([line(local, april(16))]);
    expect(amounts(started, APRIL)).toEqual([]);
    expect(amounts(started, MAY)).toEqual([40, 25, 20, 12.5]);
    expect(usageReplyOf(started, 'SL-1', april(20), 0).servicePlan?.usageLimitGB).toBe(25);
  });

  it('are not refunded on ending early, nor charged again on resuming', () => {
    const end: [number, Order] = [april(3), { kind: 'cancel', endNow: true }];
    expect(amounts(books([line(small, MARCH, [end])]), MAY)).toEqual([]);
    const resumed = line(small, MARCH, [end, [april(9), { kind: 'product', ...small }]]);
    expect(amounts(books([resumed]), MAY)).toEqual([250]);
  });

  it('wait for the bill day to go down, and never start on a line that ends then', () => {
    const downgrade: [number, Order] = [april(5), { kind: 'product', ...small }];
    expect(amounts(books([line(large, MARCH, [downgrade])]), MAY)).toEqual([250]);
    const ended = line(large, MARCH, [downgrade, [april(6), { kind: 'cancel', endNow: false }]]);
    expect(amounts(books([ended]), MAY)).toEqual([]);
  });
});

describe('data', () => {
  it('counts all use while opted in, and buys one block each time that it runs out', () => {
    const cycle = aprilOf(books([line(local, MARCH)], { [april(2)]: 200 }));
    expect(cycle).toMatchObject({ totalPriorityGB: 200, totalOptInPriorityGB: 200 });
    expect(cycle?.dataPoolUsage[0]?.dataBlocks.slice(1)).toMatchObject(
      ['06', '12', '18'].map((hour) => ({
        dataBlockType: 'Overage',
        blocksCount: 1,
        startDateUtc: `2027-04-02T${hour}:00:00+00:00`,
      })),
    );
  });

  it('goes on charging for 30 minutes after opting out', () => {
    const out = line(small, MARCH, [[april(3), { kind: 'opt', isOptedIn: false }]]);
    const used = books([out], { [april(2)]: 300, [april(3)]: 480 });
    expect(aprilOf(used)).toMatchObject({ totalPriorityGB: 310, totalStandardGB: 470 });
    expect(amounts(used, MAY)).toEqual([250, 5]);
  });

  it('puts a late revision on the next invoice', () => {
    const revised = books([line(small, MARCH)], { [april(2)]: 320 });
    const counted = { priorityGB: 350 };
    revised.revisions.push({ serviceLineNumber: 'SL-1', day: april(2), counted, at: MAY + 1 });
    expect([amounts(revised, MAY), amounts(revised, JUNE)]).toEqual([
      [250, 10],
      [250, 15],
    ]);
  });

  it("bills a pool's blocks once, naming its members", () => {
    const member = { productId: LOCAL, dataPoolId: 'DP-1' };
    const pooled = books([line(member, MARCH), line(member, MARCH, [], 'SL-2')], {
      [april(2)]: 40,
    });
    const automaticTopUp = [{ from: MARCH, isEnabled: true }];
    pooled.pools.push({ ...member, nickname: null, from: MARCH, blocks: [BLOCK], automaticTopUp });
    expect(invoiceLinesOn(pooled, MAY).slice(2)).toMatchObject([
      {
        productDescription: '50 GB Data Block',
        subTotal: 25,
        serviceLineNumbers: ['SL-1', 'SL-2'],
      },
      { productDescription: '50 GB Top-Up', subTotal: 25, serviceLineNumbers: ['SL-1', 'SL-2'] },
    ]);
  });
});
