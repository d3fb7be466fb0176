import { randomUUID } from 'node:crypto';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { getBatch } from '#shared/batches/contracts';
import { assignLines, deleteClient } from '#shared/clients/contracts';
import * as invoices from '#shared/invoices/contracts';
import { saveBillingProfile } from '#shared/organisation/contracts';
import { addMonths, monthAt } from '#shared/statements/calendar';
import { attachItem, setExchangeRate } from '#shared/statements/price-contracts';
import { addCredit } from '#shared/statements/terms-contracts';
import { MINUTE } from '#shared/time/durations';
import { functions } from '../../infra/local/functions';
import { AwsError } from '../../infra/local/service';
import { atResult } from '../support/batches';
import { closeMonth, PROFILE, setUpBilling } from '../support/invoices';
import { usePortal } from '../support/portal';
import { addItem } from '../support/statements';

const portal = usePortal({ lines: 6 });
const NAMES = ['Plain', 'Euro', 'In Credit', 'Even', 'Deleted', 'No Profile'];
const ids = {};
let months;

const review = (month) => portal.admin(invoices.reviewMonth, { month });
const rowOf = async (month, name) =>
  (await review(month)).items.find((row) => row.clientName === name);
const start = (month, fields = {}) =>
  portal.admin(invoices.issueMonth, { month, requestId: randomUUID(), ...fields });
const invoiceOf = async (month, name) =>
  portal.admin(invoices.getInvoice, { invoiceId: (await rowOf(month, name)).invoice.invoiceId });

async function killWorker() {
  await functions.of(portal.host).find('jobs').runner.kill();
  throw new AwsError('ValidationException', 'The worker is gone');
}

async function expectUnbrokenNumbers() {
  const { items } = await portal.admin(invoices.listInvoices, { sort: 'number', order: 'asc' });
  const numbers = items.filter((each) => each.kind === 'invoice').map((each) => each.number);
  expect(numbers).toEqual(numbers.map((_, at) => `INV-${String(at + 1).padStart(5, '0')}`));
}

/** Each month charges every client 100.05 twice. The first also credits two of them. */
beforeAll(async () => {
  months = [-3, -2, -1].map((back) => addMonths(monthAt(portal.clock.now()), back));
  const serviceLineNumbers = portal.lines.map((line) => line.serviceLineNumber);
  for (const [at, name] of NAMES.entries()) {
    const { clientId } = await portal.addClient(name);
    ids[name] = clientId;
    const own = { clientId, serviceLineNumbers: [serviceLineNumbers[at]] };
    await portal.admin(assignLines, { ...own, effectiveAt: '2020-01-01T00:00:00Z' });
    if (name === 'No Profile') continue;
    await setUpBilling(portal, clientId, { currency: name === 'Euro' ? 'EUR' : 'USD' });
  }
  for (const name of ['Visit', 'Cable']) {
    const itemId = await addItem(portal, name, '100.05', 'one_off');
    for (const month of months) {
      await portal.admin(attachItem, { itemId, serviceLineNumbers, firstDay: `${month}-05` });
    }
  }
  for (const [name, amount] of Object.entries({ 'In Credit': '300.10', Even: '200.10' })) {
    const credit = { clientId: ids[name], amount, currency: 'USD', reason: 'Goodwill' };
    await portal.admin(addCredit, { ...credit, creditId: randomUUID(), date: `${months[0]}-09` });
  }
  for (const month of months) await closeMonth(portal, month);
  await portal.admin(deleteClient, { clientId: ids.Deleted });
  await portal.settle();
});

it('reviews a month, and gives each client one invoice from two runs at once', async () => {
  const [month] = months;
  const seen = await review(month);
  expect(Object.fromEntries(seen.items.map((row) => [row.clientName, row.state]))).toEqual({
    Plain: 'ready',
    Euro: 'blocked',
    'In Credit': 'ready',
    Even: 'nothing_to_bill',
    Deleted: 'ready',
    'No Profile': 'no_profile',
  });
  expect(seen.items[0].notes).toEqual(['No exchange rate from USD to EUR']);

  await portal.admin(setExchangeRate, { from: 'USD', to: 'EUR', rate: '0.9' });
  await expect(start(month, { digest: seen.digest })).rejects.toThrow('changed since you saw');
  await Promise.allSettled([start(month), start(month)]);
  await portal.settle();

  expect((await review(month)).counts).toMatchObject({ ready: 0, issued: 4, blocked: 1 });
  await expectUnbrokenNumbers();
  expect(await invoiceOf(month, 'Plain')).toMatchObject({ net: '200.10', total: '230.12' });
  expect(await invoiceOf(month, 'In Credit')).toMatchObject({ total: '-115.00', balance: '0.00' });
  const converted = { amount: '90.05', original: { amount: '100.05', currency: 'USD' } };
  expect(await invoiceOf(month, 'Euro')).toMatchObject({
    currency: 'EUR',
    net: '180.10',
    exchangeRates: [{ from: 'USD', rate: '0.9' }],
    lines: [converted, converted],
  });
  await expect(start(month)).rejects.toThrow('No client is waiting');
  expect((await rowOf(months[1], 'Even')).notes).toContain('Not billed last month');
});

it('finishes a run that was killed midway, with no number missing or repeated', async () => {
  const month = months[1];
  const { ready } = (await review(month)).counts;
  atResult(portal, 1, killWorker);
  const { batchId } = await start(month);
  await portal.settle();
  expect((await review(month)).counts.issued).toBe(2);

  portal.clock.advance(3 * MINUTE);
  await portal.fire('upkeep');
  expect((await portal.admin(getBatch, { batchId })).counts).toMatchObject({
    succeeded: ready,
    pending: 0,
  });
  expect((await review(month)).counts).toMatchObject({ ready: 0, issued: ready });
  await expectUnbrokenNumbers();
});

it('issues a month again, once, after its invoice is credited in full', async () => {
  const month = months[2];
  await start(month);
  await portal.settle();
  const { invoiceId } = await invoiceOf(month, 'Plain');
  const reissue = () => portal.admin(invoices.reissueInvoice, { invoiceId });
  await expect(reissue()).rejects.toThrow('in full before');

  await portal.admin(invoices.createCreditNote, {
    invoiceId,
    requestId: 'wrong-rate',
    reason: 'Wrong rate',
  });
  await portal.admin(saveBillingProfile, { clientId: ids.Plain, ...PROFILE, taxRate: '10' });
  onTestFinished(() => setUpBilling(portal, ids.Plain));
  const again = await reissue();
  expect(again.total).toBe('220.11');
  expect((await reissue()).number).toBe(again.number);
  expect((await invoiceOf(month, 'Plain')).number).toBe(again.number);
  await expectUnbrokenNumbers();
});
