import { randomUUID } from 'node:crypto';
import { beforeAll, expect, it } from 'vitest';
import * as clients from '#shared/clients/contracts';
import { endService, renameLine } from '#shared/line-actions/contracts';
import * as statements from '#shared/statements/contracts';
import * as terms from '#shared/statements/terms-contracts';
import * as starlink from '../../infra/simulator/billing/controls';
import { setUsage } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';
import { calculate, rowsOf } from '../support/statements';

const LOCAL = 'demo-local-priority-terminal-access-fee-usd';
const BLOCK = 'demo-local-priority-50gb-block-usd';
const [SMALL, MEDIUM, LARGE] = [250, 500, 1000].map((price) =>
  starlink.meteredPlan(`plan-${price}`, `Plan ${price}`, price, 100),
);
const on = ({ productReferenceId }) => ({ productId: productReferenceId });
const blocks = (count) => [{ productId: BLOCK, count }];
const pooled = { productId: LOCAL, dataPoolId: 'SHARED' };

/** April has 30 days, and everything sells at its cost plus 20%. */
const FLEET = {
  ended: on(MEDIUM),
  excused: on(MEDIUM),
  started: { ...on(MEDIUM), at: Date.parse('2027-04-21') },
  upgraded: on(SMALL),
  neverDowngraded: on(MEDIUM),
  heavy: pooled,
  light: pooled,
  handedOver: { productId: LOCAL, blocks: blocks(1) },
  switched: { productId: LOCAL, blocks: blocks(4) },
  inAdvance: on(MEDIUM),
  revised: on(SMALL),
};
const NAMES = Object.keys(FLEET);

const portal = usePortal({ lines: NAMES.length, connected: false, now: '2027-04-01T09:00:00Z' });
const number = (name) => portal.lines[NAMES.indexOf(name)].serviceLineNumber;
const ofLine = (name) => ({ serviceLineNumber: number(name) });
const order = (name, wanted, at) =>
  starlink.placeOrder(portal.store, number(name), wanted, Date.parse(at));
const travelTo = async (time) => {
  portal.clock.set(Date.parse(time));
  await portal.sync();
  await portal.fire('usage-round');
};
const assign = ({ clientId }, names, effectiveAt) =>
  portal.admin(clients.assignLines, {
    clientId,
    serviceLineNumbers: names.map(number),
    effectiveAt,
  });
const months = {};
const close = async (month, at) => {
  await travelTo(at);
  expect(await calculate(portal, statements.finaliseStatements, month)).toMatchObject({
    flagCount: 0,
  });
  months[month] = await rowsOf(portal, month);
};
const rowsFor = (name, month = '2027-04') =>
  months[month].filter((row) => row.serviceLineNumber === number(name));
const brief = (name, month) =>
  rowsFor(name, month).map(
    (row) =>
      `${row.clientName} ${row.kind} ${row.daysCharged}d ${row.amount} for ${row.cost.amount}`,
  );
let acme, birch, cedar, credit;

beforeAll(async () => {
  const { store } = portal;
  const { accountNumber } = portal.lines[0];
  const at = Date.parse('2027-03-01');
  for (const plan of [SMALL, MEDIUM, LARGE]) starlink.addProduct(store, plan);
  starlink.setBillDay(store, accountNumber, 1);
  starlink.addPool(store, accountNumber, { dataPoolId: 'SHARED', blocks: blocks(4), from: at });
  for (const [name, plan] of Object.entries(FLEET)) {
    starlink.restartLine(store, number(name), { at, ...plan });
    setUsage(store, number(name), {});
  }
  setUsage(store, number('heavy'), { '2027-04-05': { priorityGB: 90 } });
  setUsage(store, number('light'), { '2027-04-06': { priorityGB: 30 } });
  setUsage(store, number('handedOver'), {
    '2027-04-05': { priorityGB: 45 },
    '2027-04-20': { priorityGB: 60 },
  });
  for (const name of ['handedOver', 'revised'])
    order(name, { kind: 'opt', isOptedIn: true }, '2027-03-02');
  await portal.connect();

  acme = await portal.addClient('Acme');
  birch = await portal.addClient('Birch');
  cedar = await portal.addClient('Cedar');
  await assign(
    acme,
    NAMES.filter((name) => name !== 'inAdvance'),
    '2027-01-01T00:00:00Z',
  );
  await assign(cedar, ['inAdvance'], '2027-01-01T00:00:00Z');
  await portal.admin(terms.setMarkup, { percent: '20 %' });
  await portal.admin(terms.setMarkup, { ...cedar, percent: '40' });
  await portal.admin(terms.setClientTerms, { ...cedar, billsInAdvance: true });
  await portal.admin(terms.setClientTerms, { ...cedar, discountPercent: '10' });
  credit = {
    ...cedar,
    creditId: randomUUID(),
    date: '2027-04-10',
    amount: '15',
    currency: 'USD',
    reason: 'Outage',
  };
  await portal.admin(terms.addCredit, credit);
  await portal.admin(terms.addCredit, credit);

  portal.clock.set(Date.parse('2027-04-03T12:00Z'));
  await portal.admin(endService, { ...ofLine('ended'), endNow: true });
  await portal.admin(endService, { ...ofLine('excused'), endNow: true, clientPays: 'last_day' });
  await portal.admin(clients.unassignLine, { ...acme, ...ofLine('ended') });
  await portal.admin(renameLine, { ...ofLine('ended'), nickname: 'Next Site' });
  order('neverDowngraded', { kind: 'product', ...on(SMALL) }, '2027-04-03');
  order('neverDowngraded', { kind: 'cancel', endNow: false }, '2027-04-03T01:00Z');
  order(
    'switched',
    { kind: 'top-up', productId: 'demo-local-priority-50gb-top-up-usd', count: 1 },
    '2027-04-03',
  );

  portal.clock.set(Date.parse('2027-04-17T09:00Z'));
  order('upgraded', { kind: 'product', ...on(LARGE) }, '2027-04-16');
  order('switched', { kind: 'product', ...on(MEDIUM) }, '2027-04-16');
  for (const name of ['upgraded', 'handedOver']) {
    await portal.admin(clients.unassignLine, {
      ...acme,
      ...ofLine(name),
      effectiveAt: '2027-04-16T00:00:00Z',
    });
    await assign(birch, [name], '2027-04-16T00:00:00Z');
  }
  await close('2027-04', '2027-05-01T06:00Z');

  await portal.admin(terms.setClientTerms, { ...cedar, billsInAdvance: false });
  await portal.admin(terms.setEarlyEnd, { earlyEnd: 'last_day' });
  await portal.admin(terms.removeCredit, credit);
  await close('2027-05', '2027-06-01T06:00Z');

  const revised = { priorityGB: 110, optInPriorityGB: 110 };
  starlink.reviseUsage(store, number('revised'), '2027-04-09', revised, Date.parse('2027-06-20'));
  await close('2027-06', '2027-07-01T06:00Z');
}, 120_000);

