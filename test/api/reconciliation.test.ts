import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { listAttention } from '#shared/attention/contracts';
import { sumOf } from '#shared/money/money';
import { getPool, joinPool, listPools, setPoolTopUp } from '#shared/pools/contracts';
import {
  acceptFinding,
  getReconciliation,
  getStarlinkInvoice,
  listFindings,
  listMargins,
  listStarlinkInvoices,
} from '#shared/reconciliation/contracts';
import {
  draftStatements,
  getClientStatement,
  listClientStatements,
  listStatementMonths,
} from '#shared/statements/contracts';
import * as starlink from '../../infra/simulator/billing/controls';
import { invoiceControls } from '../../infra/simulator/billing/issued-invoices';
import { credentials } from '../../infra/simulator/records';
import { ADMIN, usePortal } from '../support/portal';
import {
  addClientOfOld,
  BLOCK,
  LOCAL,
  openPool,
  readPools,
  syncInvoices,
  TOP_UP,
} from '../support/reconciliation';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';
import { calculate, sell } from '../support/statements';

const SMALL = 'demo-business-fixed-40gb-usd';
const LARGE = 'demo-business-fixed-2tb-usd';
const at = (date) => Date.parse(`2031-${date}Z`);

// The bill day is the 10th, and the cycle from April 10 has 30 days.
const portal = usePortal({ lines: 10, connected: false, now: '2031-05-25T12:00:00Z' });
const month = '2031-05';
const number = {};
let invoiceId;

beforeAll(async () => {
  const { store, accountNumber } = portal;
  const names = 'steady upgraded started ended blocks pooled alsoPooled cheap spare other';
  for (const [position, name] of names.split(' ').entries()) {
    number[name] = portal.lines[position].serviceLineNumber;
  }
  const longAgo = at('01-10T00:00');
  const start = (name, plan) => starlink.restartLine(store, number[name], { at: longAgo, ...plan });
  const order = (name, wanted, date) => starlink.placeOrder(store, number[name], wanted, at(date));
  openPool(portal, 'farms', longAgo);
  for (const name of ['steady', 'spare', 'other']) start(name, { productId: LARGE });
  for (const name of ['upgraded', 'ended', 'cheap']) start(name, { productId: SMALL });
  for (const name of ['pooled', 'alsoPooled'])
    start(name, { productId: LOCAL, dataPoolId: 'farms' });
  start('blocks', { productId: LOCAL, blocks: [{ productId: BLOCK, count: 2 }] });
  start('started', { productId: LARGE, at: at('04-30T09:30') });
  order('ended', { kind: 'cancel', endNow: true }, '04-12T15:00');
  order('blocks', { kind: 'top-up', productId: TOP_UP, count: 3 }, '04-20T08:00');
  order('upgraded', { kind: 'product', productId: LARGE }, '04-25T00:00');
  order('cheap', { kind: 'opt', isOptedIn: true }, '02-01T00:00');
  starlink.setBilling(store, accountNumber, { taxRate: 0.15 });

  await portal.connect();
  await addClientOfOld(portal, 'Acme', portal.lines);
  invoiceId = starlink.invoicesOf(store, accountNumber, portal.clock.now()).at(-1).invoiceId;
});

async function reconcileWith(errors, state = undefined) {
  invoiceControls(portal.store).put(invoiceId, { errors, state });
  portal.clock.advance(60_000);
  return syncInvoices(portal);
}

const findingsOf = async (filter = {}) =>
  (await portal.admin(listFindings, { month, limit: 100, ...filter })).items;

const charge = (productReferenceId, unitPrice, serviceLineNumber) => ({
  kind: 'extra',
  line: {
    productReferenceId,
    productDescription: productReferenceId,
    unitPrice,
    serviceLineNumbers: serviceLineNumber ? [serviceLineNumber] : [],
    servicePeriodStartDate: '2031-05-10T00:00:00Z',
    servicePeriodEndDate: '2031-06-10T00:00:00Z',
  },
});

