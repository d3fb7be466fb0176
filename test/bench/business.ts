import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import { connectAccount } from '#shared/accounts/contracts';
import { assignLines, createClient } from '#shared/clients/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { recordPayment } from '#shared/payments/contracts';
import { getBalance } from '#shared/receivables/contracts';
import { addMonths } from '#shared/statements/calendar';
import { billingFor, getStatementPrices } from '#shared/statements/price-contracts';
import { DAY, toIso } from '#shared/time/durations';
import { inviteUser } from '#shared/users/contracts';
import { chunks } from '../../lambdas/platform/chunks';
import { ORGANISATION, PROFILE } from '../support/invoices';
import { sell } from '../support/statements';
import { ASSUMED } from './assumptions';
import { MeteredPortal, START } from './metered-portal';
import { closeMonth, issueInvoices, LAST_MONTH } from './month-end';

/** Building takes hours of the portal's time, which must all lie before the measuring. */
const BUILT_AT = START - 0.75 * DAY;
const CUSTOMERS_FILE = 'customers.json';
/** A first usage sync reads the running cycle and those before it, which give these statements. */
const BILLABLE_MONTHS = 12;
const TOGETHER = { concurrency: 4 };

async function addCustomer(portal, lines, position) {
  const { clientId } = await portal.admin(createClient, { name: `Example Client ${position}` });
  const email = `customer${position}@example.com`;
  await portal.admin(inviteUser, { email, role: 'client', clientIds: [clientId] });
  await portal.admin(saveBillingProfile, { clientId, ...PROFILE, billingEmails: [email] });
  return { clientId, email, serviceLineNumbers: lines.map((line) => line.serviceLineNumber) };
}

async function assignEveryLine(portal, customers) {
  const effectiveAt = toIso(START - 31 * (portal.months + 1) * DAY);
  for (const [position, customer] of customers.entries()) {
    await portal.admin(assignLines, { ...customer, effectiveAt });
    // The read model's pending copies are folded each minute.
    if (position % 50 === 49) await portal.fire('upkeep');
  }
  await portal.fire('upkeep');
}

async function setPrices(portal) {
  await portal.admin(saveOrganisation, ORGANISATION);
  for (const { productKey, kind } of (await portal.admin(getStatementPrices, {})).products) {
    await sell(portal, productKey, productKey, '100', billingFor(kind));
  }
}

/** Nine clients in ten pay all that they owe. */
async function takePayments(portal, customers) {
  const date = toIso(portal.clock.now()).slice(0, 10);
  const pay = async ({ clientId }, position) => {
    const [balance] = (await portal.admin(getBalance, { clientId })).balances;
    if (position % 10 === 0 || !balance) return;
    const { owed: amount, currency } = balance;
    await portal.admin(recordPayment, {
      requestId: randomUUID(),
      clientId,
      amount,
      currency,
      date,
    });
  };
  await pMap(customers, pay, TOGETHER);
}

/** In life they are logged each minute. Left waiting, they would be measured as a minute's work. */
async function logEvents(portal) {
  while (await portal.hasUnloggedEvents()) await portal.fire('requests');
}

/** Everything goes through the API. The last month is left open, for its closing to be measured. */
async function build(portal, step) {
  const run = (name, work) => step(`${portal.size} lines, building: ${name}`, work);
  await run('first syncs', async () => {
    for (const credential of portal.credentials) {
      await portal.admin(connectAccount, credential);
      await portal.finishJobs();
    }
  });
  const customers = await run('clients', () =>
    pMap(
      chunks(portal.lines, ASSUMED.linesPerClient).slice(0, portal.clients),
      (...each) => addCustomer(portal, ...each),
      TOGETHER,
    ),
  );
  await run('assignments', () => assignEveryLine(portal, customers));
  await setPrices(portal);
  // With nobody to tell, the notices schedule would have nothing to do.
  await portal.admin(addEmailRecipient, { address: 'operations@example.com' });
  for (let back = Math.min(portal.months, BILLABLE_MONTHS) - 1; back > 0; back--) {
    const month = addMonths(LAST_MONTH, -back);
    await run(`closing ${month}`, () => closeMonth(portal, month));
    await run(`invoicing ${month}`, () => issueInvoices(portal, month));
  }
  await run('payments', () => takePayments(portal, customers));
  await run('logging its events', () => logEvents(portal));
  return customers;
}

async function buildInto(dataDir, shape, step) {
  const builder = new MeteredPortal(shape);
  try {
    await builder.start(dataDir, BUILT_AT);
    writeFileSync(join(dataDir, CUSTOMERS_FILE), JSON.stringify(await build(builder, step)));
  } finally {
    await builder.stop();
  }
}

/**
 * Starts the portal on a business with a client, and its user, for every 15 lines, and invoices for
 * the months behind it. With `keptIn`, that is built only once.
 */
export async function openBusiness(portal, { dataDir, keptIn, step }) {
  const { size, months, accounts, clients } = portal;
  const split = accounts > 1 ? `-${accounts}-accounts` : '';
  const few = clients ? `-${clients}-clients` : '';
  const kept = keptIn && join(keptIn, `${size}-lines-${months}-months${split}${few}`);
  if (kept && existsSync(kept)) cpSync(kept, dataDir, { recursive: true });
  else {
    await buildInto(dataDir, { size, months, accounts, clients }, step);
    if (kept) cpSync(dataDir, kept, { recursive: true });
  }
  portal.customers = JSON.parse(readFileSync(join(dataDir, CUSTOMERS_FILE), 'utf8'));
  await step(`${portal.size} lines, starting`, async () => {
    await portal.start(dataDir, START);
    await portal.fire('upkeep');
    await portal.fire('telemetry');
  });
}
