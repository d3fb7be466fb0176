import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import {
  getAccountingExport,
  getInvoiceExports,
  listAccountingExports,
  makeAccountingExport,
  saveAccountingCodes,
} from '#shared/accounting-export/contracts';
import { listAttention } from '#shared/attention/contracts';
import { getBatch, startBatch } from '#shared/batches/contracts';
import { getInvoiceMail, listInvoiceMail } from '#shared/invoice-mail/contracts';
import { createCreditNote } from '#shared/invoices/contracts';
import { saveOrganisation } from '#shared/organisation/contracts';
import { getAccountStatementPdf, getInvoicePdf } from '#shared/pdf/contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { setGrants } from '#shared/users/contracts';
import { LAMBDAS_DIR } from '../../infra/build/paths';
import { AwsError } from '../../infra/local/service';
import { invoiceFor, ORGANISATION, setUpBilling } from '../support/invoices';
import { mailTo } from '../support/mail';
import { hasPoppler, pagesOf } from '../support/pdf';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 1 });

/** A new client with one invoice of 115.00. */
async function invoiced(billingEmails = [`${randomUUID()}@example.com`]) {
  const { clientId } = await portal.addClient(randomUUID());
  await setUpBilling(portal, clientId, { billingEmails });
  const { invoiceId, number } = await invoiceFor(portal, clientId, '100');
  return { clientId, invoiceId, number, address: billingEmails[0] };
}

async function run(command, call = portal.admin) {
  const { batchId } = await call(startBatch, { requestId: randomUUID(), command });
  await portal.settle();
  return (await call(getBatch, { batchId })).counts;
}

const send = (invoiceId, againAfter) => run({ type: 'send_invoice', invoiceId, againAfter });
const mailingOf = async (invoiceId) => (await portal.admin(getInvoiceMail, { invoiceId })).mailing;

function atNextSend(act) {
  const interceptor = (call, proceed) => {
    if (call.service !== 'ses') return proceed();
    portal.host.interceptors.delete(interceptor);
    return act(proceed);
  };
  portal.host.interceptors.add(interceptor);
}

describe('PDFs', () => {
  it('stay the same after the settings, the profile and the balance have changed', async () => {
    const { clientId, invoiceId, number } = await invoiced();
    const first = await portal.request(ADMIN, 'GET', `/invoices/${invoiceId}/pdf`);
    expect(first.headers.get('content-type')).toBe('application/pdf');
    expect(first.body.name).toBe(`${number}.pdf`);

    await setUpBilling(portal, clientId, { legalName: 'Renamed' });
    await portal.admin(saveOrganisation, { ...ORGANISATION, colour: '#aa0000' });
    await portal.admin(createCreditNote, { invoiceId, requestId: randomUUID(), reason: 'Error' });
    portal.clock.advance(DAY);
    expect(await portal.admin(getInvoicePdf, { invoiceId })).toEqual(first.body);
  });

  it.skipIf(!hasPoppler)('show a statement of account with its running balance', async () => {
    const { clientId, number } = await invoiced();
    await invoiceFor(portal, clientId, '1000');
    const [page] = pagesOf((await portal.admin(getAccountStatementPdf, { clientId })).bytes);
    expect(page).toContain(`Invoice ${number} 115.00 115.00`);
    expect(page).toContain('1,150.00 1,265.00');
    expect(page).toContain('USD 1,265.00');
  });

  it.each(['api', 'jobs'])('cost the %s function no start-up time', (name) => {
    const read = (file) => readFileSync(join(LAMBDAS_DIR, name, file), 'utf8');
    expect(read('render-pdf.mjs').includes('FontDescriptor')).toBe(true);
    expect(read('index.mjs').includes('FontDescriptor')).toBe(false);
  });
});

