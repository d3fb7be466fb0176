import { beforeAll, expect, it } from 'vitest';
import { listAsks } from '#shared/asks/contracts';
import { listAttention } from '#shared/attention/contracts';
import { getMapStatuses, listLines } from '#shared/fleet/contracts';
import { listInvoiceMail } from '#shared/invoice-mail/contracts';
import { listInvoices } from '#shared/invoices/contracts';
import { invoiceStatusSchema } from '#shared/ledger/standing';
import { listRecipients } from '#shared/notices/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { listPools } from '#shared/pools/contracts';
import { getLineTrack } from '#shared/positions/contracts';
import { getOffer, listPurchases } from '#shared/purchases/contracts';
import { getBillingFigures } from '#shared/receivables/contracts';
import { getReconciliation } from '#shared/reconciliation/contracts';
import { listRequests } from '#shared/requests/contracts';
import { listStatementMonths } from '#shared/statements/contracts';
import { listSuspensions } from '#shared/suspension/contracts';
import { getMe } from '#shared/users/contracts';
import { addBillingHistory } from '../../infra/demo/billing-history';
import { DEMO_PASSWORD } from '../../infra/demo/demo';
import { addTravellers } from '../../infra/demo/moving-lines';
import { SOLAR_SITE } from '../../infra/demo/downtime-steps';
import { seedDemo } from '../../infra/demo/seed';
import { addDemoSpareKits } from '../../infra/simulator/demo/spare-kits';
import { scriptSession } from '../support/command';
import { mailTo } from '../support/mail';
import { usePortal } from '../support/portal';
import { countsOf } from '../support/requests';
import { rowsOf } from '../support/statements';

// The smallest fleet on which every step has a line to work on.
const portal = usePortal({ lines: 34, connected: false });

beforeAll(async () => {
  const { host, simulator } = portal;
  addDemoSpareKits(portal.store, portal.accountNumber);
  addTravellers(simulator);
  addBillingHistory(simulator);
  const finish = await seedDemo({ host, simulator, call: portal.admin });
  await finish();
  await portal.fire('notices');
  await portal.passTime(15_000);
});

it('has a view-only user who can sign in and see lines', async () => {
  const call = await scriptSession(portal.origin, 'viewer@example.com', DEMO_PASSWORD);
  expect(await call(getMe.path)).toMatchObject({ role: 'client', viewOnly: true });
  expect((await call(listLines.path)).total).toBeGreaterThan(0);
});

it('has bought a top-up, opted in to overage and cancelled a line', async () => {
  const done = (await portal.storedItems('AUDIT')).filter((row) => row.result === 'succeeded');
  expect(done.map((row) => row.action)).toEqual(
    expect.arrayContaining(['line.topped_up', 'line.overage_changed', 'line.cancelled']),
  );
});

it('has requests of each kind, in the states that they are there to show', async () => {
  expect(await countsOf(portal, 'activation')).toMatchObject({
    completed: 1,
    failed: 1,
    cancelled: 1,
  });
  expect(await countsOf(portal, 'unlocking')).toMatchObject({ pending: 1, cancelled: 1 });
  expect(await countsOf(portal, 'address_change')).toMatchObject({ completed: 1, processing: 1 });
});

it('holds a move in progress without a failed write in the audit log', async () => {
  const rows = await portal.storedItems('AUDIT');
  const moves = rows.filter((row) => row.action === 'address.updated');
  expect(moves.map((row) => row.result)).toEqual(['succeeded']);
});

it('has recipients, a delivered notice, and notes on what needs attention', async () => {
  const { items } = await portal.admin(listRecipients);
  expect(items.map((each) => each.address).sort()).toEqual([
    'client@example.com',
    'operations@example.com',
  ]);
  expect(mailTo(portal, 'operations@example.com')).toMatchObject([
    { subject: expect.stringMatching(/test/i) },
  ]);
  expect((await portal.admin(listAttention, { snoozed: true })).items).toMatchObject([
    { kind: 'obstructed', acknowledgement: { note: expect.stringContaining('trees') } },
  ]);
});

it('has lines on the move with their tracks, and a dish far from its address', async () => {
  const { moving } = await portal.admin(getMapStatuses);
  expect(moving).toHaveLength(3);
  for (const { serviceLineNumber } of moving) {
    const { points } = await portal.admin(getLineTrack, { serviceLineNumber });
    expect(points.length).toBeGreaterThan(30);
  }
  expect((await portal.admin(listAttention, { kind: 'far_from_address' })).items).toHaveLength(1);
});

