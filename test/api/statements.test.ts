import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import * as clients from '#shared/clients/contracts';
import { topUpLine } from '#shared/line-actions/contracts';
import { listPriceItems, updatePriceItem } from '#shared/pricing/contracts';
import * as statements from '#shared/statements/contracts';
import * as prices from '#shared/statements/price-contracts';
import { MINUTE } from '#shared/time/durations';
import { catalogSteps } from '../../infra/demo/catalog-steps';
import { assignFleet } from '../../infra/demo/fleet-steps';
import { closeLastMonth, priceLines } from '../../infra/demo/statement-steps';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { setRecurringBlocks } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';
import { addItem, calculate, monthOf, rowsOf, sell } from '../support/statements';

const { draftStatements, finaliseStatements } = statements;
const LOCAL = 'demo-local-priority-terminal-access-fee-usd';
const BLOCK = 'demo-local-priority-50gb-block-usd';
const SMALL = 'demo-business-fixed-40gb-usd';
const LARGE = 'demo-business-fixed-1tb-usd';
const usd = (amount) => ({ amount, currency: 'USD' });

describe('a simulated month', () => {
  const portal = usePortal({ lines: 3, connected: false, now: '2027-02-15T09:00:00Z' });
  const number = (position) => portal.lines[position].serviceLineNumber;
  const travelTo = async (time) => {
    portal.clock.set(Date.parse(time));
    await portal.fire('usage-round');
  };
  const assign = ({ clientId }, position, effectiveAt) =>
    portal.admin(clients.assignLines, {
      clientId,
      serviceLineNumbers: [number(position)],
      effectiveAt,
    });
  const topUp = (count) =>
    portal.admin(topUpLine, { serviceLineNumber: number(0), purchaseId: randomUUID(), count });
  const brief = (rows) =>
    rows.map((row) => [
      row.clientName,
      row.description,
      row.daysHeld,
      row.usageGb,
      `${row.amount} ${row.currency}`,
      row.cost.amount,
      row.margin,
    ]);
  const adjustmentsOf = async (month) =>
    brief((await rowsOf(portal, month)).filter((row) => row.isAdjustment));
  const campUsage = {
    '2027-02-09': { priorityGB: 99 },
    '2027-02-10': { priorityGB: 10, nonBillableGB: 1 },
    '2027-02-20': { priorityGB: 5, standardGB: 2.5 },
    '2027-02-21': { priorityGB: 20 },
    '2027-03-09': { priorityGB: 1.25 },
    '2027-03-10': { priorityGB: 77 },
  };
  let acme, birch, cedar, install, march;

  beforeAll(async () => {
    const fleet = [
      ['Camp', LOCAL, '2026-11-10'],
      ['Depot', SMALL, '2026-11-01'],
      ['Mill', LARGE, '2026-11-15'],
    ];
    for (const [position, [nickname, productReferenceId, day]] of fleet.entries()) {
      const changes = {
        nickname,
        productReferenceId,
        billDay: Number(day.slice(8)),
        startDate: `${day}T00:00:00+00:00`,
      };
      lines(portal.store).put(number(position), { ...portal.lines[position], ...changes });
    }
    setRecurringBlocks(portal.store, portal.lines[0], 0, [{ productId: BLOCK, count: 2 }]);
    setUsage(portal.store, number(0), campUsage);
    setUsage(portal.store, number(1), { '2027-03-31': { priorityGB: 52, optInPriorityGB: 12 } });
    setUsage(portal.store, number(2), { '2027-03-01': { priorityGB: 300 } });
    await portal.connect();

    acme = await portal.addClient('Acme');
    birch = await portal.addClient('Birch');
    cedar = await portal.addClient('Cedar');
    await assign(acme, 0, '2027-01-01T00:00:00Z');
    await assign(acme, 1, '2027-01-01T00:00:00Z');
    await assign(cedar, 2, '2027-01-01T00:00:00Z');
    const access = await sell(portal, `plan:${LOCAL}`, 'Access', '100');
    await sell(portal, `recurring_data:${BLOCK}`, 'Data', '35');
    await sell(portal, 'top_up:demo-local-priority-50gb-top-up-usd', 'Top-up', '40', 'one_off');
    await sell(portal, `plan:${SMALL}`, 'Small', '90');
    const large = await sell(portal, `plan:${LARGE}`, 'Large', '320');
    install = await addItem(portal, 'Install', '180', 'one_off');
    await portal.admin(prices.setClientPrice, { ...birch, itemId: access, price: '80' });
    await portal.admin(prices.setClientPrice, {
      ...cedar,
      itemId: large,
      price: '300',
      currency: 'EUR',
    });

    await topUp(1);
    await travelTo('2027-02-20T14:00:00Z');
    await portal.admin(clients.unassignLine, { ...acme, serviceLineNumber: number(0) });
    await assign(birch, 0);
    await travelTo('2027-02-25T09:00:00Z');
    await topUp(2);
    await travelTo('2027-03-20T09:00:00Z');
  });

  it('refuses a price that does not fit', async () => {
    await expect(
      portal.admin(prices.setDefaultItem, { productKey: `plan:${SMALL}`, itemId: install }),
    ).rejects.toThrow('needs a monthly item');
    await expect(
      portal.admin(prices.setClientPrice, { ...acme, itemId: install, price: '1.005' }),
    ).rejects.toThrow('at most 2 decimals');
  });

  /** It attaches an item once, however often that is asked. */
  async function attachItems() {
    const serviceLineNumbers = [number(1), 'SL-0'];
    const care = await addItem(portal, 'Care', '31');
    const attach = async (itemId, firstDay) =>
      (await portal.admin(prices.attachItem, { itemId, serviceLineNumbers, firstDay })).results;
    const both = await Promise.all([1, 2].map(() => attach(install, '2027-03-05')));
    expect(both.flat().filter(({ error }) => error === null)).toHaveLength(1);
    expect(await attach(care, '2027-03-12')).toMatchObject([
      { error: null },
      { error: 'Service line not found' },
    ]);
    expect((await attach(care, '2027-03-15'))[0].error).toBe('This line already has this item');
    await portal.admin(prices.endAttachment, {
      serviceLineNumber: number(1),
      itemId: care,
      firstDay: '2027-03-12',
      lastDay: '2027-03-21',
    });
  }

  /** It flags what is unpriced, unconverted or not yet synced, and does not finalise. */
  async function flagMarch() {
    await expect(portal.admin(finaliseStatements, { month: '2027-03' })).rejects.toThrow(
      'March 2027 has not ended yet',
    );
    portal.clock.set(Date.parse('2027-04-01T00:01:00Z'));
    const flagsOf = async () => {
      const month = await calculate(portal, finaliseStatements, '2027-03', { acceptedFlags: 'x' });
      expect(month.finalisedBy).toBeNull();
      expect(month.margin).toBeNull();
      const { items } = await portal.admin(statements.listStatementFlags, month);
      return items.map((flag) => `${flag.nickname} ${flag.problem} ${flag.subject}`.trim()).sort();
    };
    expect(await flagsOf()).toEqual(['Depot usage_behind', 'Mill no_rate USD to EUR']);
    await travelTo('2027-04-01T06:00:00Z');
    expect(await flagsOf()).toEqual([
      'Depot unpriced Business Fixed 40 GB: overage per GB',
      'Mill no_rate USD to EUR',
    ]);
  }

  /** It gives statements equal to figures worked out independently. */
  async function finaliseMarch() {
    await sell(portal, `overage:${SMALL}`, 'Extra GB', '0.75', 'one_off');
    await portal.admin(prices.setExchangeRate, { from: 'USD', to: 'EUR', rate: '0.9' });
    const finalise = () => portal.admin(finaliseStatements, { month: '2027-03' });
    await Promise.allSettled([finalise(), finalise()]);
    await portal.settle();
    march = await rowsOf(portal, '2027-03');

    // Camp's cycle is February 10 to March 9, 28 days. Acme had it as the 20th began: 11 days.
    expect(brief(march)).toEqual([
      ['Acme', 'Access', 11, 17.5, '39.29 USD', '15.71', '23.58'], // 100 and 40, × 11/28
      ['Acme', 'Data', 0, 0, '27.50 USD', '19.64', '7.86'], // 2 × 35 and 2 × 25, × 11/28
      ['Acme', 'Top-up', 0, 0, '40.00 USD', '25.00', '15.00'],
      ['Acme', 'Small', 31, 52, '90.00 USD', '70.00', '20.00'],
      ['Acme', 'Care', 0, 0, '10.00 USD', '0.00', '10.00'], // 31 × 10/31
      ['Acme', 'Extra GB', 0, 0, '9.00 USD', '6.00', '3.00'], // 12 GB at 0.75 and 0.50
      ['Acme', 'Install', 0, 0, '180.00 USD', '0.00', '180.00'],
      ['Birch', 'Access', 17, 21.25, '48.57 USD', '24.29', '24.28'], // 80 and 40, × 17/28
      ['Birch', 'Data', 0, 0, '42.50 USD', '30.36', '12.14'],
      ['Birch', 'Top-up', 0, 0, '80.00 USD', '50.00', '30.00'],
      ['Cedar', 'Large', 28, 300, '300.00 EUR', '249.90', '75.09'], // 300 − 249.90 × 0.9
    ]);
    const { items } = await portal.admin(statements.listClientStatements, { month: '2027-03' });
    expect(items).toMatchObject([
      { daysHeld: 42, usageGb: 69.5, topUpGb: 50, sell: [usd('395.79')], margin: [usd('259.44')] },
      { daysHeld: 17, topUpGb: 100, sell: [usd('171.07')], cost: [usd('104.65')] },
      { clientName: 'Cedar', margin: [{ amount: '75.09', currency: 'EUR' }] },
    ]);
    expect(await monthOf(portal, '2027-03')).toMatchObject({
      finalisedBy: expect.any(String),
      sell: [{ amount: '300.00', currency: 'EUR' }, usd('566.86')],
      cost: [usd('490.90')],
    });
    await expect(finalise()).rejects.toThrow('March 2027 is already finalised');
    await expect(portal.admin(draftStatements, { month: '2027-02' })).rejects.toThrow('in order');
    const audit = await portal.storedItems('AUDIT');
    expect(audit.filter((row) => row.action === 'statements.finalised')).toHaveLength(1);
  }

  /** It leaves cost, margin and other clients out of a client's copy. */
  async function printMarch() {
    const path = `/statements/months/2027-03/clients/${birch.clientId}/printable`;
    const { body } = await portal.request('admin@example.com', 'GET', path);
    expect(body).toMatchObject({ isFinal: true, totals: [usd('171.07')], items: { length: 3 } });
    expect(JSON.stringify(body)).not.toMatch(/"cost"|margin|"rate"|Acme|24\.29/);
    const ofAcme = await portal.admin(statements.getPrintableStatement, {
      ...acme,
      month: '2027-03',
    });
    expect(new Set(ofAcme.items.map((row) => row.nickname))).toEqual(new Set([null, 'Depot']));
  }

  /** It stays frozen, and puts revisions on the next month at the prices first billed. */
  async function reviseInApril() {
    setUsage(portal.store, number(1), { '2027-03-31': { priorityGB: 60, optInPriorityGB: 20 } });
    await travelTo('2027-04-03T06:00:00Z');
    for (const item of (await portal.admin(listPriceItems)).items) {
      await portal.admin(updatePriceItem, { ...item, price: '1000' });
    }
    const assignmentsOf = async (position) => {
      const serviceLineNumber = number(position);
      const { items } = await portal.admin(clients.listAssignments, { serviceLineNumber });
      return items.map(({ assignmentId }) => ({ serviceLineNumber, assignmentId }));
    };
    const [ofBirch, ofAcme] = await assignmentsOf(0);
    await portal.admin(clients.correctAssignment, { ...ofAcme, to: '2027-02-20T00:00:00Z' });
    await portal.admin(clients.correctAssignment, { ...ofBirch, from: '2027-02-20T00:00:00Z' });
    await portal.admin(clients.voidAssignment, (await assignmentsOf(2))[0]);
    await portal.admin(clients.deleteClient, cedar);
    await portal.admin(prices.removeAttachment, {
      serviceLineNumber: number(1),
      itemId: install,
      firstDay: '2027-03-05',
    });
    await travelTo('2027-05-01T06:00:00Z');
    await calculate(portal, draftStatements, '2027-04');
    await calculate(portal, finaliseStatements, '2027-04');

    expect(await rowsOf(portal, '2027-03')).toEqual(march);
    expect(await adjustmentsOf('2027-04')).toEqual([
      ['Acme', 'Access', -1, -7.5, '-3.58 USD', '-1.42', '-2.16'], // 35.71 for 10 days, less 39.29
      ['Acme', 'Data', 0, 0, '-2.50 USD', '-1.78', '-0.72'],
      ['Acme', 'Install', 0, 0, '-180.00 USD', '0.00', '-180.00'],
      ['Acme', 'Small', 0, 8, '0.00 USD', '0.00', '0.00'],
      ['Acme', 'Extra GB', 0, 0, '6.00 USD', '4.00', '2.00'],
      ['Birch', 'Access', 1, 7.5, '2.86 USD', '1.42', '1.44'], // 51.43 for 18 days, less 48.57
      ['Birch', 'Data', 0, 0, '2.50 USD', '1.78', '0.72'],
      ['Cedar', 'Large', -28, -300, '-300.00 EUR', '-249.90', '-75.09'],
    ]);
    const depot = (await rowsOf(portal, '2027-04')).find((row) => row.firstDay === '2027-04-01');
    expect(depot).toMatchObject({ daysHeld: 30, amount: '1000.00', isAdjustment: false });
  }

  /** It makes each adjustment once, and bills an unpriced line when it has a price. */
  async function billMayAndJune() {
    const productKey = `plan:${SMALL}`;
    await portal.admin(prices.setDefaultItem, { productKey, itemId: null });
    await travelTo('2027-06-01T06:00:00Z');
    const { flagsDigest, flagCount } = await calculate(portal, finaliseStatements, '2027-05');
    expect(flagCount).toBe(1);
    await calculate(portal, finaliseStatements, '2027-05', { acceptedFlags: flagsDigest });
    expect(await adjustmentsOf('2027-05')).toEqual([]);

    await sell(portal, productKey, 'Small Again', '95');
    await calculate(portal, draftStatements, '2027-06');
    expect(await adjustmentsOf('2027-06')).toEqual([
      ['Acme', 'Business Fixed 40 GB', -31, 0, '0.00 USD', '-70.00', '70.00'],
      ['Acme', 'Small Again', 31, 0, '95.00 USD', '70.00', '25.00'],
    ]);
    const runs = new Set((await portal.storedItems('STATEMENT_RUN#')).map((item) => item.pk));
    expect(runs.size, 'three finalised months and the draft').toBe(4);
  }

  // Months are finalised in order and for good, so these steps are one story.
  it('is flagged, finalised and printed, and then adjusted in the months that follow', async () => {
    await attachItems();
    await flagMarch();
    await finaliseMarch();
    await printMarch();
    await reviseInApril();
    await billMayAndJune();
  });
});

