import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { refreshAdvice } from '#shared/adviser/contracts';
import { approveAsk, getAsk, listAsks } from '#shared/asks/contracts';
import { listAttention } from '#shared/attention/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { getInvoice, issueMonth, reviewMonth } from '#shared/invoices/contracts';
import { topUpLine } from '#shared/line-actions/contracts';
import { listPriceItems } from '#shared/pricing/contracts';
import * as purchases from '#shared/purchases/contracts';
import { setClientRule } from '#shared/rules/contracts';
import { setClientPrice } from '#shared/statements/price-contracts';
import { setClientTerms } from '#shared/statements/terms-contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { closeMonth, invoiceFor, setUpBilling } from '../support/invoices';
import { mailTo } from '../support/mail';
import { usePortal } from '../support/portal';
import { LOCAL, startOnBlocks, use } from '../support/rules';
import { addCustomer, priceLocalPlan, usd } from '../support/self-service';

const TOP_UP = { method: 'POST', path: /top-up$/, times: 1 };
const numberOf = ({ serviceLineNumber }) => ({ serviceLineNumber });

/** A portal whose lines' cycles run from 23 February to 22 March. One line has too many blocks. */
function useShop(lineCount) {
  const portal = usePortal({ lines: lineCount, connected: false, now: '2027-03-05T10:00:00Z' });
  let free, advised, topUpItem;

  const planAt = (line) => planOf(portal.store, lines(portal.store).get(line.serviceLineNumber));
  const ordersAt = (line) => planAt(line).topUps.length;

  async function customer(name, limits, own = free.splice(0, 1)) {
    const added = await addCustomer(portal, name, own, limits);
    const { call, clientId } = added;
    const [line] = own;
    const buying = () => ({
      ...numberOf(line),
      requestId: randomUUID(),
      count: 1,
      shown: usd('33'),
    });
    return {
      ...added,
      line,
      on: (operation, fields = {}) => call(operation, { ...numberOf(line), ...fields }),
      buy: (fields = {}) => call(purchases.buyTopUp, { ...buying(), ...fields }),
      listed: () => call(purchases.listPurchases, { clientId }),
      setPrice: (price) => portal.admin(setClientPrice, { clientId, itemId: topUpItem, price }),
    };
  }

  async function readUsage(line) {
    portal.clock.advance(2 * MINUTE);
    await portal.admin(refreshLineUsage, numberOf(line));
    await portal.settle();
  }

  async function handOver({ clientId, line }, to) {
    await portal.admin(unassignLine, { clientId, ...numberOf(line) });
    const serviceLineNumbers = [line.serviceLineNumber];
    await portal.admin(assignLines, { clientId: to.clientId, serviceLineNumbers });
  }

  beforeAll(async () => {
    [advised, ...free] = portal.lines.filter((line) => line.active).reverse();
    for (const line of free) startOnBlocks(portal, line.serviceLineNumber, 2);
    startOnBlocks(portal, advised.serviceLineNumber, 8);
    use(portal, advised.serviceLineNumber, { 25: 390, 55: 380, 85: 370 });
    await portal.connect();
    topUpItem = await priceLocalPlan(portal);
  });
  // A fresh minute, so that the Starlink request budget plays no part.
  beforeEach(() => void portal.clock.advance(2 * MINUTE));
  afterEach(() => portal.faults.clear());

  const takeLines = (count) => free.splice(0, count);
  return {
    portal,
    planAt,
    ordersAt,
    customer,
    readUsage,
    handOver,
    takeLines,
    advisedLine: () => advised,
  };
}

const { portal, planAt, ordersAt, customer, readUsage, handOver, takeLines, advisedLine } =
  useShop(56);