it('has a solar site, whose nights are no outages', async () => {
  const { serviceLineNumber } = portal.lines[SOLAR_SITE];
  const uptime = await portal.admin(getLineUptime, { serviceLineNumber });
  expect(uptime.outages).toEqual([]);
  expect(uptime.expectedMs).toBeGreaterThan(0);
});

it('has closed last month', async () => {
  const thisMonth = new Date(portal.clock.now()).toISOString().slice(0, 7);
  expect((await portal.admin(listStatementMonths)).openMonth).toBe(thisMonth);
});

it('has an upgrade, an early end, a pool and a late revision on its statements', async () => {
  const [draft, closed] = (await portal.admin(listStatementMonths)).items;
  const ofLine = async ({ month }, position, kind) =>
    (await rowsOf(portal, month)).filter(
      (row) =>
        row.serviceLineNumber === portal.lines[position].serviceLineNumber && row.kind === kind,
    );
  expect(await ofLine(closed, 30, 'plan')).toMatchObject([{}, { daysCharged: 10 }]);
  const [ended] = await ofLine(closed, 29, 'plan');
  expect(ended.daysHeld).toBeLessThan(ended.daysCharged);
  const [share] = await ofLine(closed, 16, 'recurring_data');
  const [otherShare] = await ofLine(closed, 28, 'recurring_data');
  // Of the pool's two blocks. A line may have started after the cycle began.
  expect(Math.min(share.quantity, otherShare.quantity)).toBeGreaterThan(0);
  expect(share.quantity + otherShare.quantity).toBeLessThan(2.001);
  expect(await ofLine(draft, 33, 'overage')).toContainEqual(
    expect.objectContaining({ isAdjustment: true }),
  );
});

it("has a pool, and findings on Starlink's invoice", async () => {
  expect((await portal.admin(listPools)).items).toMatchObject([{ memberCount: 2 }]);
  const { kinds } = await portal.admin(getReconciliation);
  expect(kinds.map(({ kind }) => kind).sort()).toEqual([
    'hardware',
    'no_client',
    'not_invoiced',
    'price',
    'unknown_line',
  ]);
});

it('has months of invoices, in every state', async () => {
  const { items } = await portal.admin(listInvoices, { limit: 100 });
  const invoices = items.filter(({ kind }) => kind === 'invoice');
  const states = new Set(invoices.map(({ status }) => status));
  expect(states).toEqual(new Set(invoiceStatusSchema.options));
  expect(new Set(invoices.map(({ date }) => date.slice(0, 7))).size).toBe(5);
});

it('has billed much the same each month', async () => {
  const { months } = await portal.admin(getBillingFigures, { currency: 'USD' });
  const billed = months.slice(-5).map((month) => Number(month.billed));
  expect(Math.min(...billed) / Math.max(...billed)).toBeGreaterThan(0.75);
});

it("has only last month's invoices left to send, and one that bounced", async () => {
  const { items, counts } = await portal.admin(listInvoiceMail, { show: 'ready' });
  const today = new Date(portal.clock.now()).toISOString().slice(0, 10);
  expect(items.map(({ date }) => date)).toEqual(Array(11).fill(today));
  expect(counts.problem).toBe(1);
});

it('has a rollout scheduled for a client', async () => {
  const { items } = await portal.admin(listRequests, { type: 'activation' });
  const scheduled = items.filter(({ scheduledFor }) => scheduledFor);
  expect(scheduled.map(({ clientName }) => clientName)).toEqual(
    Array(3).fill('Demo Schools Trust'),
  );
});

it('has a manager who has bought a top-up and can buy more, and two open requests', async () => {
  const manager = portal.as('manager@example.com');
  const { items } = await manager(listAsks, {});
  expect(items.map(({ kind }) => kind).sort()).toEqual(['fault', 'new_site']);
  const [{ serviceLineNumber }] = (await manager(listPurchases, { clientId: items[0].clientId }))
    .items;
  expect((await manager(getOffer, { serviceLineNumber })).topUps[0].obstacle).toBeNull();
});

it('proposes to suspend a chain of shops', async () => {
  const { items } = await portal.admin(listSuspensions);
  expect(items[0]).toMatchObject({ stage: 'proposed', clientName: 'Placeholder Retail' });
});
