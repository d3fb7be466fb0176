import { randomUUID } from 'node:crypto';
import Big from 'big.js';
import { beforeAll, expect, it } from 'vitest';
import { changePackage } from '#shared/catalog/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { readTable } from '#shared/files/read-table';
import { importClients } from '#shared/imports/contracts';
import { CLIENT_HEADINGS, readClients } from '#shared/imports/read-clients';
import { createCreditNote, issueMonth, listInvoices } from '#shared/invoices/contracts';
import { endService, resumeService, setOverage, topUpLine } from '#shared/line-actions/contracts';
import { sumOf } from '#shared/money/money';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { reversePayment, writeOffInvoice } from '#shared/payments/contracts';
import { getBalance } from '#shared/receivables/contracts';
import { listFindings } from '#shared/reconciliation/contracts';
import { addMonths } from '#shared/statements/calendar';
import { finaliseStatements } from '#shared/statements/contracts';
import { billingFor, getStatementPrices } from '#shared/statements/price-contracts';
import { setMarkup } from '#shared/statements/terms-contracts';
import { DAY } from '#shared/time/durations';
import * as starlink from '../../infra/simulator/billing/controls';
import { lines } from '../../infra/simulator/records';
import { ORGANISATION } from '../support/invoices';
import { usePortal } from '../support/portal';
import { pay } from '../support/receivables';
import { BLOCK, LOCAL, syncInvoices } from '../support/reconciliation';
import { activation, runRequest } from '../support/requests';
import { calculate, rowsOf, sell } from '../support/statements';

const SMALL = 'demo-business-fixed-40gb-usd';
const LARGE = 'demo-business-fixed-2tb-usd';
const FIRST_MONTH = '2031-01';
const OPENED = Date.parse('2031-01-10T00:00:00Z');
/** Twelve months of service, and those in which their last cycle ends and is invoiced. */
const MONTHS = Array.from({ length: 14 }, (_, count) => addMonths(FIRST_MONTH, count));

// The bill day is the 10th.
const portal = usePortal({ lines: 7, connected: false, now: '2031-01-25T12:00:00Z' });
const line = {};
const client = {};
/** What the bookkeeper entered, by client. */
const entered = [];

const act = (operation, name, fields = {}) =>
  portal.admin(operation, { serviceLineNumber: line[name], purchaseId: randomUUID(), ...fields });
const starlinkInvoices = () =>
  starlink.invoicesOf(portal.store, portal.accountNumber, portal.clock.now());
const invoicesOf = async (filter = {}) =>
  (await portal.admin(listInvoices, { limit: 100, ...filter })).items;

function openFleet() {
  const plans = {
    shaft: { productId: LARGE },
    lodge: { productId: SMALL },
    camp: { productId: LOCAL, blocks: [{ productId: BLOCK, count: 2 }] },
    jetty: { productId: SMALL },
    school: { productId: LARGE },
    seasonal: { productId: SMALL },
    forgotten: { productId: SMALL },
  };
  for (const [position, [name, plan]] of Object.entries(plans).entries()) {
    line[name] = portal.lines[position].serviceLineNumber;
    starlink.restartLine(portal.store, line[name], { at: OPENED, ...plan });
  }
  starlink.setBilling(portal.store, portal.accountNumber, { invoicesFrom: OPENED, taxRate: 0.15 });
}

/** The spreadsheet leaves one line out, which nobody ever notices. */
async function moveIn() {
  const csv = [
    'Customer;Line;From;Monthly Price;Billing Currency;Tax Rate;Billing Address',
    `Example Mines;${line.shaft};2031-01-10;649,50;USD;15%;1 Example Road`,
    `Example Mines;${line.camp};2031-01-10;;;;`,
    `Example Lodges;${line.lodge};2031-01-10;;USD;7,5;2 Example Road`,
    `Example Lodges;${line.jetty};2031-01-10;;;;`,
    `Example Lodges;${line.seasonal};2031-01-10;;;;`,
    `Example Schools;${line.school};2031-01-10;600;USD;0;3 Example Road`,
  ].join('\r\n');
  const { rows } = readClients(await readTable(Buffer.from(csv), CLIENT_HEADINGS));
  const input = { dryRun: false, rows: rows.map(({ row }) => row) };
  const { results } = await portal.admin(importClients, input);
  await portal.admin(saveOrganisation, ORGANISATION);
  for (const [position, { row, setup }] of rows.entries()) {
    if (!setup) continue;
    const { clientId } = results[position];
    client[row.name.replace('Example ', '').toLowerCase()] = clientId;
    await portal.admin(saveBillingProfile, { clientId, ...setup.profile });
  }
  await portal.admin(setMarkup, { percent: '25' });
  for (const { productKey, kind } of (await portal.admin(getStatementPrices)).products) {
    if (kind === 'overage') await sell(portal, productKey, 'Extra GB', '3', billingFor(kind));
  }
}

const change = (name, productId, applies) =>
  act(changePackage, name, { productId, applies, recurringDataBlocks: [], changeId: randomUUID() });

async function handOver(name, from, to) {
  await act(unassignLine, name, { clientId: from });
  await portal.admin(assignLines, { clientId: to, serviceLineNumbers: [line[name]] });
}

/** It falls on the invoice that Starlink will issue next. */
function plantOnNextInvoice(error) {
  const next = starlink.invoicesOf(
    portal.store,
    portal.accountNumber,
    portal.clock.now() + 20 * DAY,
  );
  starlink.plantInvoiceError(portal.store, next.at(-1).invoiceId, error);
}

