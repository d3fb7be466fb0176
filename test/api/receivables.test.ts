import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { proposePayments } from '#shared/bank-import/contracts';
import { createCreditNote, getInvoice, listInvoices } from '#shared/invoices/contracts';
import {
  listPayments,
  recordPayment,
  reversePayment,
  writeOffInvoice,
} from '#shared/payments/contracts';
import {
  getAccountStatement,
  getBalance,
  listAgedDebt,
  listClientFigures,
} from '#shared/receivables/contracts';
import { usePortal } from '../support/portal';
import { addBilledClient, dateIn, invoice, pay, paymentOf } from '../support/receivables';

const portal = usePortal({ connected: false, lines: 0 });
const owedBy = async (clientId) => (await portal.admin(getBalance, { clientId })).balances[0]?.owed;
const reread = ({ invoiceId }) => portal.admin(getInvoice, { invoiceId });

describe('payments', () => {
  it('gives the same cents in every view after credit, payment, reversal and write-off', async () => {
    const search = 'Mixed Mining';
    const clientId = await addBilledClient(portal, search);
    const first = await invoice(portal, clientId, '100.10', '20');
    const second = await invoice(portal, clientId, '300.33');
    const credit = {
      invoiceId: first.invoiceId,
      reason: 'Unused',
      lineIds: [first.lines[1].lineId],
    };
    await portal.admin(createCreditNote, { ...credit, requestId: randomUUID() });
    await pay(portal, clientId, '140', {
      withheld: '10.10',
      invoiceIds: [first.invoiceId, second.invoiceId],
    });
    const bounced = await pay(portal, clientId, '500');
    expect(await owedBy(clientId)).toBe('-249.67');
    await portal.admin(reversePayment, { ...bounced, reason: 'Bounced' });
    await portal.admin(reversePayment, { ...bounced, reason: 'Bounced' });
    const writeOff = {
      requestId: randomUUID(),
      clientId,
      invoiceId: second.invoiceId,
      reason: 'Fee',
    };
    await expect(portal.admin(writeOffInvoice, { ...writeOff, amount: '251' })).rejects.toThrow(
      'Only $250.33',
    );
    await portal.admin(writeOffInvoice, { ...writeOff, amount: '0.30' });
    await portal.admin(writeOffInvoice, { ...writeOff, amount: '0.30' });

    const owed = '250.03';
    expect(await owedBy(clientId)).toBe(owed);
    expect(await reread(first)).toMatchObject({ status: 'paid', balance: '0.00' });
    expect(await reread(second)).toMatchObject({ status: 'part_paid', balance: owed });
    const listed = await portal.admin(listInvoices, { clientId });
    expect(listed.items.find((each) => each.number === second.number).balance).toBe(owed);
    const statement = await portal.admin(getAccountStatement, { clientId, currency: 'USD' });
    expect(statement).toMatchObject({ closing: owed, total: 7 });
    const agedOn = async (days) =>
      (await portal.admin(listAgedDebt, { search, asOf: dateIn(portal, days) })).totals;
    expect(await agedOn(-1)).toMatchObject({ owed: '0.00' });
    expect(await agedOn(14)).toMatchObject({ notDue: owed, owed });
    expect(await agedOn(15)).toMatchObject({ upTo30: owed, owed });
    const month = dateIn(portal).slice(0, 7);
    const figures = await portal.admin(listClientFigures, { month, currency: 'USD', search });
    expect(figures.items).toMatchObject([{ billed: '400.43', collected: '140.00', margin: null }]);
  });

  it('books a repeated request once, and requests made at once each', async () => {
    const clientId = await addBilledClient(portal, 'Repeat Rentals');
    const payment = paymentOf(portal, clientId, '10');
    const twice = [payment, payment].map((each) => portal.admin(recordPayment, each));
    const [one, other] = await Promise.all([
      ...twice,
      pay(portal, clientId, '1'),
      pay(portal, clientId, '2'),
    ]);
    expect(one).toEqual(other);
    await expect(portal.admin(recordPayment, { ...payment, amount: '11' })).rejects.toMatchObject({
      status: 409,
    });
    expect(await owedBy(clientId)).toBe('-13.00');
    expect(await invoice(portal, clientId, '20')).toMatchObject({ balance: '7.00' });
  });

  it('names the cause of bad input, and changes nothing', async () => {
    const clientId = await addBilledClient(portal, 'Careless Cargo');
    const { invoiceId } = await invoice(portal, clientId, '50');
    const foreign = await invoice(portal, await addBilledClient(portal, 'Other Oil'), '50');
    for (const [fields, cause] of [
      [{ amount: '-5' }, 'above zero'],
      [{ amount: '5.001' }, 'at most 2 decimals'],
      [{ currency: 'EUR' }, 'currency is USD, not EUR'],
      [{ currency: 'EUR', invoiceId }, 'is USD, not EUR'],
      [{ date: dateIn(portal, 2) }, 'in the future'],
      [{ invoiceId: foreign.invoiceId }, 'has no invoice'],
      [{ withheld: '1' }, 'Choose the invoices'],
      [{ withheld: '51', invoiceId }, 'more than the $50.00'],
    ]) {
      await expect(pay(portal, clientId, '5', fields)).rejects.toMatchObject({
        status: 400,
        message: expect.stringContaining(cause),
      });
    }
    expect(await owedBy(clientId)).toBe('50.00');
  });

  it('reads a ledger of several pages whole, within 25 read units', async () => {
    const clientId = await addBilledClient(portal, 'Loyal Lodges');
    for (let count = 0; count < 52; count++)
      await pay(portal, clientId, '1', { reference: randomUUID() });
    expect(await owedBy(clientId)).toBe('-52.00');
    const { readUnits } = await portal.measure(() => owedBy(clientId), 'LEDGER');
    // Five years of monthly invoices and payments are under three times as many entries.
    expect(readUnits * 3).toBeLessThanOrEqual(20);
  });
});

it('books equal bank receipts both, and an overlapping file only for what is new', async () => {
  const clientId = await addBilledClient(portal, 'Bank Bakery');
  const { number } = await invoice(portal, clientId, '900');
  const receipt = {
    date: dateIn(portal, -1),
    amount: '77.00',
    currency: 'USD',
    text: `ref ${number}`,
  };
  const importing = async (receipts) => {
    const { proposals } = await portal.admin(proposePayments, { receipts });
    for (const { requestId, client, amount, date } of proposals.filter(
      (p) => p.state === 'matched',
    )) {
      await pay(portal, client.clientId, amount, { requestId, date });
    }
    return proposals.map((proposal) => proposal.state);
  };
  expect(await importing([receipt, receipt])).toEqual(['matched', 'matched']);
  const later = { ...receipt, date: dateIn(portal) };
  expect(await importing([later, receipt, receipt])).toEqual(['matched', 'booked', 'booked']);
  const inOtherFormat = { ...receipt, bankId: 'A1' };
  expect(await importing([inOtherFormat])).toEqual(['doubtful']);
  expect(await owedBy(clientId)).toBe('669.00');

  const [newest] = (await portal.admin(listPayments, { search: 'bank bakery' })).items;
  await portal.admin(reversePayment, { paymentId: newest.paymentId, reason: 'Wrong client' });
  const [again] = (await portal.admin(proposePayments, { receipts: [later] })).proposals;
  expect(again).toMatchObject({ state: 'doubtful', note: expect.stringContaining('reversed') });
  await pay(portal, clientId, '77', { requestId: again.requestId });
  expect(await owedBy(clientId)).toBe('669.00');
});