describe("Starlink's invoices", () => {
  it.each([false, true])(
    'match to the cent in clean months (lines grouped: %s)',
    async (isGrouped) => {
      starlink.setBilling(portal.store, portal.accountNumber, { groupsLines: isGrouped });
      // An invoice that was unpaid is read again.
      await reconcileWith([], 'unpaid');
      const summary = await reconcileWith([]);
      starlink.setBilling(portal.store, portal.accountNumber, { groupsLines: false });

      for (const each of summary.months) expect(await findingsOf({ month: each })).toEqual([]);
      const issued = starlink.invoicesOf(portal.store, portal.accountNumber, portal.clock.now());
      const subtotal = sumOf(issued.at(-1).invoiceLines.map((line) => line.subTotal)).toFixed(2);
      const { body } = await portal.request(ADMIN, 'GET', `/starlink-invoices/${invoiceId}`);
      expect(body).toMatchObject({ subtotal, matched: subtotal, findings: [] });
      expect(summary).toMatchObject({ month, lost: [], margin: { costBasis: 'invoiced' } });
      expect((await portal.admin(listStarlinkInvoices)).total).toBe(issued.length);
    },
  );

  it('are matched from where a run stopped when it had no time left', async () => {
    await reconcileWith([], 'unpaid');
    // A run reads the usage of the pool's members, and then that of all lines.
    let usageReads = 0;
    const slowly = (call, proceed) => {
      if (call.action === 'BatchGetItem' && ++usageReads === 2) portal.clock.advance(270_000);
      return proceed();
    };
    const errors = [{ kind: 'repriced', serviceLineNumber: number.steady, unitPrice: 9999 }];
    invoiceControls(portal.store).put(invoiceId, { errors });
    portal.host.interceptors.add(slowly);
    await expect(syncInvoices(portal)).rejects.toThrow('queued');
    portal.clock.advance(60_000);
    await portal.fire('upkeep');
    portal.host.interceptors.delete(slowly);

    expect((await portal.admin(getReconciliation)).syncs).toMatchObject([{ status: 'succeeded' }]);
    expect(await findingsOf()).toMatchObject([{ serviceLineNumber: number.steady }]);
    expect(usageReads).toBe(3);
    await reconcileWith([], 'unpaid');
  });

  it('give up each of ten planted errors with its amount', async () => {
    const { steady, other, spare, blocks, ended, upgraded } = number;
    const summary = await reconcileWith([
      { kind: 'repriced', serviceLineNumber: steady, unitPrice: 500 },
      { kind: 'repriced', serviceLineNumber: other, unitPrice: 473 },
      { kind: 'requantified', serviceLineNumber: blocks, productReferenceId: TOP_UP, quantity: 5 },
      charge(LARGE, 480, upgraded),
      charge(SMALL, 70, ended),
      charge(SMALL, 70, 'SL-0000000-00000-00'),
      charge('regulatory-fee', 12.34),
      charge(TOP_UP, 25, spare),
      { kind: 'extra', line: { unitPrice: 349, quantity: 2 } },
      { kind: 'missing', serviceLineNumber: spare, productReferenceId: LARGE },
    ]);

    const found = (await findingsOf()).map((f) => [f.kind, f.serviceLineNumber, f.amount]);
    expect(found.sort()).toEqual(
      [
        ['price', steady, '20.00'],
        ['price', other, '-7.00'],
        ['quantity', blocks, '50.00'],
        ['quantity', upgraded, '480.00'],
        ['after_end', ended, '70.00'],
        ['unknown_line', 'SL-0000000-00000-00', '70.00'],
        ['unexplained', null, '12.34'],
        ['quantity', spare, '25.00'],
        ['hardware', null, '698.00'],
        ['not_invoiced', spare, '480.00'],
      ].sort(),
    );
    expect(summary.lost).toEqual([{ amount: '727.34', currency: 'USD' }]);
    for (const paging of [{}, { limit: 4, page: 2 }]) {
      const invoice = await portal.admin(getStarlinkInvoice, { invoiceId, ...paging });
      const amounts = invoice.findings.map((finding) => finding.amount);
      expect(sumOf([invoice.matched, ...amounts]).toFixed(2)).toBe(invoice.subtotal);
    }
  });

  it('keep an acceptance through a sync, and reopen it when the amount changes', async () => {
    const repriced = (unitPrice) => [
      { kind: 'repriced', serviceLineNumber: number.steady, unitPrice },
    ];
    await reconcileWith(repriced(510));
    const [{ findingId, amount }] = await findingsOf();
    const acceptance = { month, findingId, amount, note: 'New contract' };
    await portal.admin(acceptFinding, acceptance);
    expect(await syncInvoices(portal)).toMatchObject({ openCount: 0, lostOpen: [] });

    expect(await reconcileWith(repriced(600))).toMatchObject({ openCount: 1 });
    await expect(portal.admin(acceptFinding, acceptance)).rejects.toThrow('changed to $120.00');
  });

  it('are in Needs Attention once overdue, until paid', async () => {
    const dueRows = async () =>
      (await portal.admin(listAttention)).items.filter(
        (row) => row.kind === 'starlink_invoice_due',
      );
    const summary = await reconcileWith([], 'unpaid');
    expect(summary.accounts[0].balances[0].amount).toBe(summary.dueSoon[0].unpaid);
    expect(await dueRows()).toMatchObject([{ detail: expect.stringContaining('2031-05-17') }]);
    await reconcileWith([]);
    expect(await dueRows()).toEqual([]);
  });

  it('say that the Financial permission is missing, and keep what was read', async () => {
    await reconcileWith([]);
    const summary = await withForbidden('/billing', () => syncInvoices(portal));
    expect(summary).toMatchObject({ accounts: [{ mayRead: false }], invoiceCount: 1 });
  });
});