describe('the demo', () => {
  const portal = usePortal({ lines: 30 });

  it('has a finalised month and an open one, with every line priced', async () => {
    const demo = { host: portal.host, simulator: portal.simulator, call: portal.admin };
    for (const step of [assignFleet, catalogSteps[0], priceLines, closeLastMonth])
      await step.run(demo);
    await portal.settle();
    expect((await portal.admin(statements.listStatementMonths)).items).toMatchObject([
      { finalisedBy: null, flagCount: 0, adjustmentCount: 0 },
      { finalisedBy: expect.any(String), flagCount: 0, clientCount: 12 },
    ]);
  });
});

describe('a statement of many stored parts', () => {
  const size = Number(process.env.STATEMENT_LINES ?? 300);
  const portal = usePortal({ lines: size, now: '2027-04-02T09:00:00Z' });

  const jobKey = { pk: { S: 'JOBS' }, sk: { S: 'statements#all' } };
  const onJob = (action, input) => {
    const database = dynamodb.of(portal.host);
    const TableName = database.tableNames.find((name) => name.includes('Main'));
    return database.run(action, { TableName, Key: jobKey, ...input });
  };
  const jobStatus = async () => (await onJob('GetItem')).Item.status.S;

  /** The job as a worker leaves it that dies after writing, before it has saved its place. */
  async function resumeAsIfKilled() {
    await onJob('UpdateItem', {
      UpdateExpression: 'SET #status = :running, checkpoint = :none',
      ExpressionAttributeNames: { '#status': 'status' },
      ExpressionAttributeValues: { ':running': { S: 'running' }, ':none': { NULL: true } },
    });
    await portal.fire('upkeep');
  }

  it('bills each line once, though the job is cut off midway and again after its last write', async () => {
    const { clientId } = await portal.addClient('Large Client');
    const numbers = portal.lines.map((line) => line.serviceLineNumber);
    for (let at = 0; at < size; at += 100) {
      const serviceLineNumbers = numbers.slice(at, at + 100);
      const effectiveAt = '2027-01-01T00:00:00Z';
      await portal.admin(clients.assignLines, { clientId, serviceLineNumbers, effectiveAt });
    }
    for (const { productKey } of (await portal.admin(prices.getStatementPrices)).products) {
      await portal.admin(prices.setDefaultItem, { productKey, itemId: prices.NO_CHARGE });
    }
    await sell(portal, `plan:${LARGE}`, 'Large', '320');
    await calculate(portal, draftStatements, '2027-03');
    const undisturbed = await rowsOf(portal, '2027-03');

    await portal.admin(finaliseStatements, { month: '2027-03' });
    await expect.poll(jobStatus, { interval: 1, timeout: 60_000 }).toBe('running');
    // Past the function's deadline, so the job stops after the batches in hand.
    portal.clock.advance(20 * MINUTE);
    await portal.settle();
    expect((await portal.admin(statements.listStatementMonths)).items[0].finalisedBy).toBeNull();
    await resumeAsIfKilled();
    await resumeAsIfKilled();

    expect((await monthOf(portal, '2027-03')).finalisedBy).not.toBeNull();
    const rows = await rowsOf(portal, '2027-03', 170);
    expect(rows).toEqual(undisturbed);
    const plans = rows.filter((row) => row.kind === 'plan');
    expect(plans.map((row) => row.serviceLineNumber).sort()).toEqual(numbers.sort());
    const april = await calculate(portal, draftStatements, '2027-04');
    expect(april.adjustmentCount).toBe(0);
  });
});