/** What happens on the 25th. */
const OPERATIONS = {
  '2031-02': () => act(topUpLine, 'camp', { count: 3 }),
  '2031-03': () => change('lodge', LARGE, 'now'),
  '2031-04': () => runRequest(portal, activation(portal, { clientId: client.schools })),
  '2031-05': () => act(endService, 'seasonal', { endNow: true }),
  '2031-06': () => handOver('jetty', client.lodges, client.mines),
  '2031-07': () =>
    plantOnNextInvoice({ kind: 'repriced', serviceLineNumber: line.shaft, unitPrice: 500 }),
  '2031-08': () => act(resumeService, 'seasonal'),
  '2031-09': () => change('lodge', SMALL, 'next_bill_date'),
  '2031-10': () => act(setOverage, 'camp', { isOptedIn: true }),
  '2031-11': () => act(topUpLine, 'camp', { count: 1 }),
  async '2031-12'() {
    for (const { serviceLineNumber } of lines(portal.store).all()) {
      await portal.admin(endService, { serviceLineNumber, endNow: false });
    }
  },
};

async function receive(clientId, amount) {
  entered.push({ clientId, amount });
  return pay(portal, clientId, amount);
}

/** The mines pay in full, the lodges a round sum, and the schools every third month. */
async function collect(month) {
  const [mines] = await invoicesOf({ clientId: client.mines, show: 'unpaid' });
  if (mines) await receive(client.mines, mines.balance);
  const { paymentId } = await receive(client.lodges, '400');
  if (month === '2031-05') {
    await portal.admin(reversePayment, { paymentId, reason: 'Bounced' });
    entered.pop();
  }
  if (/(03|06|09)$/.test(month)) await receive(client.schools, '1500');

  const [schools] = await invoicesOf({ clientId: client.schools, show: 'unpaid' });
  const correction = { invoiceId: schools?.invoiceId, requestId: randomUUID(), reason: 'Agreed' };
  if (month === '2031-07') await portal.admin(createCreditNote, correction);
  if (month === '2031-11') {
    const writeOff = { clientId: client.schools, amount: '123.45' };
    await portal.admin(writeOffInvoice, { ...correction, ...writeOff });
    entered.push(writeOff);
  }
}

async function goTo(day) {
  portal.clock.set(Date.parse(`${day}T12:00:00Z`));
  await portal.fire('fleet-sync');
  await portal.fire('usage-round');
}

beforeAll(async () => {
  openFleet();
  await portal.connect();
  await moveIn();
  for (const month of MONTHS) {
    if (month !== FIRST_MONTH) await goTo(`${month}-25`);
    await OPERATIONS[month]?.();
    await goTo(`${addMonths(month, 1)}-03`);
    const { finalisedBy, flagCount } = await calculate(portal, finaliseStatements, month);
    if (!finalisedBy) throw new Error(`${month} has ${flagCount} flags`);
    if ((await rowsOf(portal, month)).length > 0) {
      await portal.admin(issueMonth, { month, requestId: month });
    }
    await syncInvoices(portal);
    await collect(month);
  }
}, 500_000);

const overTheYear = async (read) => (await Promise.all(MONTHS.map(read))).flat();

it("bills on, or names as a loss, every cent of Starlink's invoices", async () => {
  const charged = sumOf(
    starlinkInvoices().flatMap(({ invoiceLines }) => invoiceLines.map((each) => each.subTotal)),
  );
  const rows = await overTheYear((month) => rowsOf(portal, month));
  const findings = await overTheYear(
    async (month) => (await portal.admin(listFindings, { month, limit: 100 })).items,
  );
  const lost = (kind) => sumOf(findings.filter((f) => f.kind === kind).map((f) => f.amount));

  // Twelve cycles at $70 without a client, and one at $500 in place of $480.
  expect([lost('no_client').toFixed(2), lost('price').toFixed(2)]).toEqual(['840.00', '20.00']);
  expect(new Set(findings.map(({ kind }) => kind))).toEqual(new Set(['no_client', 'price']));
  const billedCost = sumOf(rows.map((row) => row.cost.amount));
  expect(billedCost.plus(860).toFixed(2)).toBe(charged.toFixed(2));
  expect(charged.toNumber()).toBeGreaterThan(12 * 2 * 480);
});

it('bills an imported price twelve times', async () => {
  const rows = await overTheYear((month) => rowsOf(portal, month));
  const shaft = rows.filter((row) => row.serviceLineNumber === line.shaft);
  expect(sumOf(shaft.map((row) => row.amount)).toFixed(2)).toBe('7794.00');
});

it('leaves each client owing its invoices, less credits, payments and write-offs', async () => {
  for (const clientId of Object.values(client)) {
    const documents = await invoicesOf({ clientId });
    const totalOf = (kind) =>
      sumOf(
        documents.filter((each) => each.kind === kind).map(({ total }) => new Big(total).abs()),
      );
    const received = sumOf(entered.filter((e) => e.clientId === clientId).map((e) => e.amount));
    const owed = totalOf('invoice').minus(totalOf('credit_note')).minus(received);
    const { balances } = await portal.admin(getBalance, { clientId });
    expect(balances[0]?.owed ?? '0.00').toBe(owed.toFixed(2));
  }
});

it('numbers twelve invoices for each client, without a gap', async () => {
  const invoices = (await invoicesOf()).filter(({ kind }) => kind === 'invoice');
  const sequence = invoices.map(({ number }) => Number(/\d+$/.exec(number)[0]));
  expect(sequence.sort((a, b) => a - b)).toEqual(Array.from({ length: 36 }, (_, at) => at + 1));
});