async function withForbidden(path, work) {
  const { store, credential } = portal;
  credentials(store).put(credential.clientId, { ...credential, forbiddenPaths: [path] });
  try {
    return await work();
  } finally {
    credentials(store).put(credential.clientId, credential);
  }
}

describe('pools', () => {
  it("list their members with each one's share, and switch automatic top-up", async () => {
    await readPools(portal);
    const { pool, items } = await portal.admin(getPool, { poolId: 'farms' });
    expect(pool).toMatchObject({ name: 'Farms', totalGb: 500, hasAutomaticTopUp: false });
    expect(items.map((member) => member.serviceLineNumber).sort()).toEqual(
      [number.pooled, number.alsoPooled].sort(),
    );
    expect(items[0].usedGb + items[1].usedGb).toBeCloseTo(pool.usedGb, 1);

    for (const isEnabled of [true, false]) {
      await portal.admin(setPoolTopUp, { poolId: 'farms', isEnabled });
      portal.clock.advance(1000);
      await readPools(portal);
      expect((await portal.admin(listPools)).items[0].hasAutomaticTopUp).toBe(isEnabled);
    }
  });

  it('are none where Starlink refuses to list them', async () => {
    await withForbidden('/data-pools', () => readPools(portal));
    expect(await portal.admin(listPools)).toMatchObject({
      total: 0,
      syncs: [{ status: 'succeeded' }],
    });
    await readPools(portal);
  });
});

/** Lines have named their pool since October, and the file is July's. */
function withoutLinePools(call) {
  if (call.path !== '/service-lines') return call;
  const text = JSON.stringify(call.reply.body);
  const body = JSON.parse(text, (key, value) => (key === 'dataPoolId' ? undefined : value));
  return { ...call, reply: { ...call.reply, body } };
}

function checkCallsOf({ starlinkCalls }) {
  const calls = starlinkCalls.filter(
    ({ path, query }) => /billing|pool|recurring/.test(path) || query.has('dataPoolId'),
  );
  const { checked, ...faults } = checkAgainstStarlink(calls.map(withoutLinePools));
  expect(faults).toEqual({ problems: [], undeclared: [] });
  return checked;
}

// Whatever the tests above sent and received keeps to the file too.
if (hasStarlinkOpenApi) afterAll(() => void checkCallsOf(portal));

