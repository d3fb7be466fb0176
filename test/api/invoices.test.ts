import { randomUUID } from 'node:crypto';
import { beforeAll, describe, expect, it } from 'vitest';
import { deleteClient, updateClient } from '#shared/clients/contracts';
import * as invoices from '#shared/invoices/contracts';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { invoiceFor, linesAt, ORGANISATION, PROFILE, setUpBilling } from '../support/invoices';
import { ADMIN, usePortal } from '../support/portal';

const PNG =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==';

const portal = usePortal({ connected: false });
const send = (method, path, body) => portal.request(ADMIN, method, path, body);
const sequenceOf = ({ number }) => Number(/\d+$/.exec(number)[0]);
const credit = ({ invoiceId }, lineIds) =>
  portal.admin(invoices.createCreditNote, {
    invoiceId,
    requestId: randomUUID(),
    reason: 'Returned',
    lineIds,
  });

async function billedClient(profile = {}) {
  const { clientId } = await portal.addClient(`Example ${randomUUID()}`);
  await setUpBilling(portal, clientId, profile);
  return clientId;
}

let clientId;
beforeAll(async () => {
  clientId = await billedClient({ taxRate: '15.5' });
  await invoiceFor(portal, clientId, '1');
});

describe('a one-off invoice', () => {
  it('is issued once however often it is asked for, with its event', async () => {
    const lines = [
      { description: 'Kit', quantity: 3, unitPrice: '33.335' },
      { description: 'Work', quantity: '1.5', unitPrice: '10', taxRate: '15.50' },
      { description: 'Permit', quantity: 1, unitPrice: '5', taxRate: '0' },
    ];
    const body = { requestId: randomUUID(), clientId, lines };
    const [first, second] = await Promise.all([1, 2].map(() => send('POST', '/invoices', body)));
    expect(first.body).toMatchObject({
      status: 'open',
      net: '120.01',
      tax: '17.83',
      balance: '137.84',
    });
    expect(first.body.taxes).toHaveLength(2);
    expect(second.body).toEqual(first.body);
    expect((await send('POST', '/invoices', { ...body, lines: linesAt('1') })).status).toBe(409);
    const events = (await portal.storedItems('EVENT')).map((item) => JSON.stringify(item));
    const own = events.filter((text) => text.includes(first.body.invoiceId));
    expect(own).toEqual([expect.stringContaining('invoice.issued')]);
  });

  it('takes consecutive numbers when many are issued at once', async () => {
    const issued = await Promise.all([1, 2, 3, 4, 5].map(() => invoiceFor(portal, clientId, '1')));
    const numbers = issued.map(sequenceOf).sort((a, b) => a - b);
    expect(numbers.map((number) => number - numbers[0])).toEqual([0, 1, 2, 3, 4]);
  });

  it('holds thousands of lines, and credits them all', async () => {
    const invoice = await invoiceFor(portal, clientId, ...Array(2500).fill('2'));
    const { lines } = await portal.admin(invoices.getInvoice, {
      invoiceId: invoice.invoiceId,
      page: 3,
    });
    expect([lines.length, lines[0].lineId, lines.at(-1).lineId]).toEqual([500, '2001', '2500']);
    expect(await credit(invoice)).toMatchObject({ lineCount: 2500, total: '5775.00' });
  });

  it('stays as it was when either party changes or the client is deleted', async () => {
    const own = await billedClient();
    const bankDetails = [{ currency: 'USD', details: 'Account 1' }];
    await portal.admin(saveOrganisation, { ...ORGANISATION, logo: PNG, bankDetails });
    const invoice = await invoiceFor(portal, own, '100');
    expect(invoice.seller).toMatchObject({ bankDetails: 'Account 1', logoId: expect.any(String) });

    await portal.admin(saveOrganisation, { ...ORGANISATION, legalName: 'New', logo: null });
    await portal.admin(saveBillingProfile, {
      clientId: own,
      ...PROFILE,
      legalName: 'New',
      taxRate: '20',
    });
    await portal.admin(deleteClient, { clientId: own });
    await portal.settle();
    expect(await portal.admin(invoices.getInvoice, { invoiceId: invoice.invoiceId })).toEqual(
      invoice,
    );
    expect(await credit(invoice)).toMatchObject({ total: '115.00', buyer: invoice.buyer });
    const { items } = await portal.admin(invoices.listInvoices, { search: invoice.number });
    expect(items).toMatchObject([
      { status: 'credited', clientName: expect.stringMatching(/^Example/) },
    ]);
  });
});

