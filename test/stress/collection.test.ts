import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { startBatch } from '#shared/batches/contracts';
import { getLine } from '#shared/fleet/contracts';
import { issueMonth, listInvoices } from '#shared/invoices/contracts';
import { setOverage } from '#shared/line-actions/contracts';
import { getLineUptime } from '#shared/outages/contracts';
import { listPayments } from '#shared/payments/contracts';
import { setReminderSchedule } from '#shared/reminders/contracts';
import { addMonths, monthAt } from '#shared/statements/calendar';
import { protectLine, setSuspensionRules } from '#shared/suspension/contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { functions } from '../../infra/local/functions';
import { AwsError } from '../../infra/local/service';
import { restartLine } from '../../infra/simulator/billing/controls';
import { closeMonth, setUpBilling } from '../support/invoices';
import { usePortal } from '../support/portal';
import { addClientOfOld } from '../support/reconciliation';
import { sell } from '../support/statements';
import { CUT, debtorOf, goToMonday, RULES, serviceOf } from '../support/suspension';

/** The only plan that takes two terminals, which a restore must give back to one of the lines. */
const PLAN = 'demo-global-priority-terminal-access-fee-usd';
const EMAIL = 'accounts@example.com';

const portal = usePortal({ lines: 3, connected: false });
const { admin } = portal;

/** The faults that have been set and have not struck. Each step must leave this empty. */
const waiting = new Set();

function atWrite(text, act) {
  const interceptor = (call, proceed) => {
    const isWrite = /Put|Update|TransactWrite/.test(call.action);
    if (!isWrite || !JSON.stringify(call.input).includes(text)) return proceed();
    portal.host.interceptors.delete(interceptor);
    waiting.delete(text);
    return act(proceed);
  };
  waiting.add(text);
  portal.host.interceptors.add(interceptor);
}

/** Kills a function just before, or just after, its next write that holds `text`. */
function killAt(text, { name = 'jobs', isAfter = false } = {}) {
  atWrite(text, async (proceed) => {
    if (isAfter) await proceed();
    await functions.of(portal.host).find(name).runner.kill();
    throw new AwsError('ValidationException', 'The worker is gone');
  });
}

function loseReplyTo(text) {
  atWrite(text, async (proceed) => {
    await proceed();
    throw new AwsError('InternalServerError', 'The reply was lost', 500);
  });
}

const loseStarlinkReply = (method, path) =>
  portal.faults.add({ method, path, times: 1, effect: 'reply-lost' });

/** Lets the leases of killed workers run out, and the schedules take up their work. */
async function recover(schedule = 'upkeep') {
  for (let round = 0; round < 3; round++) {
    await portal.settle();
    portal.clock.advance(3 * MINUTE);
    await portal.fire('upkeep');
    await portal.fire(schedule);
  }
  expect([...waiting]).toEqual([]);
}

const outagesOf = async (serviceLineNumber) =>
  (await admin(getLineUptime, { serviceLineNumber })).outages;

async function setUp() {
  goToMonday(portal);
  const at = portal.clock.now() - 200 * DAY;
  for (const { serviceLineNumber } of portal.lines) {
    restartLine(portal.store, serviceLineNumber, { productId: PLAN, at });
  }
  await portal.connect();
  const clientId = await addClientOfOld(portal, 'Acme', portal.lines);
  await sell(portal, `plan:${PLAN}`, 'Internet', '600');
  await setUpBilling(portal, clientId, { termsDays: 0, billingEmails: [EMAIL] });
  const [clinic, , twoDishes] = portal.lines;
  await admin(protectLine, { serviceLineNumber: clinic.serviceLineNumber, reason: 'Clinic' });
  await admin(setOverage, { serviceLineNumber: twoDishes.serviceLineNumber, isOptedIn: true });
  await admin(setReminderSchedule, { isOn: true, days: [1] });
  await admin(setSuspensionRules, { ...RULES, warnAfterDays: 2, graceDays: 1 });
  await portal.settle();
  return clientId;
}

async function closeAndInvoice() {
  const month = addMonths(monthAt(portal.clock.now()), -2);
  killAt('STATEMENT_RUN#');
  loseReplyTo('statements.finalised');
  await closeMonth(portal, month).catch(() => recover());
  await closeMonth(portal, month);

  loseReplyTo('LEDGER#');
  killAt('BATCH_RESULT#');
  await admin(issueMonth, { month, requestId: randomUUID() });
  await recover();
  const { items } = await admin(listInvoices);
  // Three lines at $600, and 15% tax.
  expect(items).toMatchObject([{ total: '2070.00' }]);
  return items[0];
}

it('goes from month end to restored service, with a kill and a lost reply at each step', async () => {
  const clientId = await setUp();
  const services = () => portal.lines.map((line) => serviceOf(portal, line));
  const before = services();
  const debtor = debtorOf(portal, { clientId, email: EMAIL, invoice: await closeAndInvoice() });

  loseReplyTo('billing_mail.attempted');
  killAt('BATCH_RESULT#');
  await admin(startBatch, { requestId: randomUUID(), command: { type: 'send_all_invoices' } });
  await recover();
  expect(debtor.mail()).toHaveLength(1);

  portal.clock.advance(DAY);
  loseReplyTo('billing_mail.attempted');
  killAt('LAST_REMINDERS');
  await recover('reminders');
  expect(debtor.mail()).toHaveLength(2);

  portal.clock.advance(DAY);
  loseReplyTo('suspension.opened');
  killAt('suspension.warned');
  await recover('suspensions');
  expect(debtor.mail()).toHaveLength(3);
  expect(services()).toEqual(before);

  portal.clock.advance(DAY);
  const { serviceLineNumber } = portal.lines[2];
  await portal.passTime(MINUTE);
  const outagesBefore = await outagesOf(serviceLineNumber);
  loseReplyTo('line.suspended');
  loseStarlinkReply('POST', /opt-out$/);
  loseStarlinkReply('DELETE', /user-terminals/);
  killAt('terminal.removed');
  await debtor.approve();
  await recover('suspensions');
  expect(services()).toEqual([before[0], CUT, CUT]);
  expect(debtor.mail()).toHaveLength(4);

  for (let read = 0; read < 3; read++) await portal.passTime(4 * MINUTE);
  expect((await admin(getLine, { serviceLineNumber })).status).toBe('suspended');
  expect(await outagesOf(serviceLineNumber)).toEqual(outagesBefore);

  const requestId = randomUUID();
  killAt('LEDGER#', { name: 'api', isAfter: true });
  await expect(debtor.pay('2070.00', requestId)).rejects.toThrow();
  await debtor.pay('2070.00', requestId);
  expect((await admin(listPayments)).total).toBe(1);

  loseReplyTo('suspension.ended');
  loseStarlinkReply('POST', /user-terminals$/);
  loseStarlinkReply('POST', /opt-in$/);
  killAt('terminal.added');
  await recover('suspensions');
  expect(services()).toEqual(before);
  for (let read = 0; read < 2; read++) await portal.passTime(MINUTE);
  expect((await admin(getLine, { serviceLineNumber })).status).toBe('online');
  expect(debtor.mail()).toHaveLength(4);
}, 600_000);