describe('sending', () => {
  it("mails each once with its PDF, though a bookkeeper's two runs overlap", async () => {
    const { userId } = await portal.addUser('books@example.com', 'tech_admin');
    await portal.admin(setGrants, { userId, grants: ['finance'] });
    const { invoiceId, number, address } = await invoiced();
    const unaddressed = await invoiced([]);
    const command = { type: 'send_all_invoices' };
    await expect(run({ ...command, count: 999 })).rejects.toThrow('has changed from 999');

    await Promise.all([1, 2].map(() => run(command, portal.as('books@example.com'))));
    const [message, ...copies] = mailTo(portal, address);
    expect(copies).toEqual([]);
    expect(message.subject).toBe(`Invoice ${number} from Example Reseller Ltd`);
    expect(message.text).toContain('Please pay USD 115.00');
    const { bytes } = await portal.admin(getInvoicePdf, { invoiceId });
    expect(message.attachments[0].bytes.equals(bytes)).toBe(true);
    expect(await mailingOf(invoiceId)).toMatchObject({ status: 'delivered', attempt: 1 });

    expect(await send(invoiceId)).toMatchObject({ skipped: 1 });
    await expect(run(command)).rejects.toThrow('Nothing is waiting');
    await expect(send(unaddressed.invoiceId)).rejects.toThrow('no billing e-mail address');
    const { items } = await portal.admin(listInvoiceMail, { show: 'no_address' });
    expect(items.map((row) => row.number)).toEqual([unaddressed.number]);
  });

  it("sends no second copy when SES's reply is lost, and learns the truth from its event", async () => {
    const { invoiceId, address } = await invoiced();
    atNextSend(async (proceed) => {
      await proceed();
      throw new AwsError('InternalFailure', 'Lost', 500);
    });
    await send(invoiceId);
    expect(mailTo(portal, address)).toHaveLength(1);
    expect((await mailingOf(invoiceId)).status).toBe('delivered');
  });

  it('claims nothing after a kill, and sends again only when asked, once', async () => {
    const { invoiceId, address } = await invoiced();
    const reached = new Promise((resolve) => atNextSend(() => new Promise(resolve)));
    const command = { type: 'send_invoice', invoiceId };
    const { batchId } = await portal.admin(startBatch, { requestId: randomUUID(), command });
    await reached;
    await portal.restart();
    portal.clock.advance(20 * MINUTE);
    await portal.fire('upkeep');
    expect((await portal.admin(getBatch, { batchId })).counts).toMatchObject({ unconfirmed: 1 });
    expect(await send(invoiceId)).toMatchObject({ unconfirmed: 1 });
    expect(mailTo(portal, address)).toEqual([]);

    expect(await send(invoiceId, 1)).toMatchObject({ succeeded: 1 });
    expect(await send(invoiceId, 1)).toMatchObject({ skipped: 1 });
    expect(mailTo(portal, address)).toHaveLength(1);
  });

  it('reports a refusal, and waits out throttling', async () => {
    const { invoiceId, address } = await invoiced();
    atNextSend(() => Promise.reject(new AwsError('MessageRejected', 'Not verified')));
    expect(await send(invoiceId)).toMatchObject({ failed: 1 });
    expect((await mailingOf(invoiceId)).problem).toContain('Not verified');

    atNextSend(() => Promise.reject(new AwsError('TooManyRequestsException', 'Slow down', 429)));
    expect(await send(invoiceId)).toMatchObject({ succeeded: 1 });
    expect(mailTo(portal, address)).toHaveLength(1);
  });

  it('shows a bounce until the invoice has gone to a better address', async () => {
    const { clientId, invoiceId } = await invoiced(['bounce@example.com', 'fine@example.com']);
    const attention = async () => {
      portal.clock.advance(MINUTE);
      return JSON.stringify(await portal.admin(listAttention));
    };
    await send(invoiceId);
    expect((await mailingOf(invoiceId)).status).toBe('bounced');
    expect(await attention()).toContain('bounce@example.com refused it');

    await setUpBilling(portal, clientId, { billingEmails: ['better@example.com'] });
    await send(invoiceId, 1);
    expect(await mailingOf(invoiceId)).toMatchObject({ status: 'delivered', problem: null });
    expect(await attention()).not.toContain('bounce@example.com');
  });
});

it('exports each document once, in files within the limit, and marks it', async () => {
  const system = 'xero';
  const { clientId, invoiceId } = await invoiced();
  const credit = { invoiceId, requestId: randomUUID(), reason: 'Error' };
  const creditNote = await portal.admin(createCreditNote, credit);
  for (let made = 0; made < 11; made++) await invoiceFor(portal, clientId, ...Array(50).fill('1'));
  const make = (requestId) => portal.admin(makeAccountingExport, { system, requestId });
  const { waiting } = await portal.admin(listAccountingExports, { system });

  await expect(make('a')).rejects.toThrow('Set the Xero code for: Tax at 15%');
  const taxCodes = [{ tax: '15', code: 'Standard' }];
  await portal.admin(saveAccountingCodes, {
    system,
    account: '200',
    taxCodes,
    dateOrder: 'day_first',
  });
  const files = [...(await Promise.all([make('a'), make('b')])), await make('c')];
  expect((await make('a')).csv).toBe(files[0].csv);
  await expect(make('d')).rejects.toThrow('Everything has been exported');

  const tables = files.map(({ csv }) => Papa.parse(csv, { header: true }).data);
  expect(Math.max(...tables.map((rows) => rows.length))).toBeLessThanOrEqual(500);
  const numbers = tables.flatMap((rows) => [...new Set(rows.map((row) => row['*InvoiceNumber']))]);
  expect([numbers.length, new Set(numbers).size]).toEqual([waiting, waiting]);
  expect(tables[2].find((row) => row['*InvoiceNumber'] === creditNote.number)).toMatchObject({
    '*UnitAmount': '-100.00',
    TaxAmount: '-15.00',
  });
  const { exports } = await portal.admin(getInvoiceExports, { invoiceId: creditNote.invoiceId });
  expect(exports).toMatchObject([{ system, fileName: 'xero-0003-credit-notes.csv' }]);
  expect((await portal.admin(getAccountingExport, { system, sequence: 3 })).csv).toBe(files[2].csv);
  const other = await portal.admin(listAccountingExports, { system: 'quickbooks' });
  expect(other.waiting).toBe(waiting);
});