describe("the staff's list of invoices", () => {
  const listed = async (input) => (await portal.admin(invoices.listInvoices, input)).items;

  it('follows a new order, a renamed client and a credit note from one request to the next', async () => {
    const own = await billedClient();
    const [small, large] = [await invoiceFor(portal, own, '1'), await invoiceFor(portal, own, '2')];
    const numbersBy = async (order) =>
      (await listed({ sort: 'total', order, limit: 1000 }))
        .filter((each) => each.clientId === own)
        .map((each) => each.number);
    expect(await numbersBy('asc')).toEqual([small.number, large.number]);
    expect(await numbersBy('desc')).toEqual([large.number, small.number]);

    const search = { search: small.number };
    expect(await listed(search)).toMatchObject([{ status: 'open' }]);
    await portal.admin(updateClient, { clientId: own, name: 'Example Renamed' });
    expect(await listed(search)).toMatchObject([{ clientName: 'Example Renamed' }]);
    await credit(small);
    expect(await listed(search)).toMatchObject([{ status: 'credited' }]);
  });
});

describe('a credit note', () => {
  it('gives back the total line by line, to the cent', async () => {
    const invoice = await invoiceFor(portal, await billedClient(), '0.10', '0.10', '0.10');
    const totals = [];
    for (const lineId of ['2', '3', '1']) totals.push((await credit(invoice, [lineId])).total);
    expect([invoice.total, ...totals]).toEqual(['0.35', '0.12', '0.11', '0.12']);
    await expect(credit(invoice)).rejects.toThrow('already credited in full');
  });

  it('credits a line once when two people do it at once', async () => {
    const invoice = await invoiceFor(portal, await billedClient(), '100', '200');
    const results = await Promise.allSettled([credit(invoice, ['1']), credit(invoice, ['1'])]);
    expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    const { invoiceId } = invoice;
    expect(await portal.admin(invoices.getInvoice, { invoiceId })).toMatchObject({
      balance: '230.00',
      lines: [{ isCredited: true }, { isCredited: false }],
    });
  });

  it('is never above its invoice, below zero, or for a line that is not there', async () => {
    const lines = [...linesAt('100'), { description: 'Discount', quantity: -1, unitPrice: '10' }];
    const invoice = await portal.admin(invoices.createInvoice, {
      requestId: randomUUID(),
      clientId,
      lines,
    });
    await expect(credit(invoice, ['1'])).rejects.toThrow('more than the $103.95 left');
    await expect(credit(invoice, ['2'])).rejects.toThrow('less than nothing');
    await expect(credit(invoice, ['3'])).rejects.toThrow('has no line 3');
    const note = await credit(invoice);
    expect(note.total).toBe('103.95');
    await expect(credit(note)).rejects.toThrow('cannot be credited');
  });
});

describe('bad input names its cause and changes nothing', () => {
  async function expectRefusal(method, path, body, cause) {
    const stored = () =>
      Promise.all(
        ['INVOICE', 'NUMBER', 'LEDGER', 'ORGANISATION', 'BILLING'].map((prefix) =>
          portal.storedItems(prefix),
        ),
      );
    const before = await stored();
    const reply = await send(method, path, body);
    expect([400, 404, 409]).toContain(reply.status);
    expect(reply.body.error.message).toContain(cause);
    expect(await stored()).toEqual(before);
  }

  it.each([
    [{ lines: [] }, 'at least one line'],
    [{ lines: linesAt('-5') }, 'make the quantity negative'],
    [{ lines: [{ description: 'Kit', quantity: 0, unitPrice: '5' }] }, 'other than 0'],
    [{ lines: [{ description: 'Kit', quantity: -1, unitPrice: '5' }] }, 'total is negative'],
    [{ clientId: 'nobody' }, 'Client not found'],
    [{ date: '2099-01-01' }, 'in the future'],
    [{ date: '2001-01-01' }, 'before the last one'],
    [{ shown: { amount: '100', currency: 'USD' } }, 'changed to $115.50'],
  ])('an invoice with %j', (fields, cause) => {
    const body = { requestId: randomUUID(), clientId, lines: linesAt('100'), ...fields };
    return expectRefusal('POST', '/invoices', body, cause);
  });

  it.each([
    [{ taxRate: '101' }, 'percentage'],
    [{ currency: 'ABC' }, 'not a known currency'],
    [{ exemption: { kind: 'export', reason: 'Abroad' } }, 'rate of 0'],
    [{ taxRate: '0', exemption: { kind: 'reverse_charge', reason: 'EU' } }, 'tax number'],
    [{ version: 0 }, 'Someone else'],
  ])('a profile with %j', (fields, cause) =>
    expectRefusal('PUT', `/clients/${clientId}/billing-profile`, { ...PROFILE, ...fields }, cause),
  );

  it.each([
    [{ timeZone: 'Mars/Base' }, 'time zone'],
    [{ logo: 'data:image/png;base64,AAAA' }, 'not a whole PNG'],
    [{ invoicePrefix: 'INV2' }, 'end in a digit'],
    [{ invoicePrefix: 'A-', creditNotePrefix: 'INV-' }, 'Invoices have used this prefix'],
    [{ firstInvoiceNumber: 500 }, 'cannot change'],
  ])('settings with %j', (fields, cause) =>
    expectRefusal('PUT', '/organisation', { ...ORGANISATION, ...fields }, cause),
  );
});