it.each([
  ['ended', ['Acme plan 30d 600.00 for 500.00']],
  ['excused', ['Acme plan 3d 60.00 for 500.00']],
  ['started', ['Acme plan 10d 200.00 for 166.67']],
  ['upgraded', ['Acme plan 15d 150.00 for 125.00', 'Birch plan 15d 600.00 for 500.00']],
  ['neverDowngraded', ['Acme plan 30d 600.00 for 500.00']],
  // The pool's four blocks cost 100, and these lines used 90 and 30 GB.
  ['heavy', ['Acme plan 30d 48.00 for 40.00', 'Acme recurring_data 0d 90.00 for 75.00']],
  ['light', ['Acme plan 30d 48.00 for 40.00', 'Acme recurring_data 0d 30.00 for 25.00']],
  [
    'handedOver',
    [
      'Acme plan 15d 24.00 for 20.00',
      'Acme recurring_data 15d 15.00 for 12.50',
      'Birch plan 15d 24.00 for 20.00',
      'Birch recurring_data 15d 15.00 for 12.50',
      'Birch top_up 0d 60.00 for 50.00',
    ],
  ],
  [
    'switched',
    [
      'Acme plan 15d 24.00 for 20.00',
      'Acme plan 15d 300.00 for 250.00',
      'Acme recurring_data 30d 120.00 for 100.00',
      'Acme top_up 0d 30.00 for 25.00',
    ],
  ],
])('bills the line "%s" as worked out by hand', (name, expected) => {
  expect(brief(name)).toEqual(expected);
});

it('revises no early end when the setting changes', () => {
  expect(months['2027-05'].filter((row) => row.isAdjustment && row.serviceLineNumber)).toEqual([]);
});

it('splits a pool equally in a cycle without use', () => {
  expect(brief('light', '2027-05').at(-1)).toBe('Acme recurring_data 0d 60.00 for 50.00');
});

it('bills each day once for a client that goes into advance and back', () => {
  // 500 plus 40%, less 10%.
  expect(Object.keys(months).map((month) => brief('inAdvance', month))).toEqual([
    ['Cedar plan 30d 630.00 for 500.00', 'Cedar plan 31d 630.00 for 500.00'],
    ['Cedar plan 0d 0.00 for 0.00'],
    ['Cedar plan 30d 630.00 for 500.00'],
  ]);
  expect(rowsFor('inAdvance', '2027-05')).toMatchObject([{ advance: 'settled', daysHeld: 31 }]);
});

it('gives a credit once, takes a removed one back, and refuses one that does not fit', async () => {
  const credits = Object.values(months).map((rows) =>
    rows.filter((row) => !row.serviceLineNumber).map((row) => row.amount),
  );
  expect(credits).toEqual([['-15.00'], ['15.00'], []]);
  const add = (fields) => portal.admin(terms.addCredit, { ...credit, ...fields });
  await expect(add({ amount: '1.005' })).rejects.toThrow('has 2 decimals');
  await expect(add({ date: '2027-03-31' })).rejects.toThrow('Nothing before 2027-04-01');
});

it('bills a revision that comes after the next bill date, with nobody refreshing the line', () => {
  const overage = rowsFor('revised', '2027-06').find((row) => row.kind === 'overage');
  expect(overage).toMatchObject({ isAdjustment: true, quantity: 10, amount: '6.00' });
});

it("keeps a line's later name off the copy of a client that left it", async () => {
  const copy = await portal.admin(statements.getPrintableStatement, { ...acme, month: '2027-04' });
  expect(rowsFor('ended')[0].nickname).toBe('Next Site');
  expect(copy.items.find((row) => row.serviceLineNumber === number('ended')).nickname).toBeNull();
});

it('pages through the rows of the clients that a search finds', async () => {
  const query = { month: '2027-04', search: 'r', limit: 5 };
  const pages = await Promise.all(
    [1, 2].map((page) => portal.admin(statements.listStatementRows, { ...query, page })),
  );
  expect(pages.flatMap((page) => page.items)).toEqual(
    months['2027-04'].filter((row) => row.clientName !== 'Acme'),
  );
});