// A portal of its own, as a line joins the pool for good.
describe.runIf(hasStarlinkOpenApi)('each billing and pool call', () => {
  const other = usePortal({ lines: 3, connected: false, now: '2031-05-25T12:00:00Z' });

  it("keeps to Starlink's OpenAPI file", async () => {
    const [pooled, blocks, upgraded] = other.lines.map((line) => line.serviceLineNumber);
    const longAgo = at('01-10T00:00');
    const start = (line, plan) => starlink.restartLine(other.store, line, { at: longAgo, ...plan });
    openPool(other, 'farms', longAgo);
    start(pooled, { productId: LOCAL, dataPoolId: 'farms' });
    start(blocks, { productId: LOCAL, blocks: [{ productId: BLOCK, count: 2 }] });
    start(upgraded, { productId: SMALL });
    starlink.placeOrder(
      other.store,
      upgraded,
      { kind: 'product', productId: LARGE },
      at('04-25T00:00'),
    );
    await other.connect();
    await syncInvoices(other);
    await readPools(other);
    await other.admin(setPoolTopUp, { poolId: 'farms', isEnabled: false });
    await other.admin(joinPool, { poolId: 'farms', serviceLineNumber: blocks });
    const checked = checkCallsOf(other);
    expect(checked.map((name) => name.replace(/\{.+?\}/g, '*'))).toEqual([
      'GET /billing/balance',
      'GET /billing/invoices',
      'GET /billing/invoices/*',
      'GET /data-pools',
      'GET /data-pools/usage',
      'GET /service-lines',
      'GET /service-lines/*/billing-cycles/partial-periods',
      'POST /data-pools/*/set-automatic-top-up',
      'PUT /service-lines/*/data/recurring',
    ]);
  });
});

describe('a line with no client, and one sold below cost', () => {
  const other = usePortal({ lines: 2, connected: false, now: '2031-05-12T12:00:00Z' });

  it('are found, and an invoice is flagged before it is overdue', async () => {
    starlink.setBillDay(other.store, other.accountNumber, 10);
    for (const { serviceLineNumber } of other.lines) {
      starlink.restartLine(other.store, serviceLineNumber, {
        productId: LARGE,
        at: at('01-10T00:00'),
      });
    }
    await other.connect();
    await addClientOfOld(other, 'Acme', [other.lines[0]]);
    await sell(other, `plan:${LARGE}`, 'Internet', '450');
    await syncInvoices(other);

    const { items } = await other.admin(listFindings, { month });
    expect(items).toMatchObject([
      { kind: 'no_client', serviceLineNumber: other.lines[1].serviceLineNumber, amount: '480.00' },
      { kind: 'below_cost', clientName: 'Acme', amount: '30.00' },
    ]);
    expect((await other.admin(listMargins, { month })).items).toMatchObject([
      { clientName: 'Acme', costBasis: 'invoiced', margin: [{ amount: '-30.00' }] },
    ]);
    const { dueSoon } = await other.admin(getReconciliation);
    expect(dueSoon).toMatchObject([{ status: 'Outstanding', unpaid: '960.00' }]);
  });
});

describe("a statement's margin", () => {
  const other = usePortal({ lines: 1, connected: false, now: '2031-05-25T12:00:00Z' });
  const usd = (amount) => [{ amount, currency: 'USD' }];

  it('uses the invoiced cost once there is one, and keeps the expected one', async () => {
    const { store, accountNumber } = other;
    const [{ serviceLineNumber }] = other.lines;
    starlink.setBillDay(store, accountNumber, 10);
    starlink.restartLine(store, serviceLineNumber, { productId: LARGE, at: at('01-10T00:00') });
    const april = starlink.invoicesOf(store, accountNumber, other.clock.now()).at(-2);
    const repriced = { kind: 'repriced', serviceLineNumber, unitPrice: 500 };
    starlink.plantInvoiceError(store, april.invoiceId, repriced);
    await other.connect();
    const clientId = await addClientOfOld(other, 'Acme', other.lines);
    await sell(other, `plan:${LARGE}`, 'Internet', '600');
    await calculate(other, draftStatements, month);
    await syncInvoices(other);

    const statements = [
      (await other.admin(listStatementMonths)).items[0],
      (await other.admin(listClientStatements, { month })).items[0],
      (await other.admin(getClientStatement, { month, clientId })).statement,
    ];
    for (const statement of statements) {
      expect(statement).toMatchObject({ cost: usd('480.00'), margin: usd('120.00') });
      expect(statement.invoiced).toEqual({
        costBasis: 'invoiced',
        excess: usd('20.00'),
        cost: usd('500.00'),
        margin: usd('100.00'),
      });
    }
  });
});