describe('a top-up', () => {
  it('has no price, and is only requested, until staff turn buying on', async () => {
    const { on, buy, line } = await customer('Off');
    const offer = await on(purchases.getOffer);
    expect(offer.topUps[0]).toEqual({ count: 1, gb: 50, total: null, obstacle: 'off' });
    expect(await buy({ shown: null })).toMatchObject({ outcome: 'requested', obstacle: 'off' });
    expect(ordersAt(line)).toBe(0);
  });

  it('stops exactly at the limit when twenty are bought at once', async () => {
    const own = takeLines(20);
    const { buy, listed, call } = await customer('Twenty', { monthlyAmount: '165' }, own);
    const outcomes = await Promise.all(own.map((line) => buy(numberOf(line))));

    expect(outcomes.filter(({ outcome }) => outcome === 'bought')).toHaveLength(5);
    expect(outcomes.filter(({ obstacle }) => obstacle === 'monthly_limit')).toHaveLength(15);
    expect(own.map(ordersAt)).toEqual(outcomes.map(({ outcome }) => Number(outcome === 'bought')));
    expect(await listed()).toMatchObject({ total: 5, spent: usd('165.00') });
    expect((await call(listAsks, {})).total).toBe(15);
  });

  it("stops at a line's own limit when several are bought for it at once", async () => {
    const { buy, line } = await customer('Crowded', { blocksPerLine: 1 });
    const outcomes = await Promise.all([buy(), buy(), buy(), buy()]);
    expect(outcomes.filter(({ obstacle }) => obstacle === 'line_limit')).toHaveLength(3);
    expect(ordersAt(line)).toBe(1);
  });

  it('is bought once however often it is sent, and never at a price that was not shown', async () => {
    const { buy, line, listed, setPrice } = await customer('Repeat', {});
    const requestId = randomUUID();
    await Promise.allSettled([buy({ requestId }), buy({ requestId })]);
    await setPrice('41');
    expect(await buy({ requestId })).toEqual({ outcome: 'bought', total: usd('33.00') });
    await expect(buy({ requestId, count: 2 })).rejects.toThrow('other details');
    await expect(buy()).rejects.toThrow('The price is now $41.00');
    expect(ordersAt(line)).toBe(1);
    expect(await listed()).toMatchObject({ total: 1, spent: usd('33.00') });
  });

  it("gives the limit back if Starlink refuses, and keeps Starlink's words from the client", async () => {
    const { buy, listed } = await customer('Refused', { monthlyAmount: '33' });
    portal.faults.add({ ...TOP_UP, effect: { refusal: 'The reseller owes 9,000' } });
    await expect(buy()).rejects.toThrow(/^Starlink did not take the order[^\d]*$/);
    expect(await listed()).toMatchObject({ total: 0, spent: usd('0.00') });
    expect((await buy()).outcome).toBe('bought');
  });

  it('is not sent again without an answer, and the next one needs approval', async () => {
    const { buy, line, listed } = await customer('Unanswered', {});
    const requestId = randomUUID();
    portal.faults.add({ ...TOP_UP, effect: 'request-lost' });
    await expect(buy({ requestId })).rejects.toThrow('has not confirmed');
    await expect(buy({ requestId })).rejects.toThrow('has not confirmed');
    expect((await listed()).items).toMatchObject([{ status: 'unconfirmed' }]);
    expect(await buy()).toMatchObject({ obstacle: 'unconfirmed' });
    expect(ordersAt(line)).toBe(0);
  });

  it('takes its line out of Out of Data at once', async () => {
    const { buy, call, line } = await customer('Dry', {});
    const outOfData = async () => (await call(listAttention, { kind: 'out_of_data' })).items;
    use(portal, line.serviceLineNumber, { 1: 100 });
    await readUsage(line);
    expect(await outOfData()).toMatchObject([numberOf(line)]);
    await buy();
    expect(await outOfData()).toEqual([]);
  });

  it('needs approval while an invoice is overdue', async () => {
    const { buy, clientId } = await customer('Late', {});
    await setUpBilling(portal, clientId, { termsDays: 1 });
    await invoiceFor(portal, clientId, '10');
    expect((await buy()).outcome).toBe('bought');
    portal.clock.advance(2 * DAY);
    expect(await buy()).toMatchObject({ outcome: 'requested', obstacle: 'overdue' });
  });

  it('cannot be approved once the line has gone to another client', async () => {
    const first = await customer('Leaver', { monthlyAmount: '0' });
    const { askId } = await first.buy();
    await handOver(first, await portal.addClient('Taker'));
    await expect(portal.admin(approveAsk, { askId })).rejects.toThrow('changed hands');
    await expect(first.buy()).rejects.toMatchObject({ status: 404 });
    expect(ordersAt(first.line)).toBe(0);
  });

  it("never shows a client Starlink's price of $25, nor an operator any price", async () => {
    const { on, buy, call, listed, email, clientId, line } = await customer('Curious', {
      monthlyAmount: '33',
    });
    await portal.addUser('operator@example.com', 'client', [clientId]);
    const seen = [await on(purchases.getOffer), await buy(), await buy()];
    const { askId } = seen[2];
    await portal.admin(approveAsk, { askId });
    await portal.settle();
    seen.push(await listed(), await call(getAsk, { askId }), mailTo(portal, email).at(-1).text);

    expect(ordersAt(line)).toBe(2);
    expect((await listed()).items).toMatchObject([{ boughtBy: email }, { boughtBy: email }]);
    expect(seen.at(-1)).toContain('Price before tax: $33.00');
    expect(JSON.stringify(seen)).not.toMatch(/["$]25(\.00)?\b|cost|margin/i);
    const ofOperator = await portal.as('operator@example.com')(getAsk, { askId });
    expect([ofOperator.price, ofOperator.obstacle]).toEqual([undefined, undefined]);
  });
});

describe("a client's own rule", () => {
  const rule = { atPercent: 80, maxBlocksPerCycle: 3, shown: usd('33') };
  const runOut = (line, usedGb) => {
    use(portal, line.serviceLineNumber, { 1: usedGb });
    return readUsage(line);
  };

  it('buys within the limit, and then asks once', async () => {
    const { on, line, listed, call } = await customer('Ruled', { monthlyAmount: '40' });
    const tooMany = on(purchases.setOwnRule, { ...rule, maxBlocksPerCycle: 4 });
    await expect(tooMany).rejects.toThrow('Your limit for a site is 3');
    await on(purchases.setOwnRule, rule);
    for (const usedGb of [95, 149, 149]) await runOut(line, usedGb);

    expect(ordersAt(line)).toBe(1);
    expect((await listed()).items).toMatchObject([
      { boughtBy: 'Automatic top-up', total: usd('33.00') },
    ]);
    const { items } = await call(listAsks, {});
    expect(items).toMatchObject([{ kind: 'top_up' }]);

    await portal.admin(approveAsk, { askId: items[0].askId });
    await runOut(line, 149);
    expect(ordersAt(line)).toBe(2);
    expect((await call(listAsks, {})).total).toBe(0);
  });

  it('asks in place of paying a higher price', async () => {
    const { on, line, call, setPrice } = await customer('Raised', {});
    await on(purchases.setOwnRule, rule);
    await setPrice('41');
    await runOut(line, 95);
    const [{ askId }] = (await call(listAsks, {})).items;
    expect(await call(getAsk, { askId })).toMatchObject({
      obstacle: 'price_rose',
      price: usd('41.00'),
      blockGb: 50,
    });
    expect(ordersAt(line)).toBe(0);
  });

  it("buys nothing once buying is off, and cannot replace staff's rule", async () => {
    const { on, line, clientId, setLimits } = await customer('Stopped', {});
    await on(purchases.setOwnRule, rule);
    await setLimits({ isOn: false });
    await runOut(line, 95);
    expect(ordersAt(line)).toBe(0);

    await on(purchases.removeOwnRule);
    await setLimits({});
    const ofStaff = { clientId, action: 'top_up', atPercent: 99, maxBlocksPerCycle: 1 };
    await portal.admin(setClientRule, ofStaff);
    await expect(on(purchases.setOwnRule, rule)).rejects.toThrow('Your provider manages');
  });
});

it("offers a plan recommendation at the client's prices, and orders it once", async () => {
  const advised = advisedLine();
  const { on, listed } = await customer('Advised', {}, [advised]);
  await portal.admin(refreshAdvice);
  await portal.settle();
  const { advice } = await on(purchases.getOffer);
  // $60 and 8 × $30 become $60 and $200.
  expect(advice).toMatchObject({ monthlyPrice: usd('260.00'), saving: usd('40.00') });

  const accepting = { adviceId: advice.adviceId, shown: usd('260'), requestId: randomUUID() };
  const bought = { outcome: 'bought', total: usd('260.00') };
  expect(await on(purchases.acceptAdvice, accepting)).toEqual(bought);
  expect(await on(purchases.acceptAdvice, accepting)).toEqual(bought);
  expect(planAt(advised).recurring.at(-1)).toMatchObject({
    from: Date.parse('2027-03-23'),
    blocks: [{ productId: LOCAL.blocks[1].productId, count: 1 }],
  });
  expect((await on(purchases.getOffer)).advice).toBeNull();
  expect(await listed()).toMatchObject({ total: 1, spent: usd('0.00') });
});

// A portal of its own, as three months pass.
describe('the months after', () => {
  const { portal, customer, readUsage, handOver, advisedLine } = useShop(2);

  /** A client who accepts $60 and $200 a month less 10%. Then the prices rise, and the discount ends. */
  async function acceptPlanBeforeRise() {
    const { clientId, on } = await customer('Replanned', {}, [advisedLine()]);
    await setUpBilling(portal, clientId);
    await portal.admin(setClientTerms, { clientId, discountPercent: '10' });
    await portal.admin(refreshAdvice);
    await portal.settle();
    const { adviceId } = (await on(purchases.getOffer)).advice;
    const accepting = { adviceId, shown: usd('234'), requestId: randomUUID() };
    await on(purchases.acceptAdvice, accepting);
    await on(purchases.acceptAdvice, accepting);

    await portal.admin(setClientTerms, { clientId, discountPercent: null });
    const { items } = await portal.admin(listPriceItems);
    for (const [name, price] of Object.entries({ Access: '70', Large: '250' })) {
      const { itemId } = items.find((item) => item.name === name);
      await portal.admin(setClientPrice, { clientId, itemId, price });
    }
  }

  it('invoices each purchase once to its buyer at the price shown, whatever changes later', async () => {
    await acceptPlanBeforeRise();
    const seller = await customer('Seller', { monthlyAmount: '70' });
    const next = await customer('Next', {}, []);
    const { line } = seller;
    for (const { clientId } of [seller, next]) await setUpBilling(portal, clientId);

    await seller.buy({ count: 2, shown: usd('66') });
    await seller.setPrice('41');
    const { askId } = await seller.buy({ shown: usd('41') });
    await seller.setPrice('57');
    await portal.admin(approveAsk, { askId });
    portal.clock.advance(DAY);
    await portal.admin(topUpLine, { ...numberOf(line), count: 1, purchaseId: randomUUID() });
    portal.clock.advance(DAY);
    portal.faults.add({ ...TOP_UP, effect: 'request-lost' });
    await seller.setLimits({ monthlyAmount: '500', blocksPerLine: 9 });
    await expect(seller.buy({ shown: usd('57') })).rejects.toThrow('has not confirmed');

    await handOver(seller, next);
    portal.clock.advance(DAY);
    const terms = (discountPercent) => ({ clientId: next.clientId, discountPercent });
    await portal.admin(setClientTerms, terms('10'));
    await next.call(purchases.buyTopUp, {
      ...numberOf(line),
      requestId: randomUUID(),
      count: 1,
      shown: usd('29.70'),
    });
    await portal.admin(setClientTerms, terms(null));

    const billed = { Seller: [], Next: [], Replanned: [] };
    for (const [month, closedAt] of [
      ['2027-03', '2027-04-05'],
      ['2027-04', '2027-05-05'],
      ['2027-05', '2027-06-05'],
    ]) {
      portal.clock.set(Date.parse(closedAt));
      await readUsage(line);
      await readUsage(advisedLine());
      await closeMonth(portal, month);
      await portal.admin(issueMonth, { month, requestId: randomUUID() });
      await portal.settle();
      for (const { clientName, invoice } of (await portal.admin(reviewMonth, { month })).items) {
        if (!billed[clientName] || !invoice) continue;
        const { lines: rows } = await portal.admin(getInvoice, { invoiceId: invoice.invoiceId });
        billed[clientName].push(...rows.map((row) => ({ ...row, month })));
      }
    }
    const topUpsOf = (rows) =>
      rows.filter(({ description }) => description === 'Extra data').map(({ amount }) => amount);
    // Staff's own top-up follows the price list. The one that never reached Starlink is not billed.
    expect(topUpsOf(billed.Seller).toSorted()).toEqual(['41.00', '57.00', '66.00']);
    expect(topUpsOf(billed.Next)).toEqual(['29.70']);
    // The new plan's first cycle, billed in April, costs the $234 shown. The others follow the list.
    expect(billed.Replanned.map((row) => `${row.month} ${row.description} ${row.amount}`)).toEqual([
      '2027-03 Access 70.00',
      '2027-03 Small 240.00',
      '2027-04 Access 54.00',
      '2027-04 Large 180.00',
      '2027-05 Access 70.00',
      '2027-05 Large 250.00',
    ]);
  });
});
