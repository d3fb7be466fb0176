import { randomUUID } from 'node:crypto';
import { createAsk } from '#shared/asks/contracts';
import { acknowledgeRow, listAttention } from '#shared/attention/contracts';
import { startBatch } from '#shared/batches/contracts';
import { assignLines, unassignLine, updateClient } from '#shared/clients/contracts';
import { addMaintenance } from '#shared/downtime/contracts';
import { updateLineDetails } from '#shared/fleet-table/contracts';
import { getLine } from '#shared/fleet/contracts';
import { postIncidentUpdate } from '#shared/incidents/contracts';
import { createCreditNote, issueMonth, listInvoices } from '#shared/invoices/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import { addClientNote, addLineNote } from '#shared/notes/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { reversePayment, writeOffInvoice } from '#shared/payments/contracts';
import { buyTopUp, getOffer, setBuyingLimits } from '#shared/purchases/contracts';
import { listMargins, syncStarlinkInvoices } from '#shared/reconciliation/contracts';
import { setReminderHold, setReminderSchedule } from '#shared/reminders/contracts';
import { createRouterConfig } from '#shared/routers/contracts';
import { setDataBudget, setLineRule } from '#shared/rules/contracts';
import { setReportMail } from '#shared/service-report/contracts';
import { addMonths, monthAt } from '#shared/statements/calendar';
import { setMarkup } from '#shared/statements/terms-contracts';
import { protectLine, setSuspensionRules } from '#shared/suspension/contracts';
import { workingDayFrom } from '#shared/suspension/rules';
import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { addProduct, restartLine } from '../../../infra/simulator/billing/controls';
import { silenceLine, terminalsOf } from '../../../infra/simulator/conditions';
import { lines } from '../../../infra/simulator/records';
import { cursors, tickAt } from '../../../infra/simulator/telemetry/stream';
import { setUsage } from '../../../infra/simulator/usage/controls';
import { storeIncident } from '../incidents';
import { closeMonth, invoiceFor, setUpBilling } from '../invoices';
import { runChecks } from '../notices';
import { dateIn, pay } from '../receivables';
import { LOCAL } from '../rules';
import { sell } from '../statements';
import { RULES } from '../suspension';

/** Prices that no other figure in the portal is likely to equal. */
const PRODUCT = {
  ...LOCAL,
  productReferenceId: 'demo-marked-plan-usd',
  name: 'Marked Priority',
  price: 4321.87,
  topUp: { productId: 'demo-marked-top-up-usd', price: 1617.43, gigabytes: 50 },
  blocks: [{ productId: 'demo-marked-block-usd', price: 2523.19, gigabytes: 50 }],
};
const MARKUP = '1037.61';

const withId = (fields) => ({ requestId: randomUUID(), ...fields });

/** Gathers what the owning client must never read, by what each is. */
class Secrets {
  all = new Map();

  add(what, value) {
    this.all.set(what, value);
    return value;
  }

  /** One word, so that no PDF breaks it over two lines. */
  word = (what) => this.add(what, `zq${this.all.size}secret`);
}

/** Moves the clock without leaving the collector hours of readings. */
function jumpTo(portal, time) {
  portal.clock.set(time);
  const cursor = { tick: tickAt(time - MINUTE), sent: 0 };
  cursors(portal.store).put(portal.credential.clientId, cursor);
}

async function plantCosts({ portal, secrets, sites, clientIds, month }) {
  addProduct(portal.store, PRODUCT);
  const blocks = [{ productId: PRODUCT.blocks[0].productId, count: 1 }];
  const at = Date.parse(addMonths(month, -4));
  for (const { serviceLineNumber } of Object.values(sites)) {
    restartLine(portal.store, serviceLineNumber, {
      productId: PRODUCT.productReferenceId,
      blocks,
      at,
    });
    const line = lines(portal.store).get(serviceLineNumber);
    lines(portal.store).put(serviceLineNumber, { ...line, billDay: 1 });
    setUsage(portal.store, serviceLineNumber, {});
  }
  await portal.sync();
  await portal.fire('product-sync');
  secrets.add("Starlink's price of the plan", String(PRODUCT.price));
  secrets.add("Starlink's price of a block", String(PRODUCT.blocks[0].price));
  secrets.add("Starlink's price of a top-up", String(PRODUCT.topUp.price));

  await sell(portal, `plan:${PRODUCT.productReferenceId}`, 'Access', '6000');
  await sell(portal, `recurring_data:${PRODUCT.blocks[0].productId}`, 'Block', '3000');
  await portal.admin(setMarkup, { percent: secrets.add('The markup', MARKUP) });
  for (const clientId of Object.values(clientIds)) {
    const limits = { monthlyAmount: '90000', currency: 'USD', blocksPerLine: 3 };
    await portal.admin(setBuyingLimits, { clientId, isOn: true, offersAdvice: true, ...limits });
  }
}

async function syncUsage({ portal, sites }) {
  for (const site of Object.values(sites)) await portal.admin(refreshLineUsage, site);
}

async function buyAs(portal, email, site) {
  const { topUps } = await portal.as(email)(getOffer, site);
  await portal.as(email)(buyTopUp, withId({ ...site, count: 1, shown: topUps[0].total }));
}

/** All that the other client does, or has done for it, on a line while it holds it. */
async function useAsOther({ portal, secrets, sites, clientIds }, site, where) {
  const word = (what) => secrets.word(`${what} ${where}`);
  const asOther = portal.as('other@example.com');
  await portal.admin(updateLineDetails, {
    ...site,
    tags: [word('A tag')],
    costCentre: word('A cost centre'),
    siteContact: word('A site contact'),
  });
  const text = word('A shared note');
  await portal.admin(
    addLineNote,
    withId({ ...site, text, isShared: true, clientId: clientIds.other }),
  );
  const [from, to] = [0, 20].map((days) => toIso(portal.clock.now() + days * DAY));
  await portal.admin(addMaintenance, withId({ ...site, from, to, reason: word('Maintenance') }));
  const routerIds = terminalsOf(portal.store, site.serviceLineNumber)
    .flatMap((terminal) => terminal.routers)
    .map((router) => router.routerId);
  // A router broadcasts its SSID, so whoever has the site may read it until the config is replaced.
  const ssid = site === sites.inherited ? 'Left Behind' : word('An SSID');
  const wifi = { nickname: word('A config'), ssid, password: word('A password') };
  await asOther(createRouterConfig, { ...wifi, routerIds });
  await buyAs(portal, 'other@example.com', site);
  return asOther(createAsk, withId({ ...site, kind: 'fault', note: word('A fault report') }));
}

async function hand(portal, site, from, to, effectiveAt = undefined) {
  if (from) await portal.admin(unassignLine, { ...site, clientId: from, effectiveAt });
  const serviceLineNumbers = [site.serviceLineNumber];
  await portal.admin(assignLines, { clientId: to, serviceLineNumbers, effectiveAt });
}

/** The owning client inherits one line from the other client, and loses another to it. */
async function changeHands(world) {
  const { portal, secrets, sites, clientIds, month } = world;
  const { own, inherited, lost, theirs } = sites;
  const since = toIso(Date.parse(addMonths(month, -1)));
  await hand(portal, inherited, null, clientIds.other, since);
  await hand(portal, lost, null, clientIds.own, since);
  const used = (site, day, priorityGB) =>
    setUsage(portal.store, site.serviceLineNumber, { [day]: { priorityGB } });
  await syncUsage(world);
  const earlier = await useAsOther(world, inherited, 'before the line was inherited');
  const elsewhere = await useAsOther(world, theirs, "on the other's own line");
  await buyAs(portal, 'manager@example.com', own);

  used(inherited, `${month}-03`, Number(secrets.add('Usage before the handover', '7777.77')));
  used(lost, `${month}-28`, Number(secrets.add('Usage after the handover', '8888.88')));
  used(own, `${addMonths(month, 1)}-01`, 45);
  jumpTo(portal, Date.parse(`${month}-26T12:00:00Z`));
  await hand(portal, inherited, clientIds.other, clientIds.own);
  await hand(portal, lost, clientIds.own, clientIds.other);
  portal.clock.advance(HOUR);
  for (const [name, site] of Object.entries({ lost, theirs })) {
    await portal.admin(renameLine, {
      ...site,
      nickname: secrets.word(`The name of line "${name}"`),
    });
  }
  const later = await useAsOther(world, lost, 'after the line was lost');
  return [earlier, elsewhere, later].map((ask) => ask.askId);
}

async function bill(world) {
  const { portal, secrets, clientIds, month } = world;
  const { own: clientId, other } = clientIds;
  await setUpBilling(portal, clientId, { termsDays: 0, billingEmails: ['accounts@example.com'] });
  await setUpBilling(portal, other, { legalName: secrets.word("The other's legal name") });
  await syncUsage(world);
  await closeMonth(portal, month);
  await portal.admin(issueMonth, withId({ month }));
  await portal.settle();
  await invoiceFor(portal, other, secrets.add("The other's invoice", '8642.97'));

  const { invoiceId, lines: charged } = await invoiceFor(portal, clientId, '100', '20');
  const lineIds = [charged[1].lineId];
  await portal.admin(createCreditNote, withId({ invoiceId, lineIds, reason: 'Returned' }));
  const { paymentId } = await pay(portal, clientId, '10');
  await portal.admin(reversePayment, {
    paymentId,
    reason: secrets.word('Why a payment was reversed'),
  });
  const reason = secrets.word('Why a debt was written off');
  await portal.admin(writeOffInvoice, withId({ clientId, invoiceId, amount: '5', reason }));
  await portal.admin(startBatch, withId({ command: { type: 'send_all_invoices' } }));
  await portal.admin(syncStarlinkInvoices);
  await portal.settle();

  const { items } = await portal.admin(listMargins, { month });
  const { cost, margin } = items.find((each) => each.clientId === clientId);
  secrets.add("The month's cost", cost[0].amount);
  secrets.add("The month's margin", margin[0].amount.replace('-', ''));
}

async function writeInternally({ portal, secrets, sites, clientIds }) {
  const { own: clientId } = clientIds;
  const { admin } = portal;
  const { word } = secrets;
  await admin(updateClient, { clientId, name: 'Owning Client', notes: word("The client's notes") });
  await admin(addClientNote, withId({ clientId, text: word('A note on the client') }));
  await admin(addLineNote, withId({ ...sites.own, text: word('A note on a line') }));
  await admin(setReminderHold, { clientId, note: word('A note on its debt') });
  await admin(protectLine, { ...sites.own, reason: word('Why a line is protected') });
  const amount = secrets.add("Staff's budget for the client", '97531.24');
  await admin(setDataBudget, { clientId, amount, currency: 'USD' });
  const rule = { action: 'top_up', atPercent: 80, maxBlocksPerCycle: 1 };
  await admin(setLineRule, { ...sites.own, ...rule });
  await admin(refreshLineUsage, sites.own);
  await portal.settle();
  const ask = withId({ ...sites.own, kind: 'other', note: word("Staff's request to an admin") });
  return (await portal.as('tech@example.com')(createAsk, ask)).askId;
}

async function breakDown({ portal, secrets, sites, clientIds }) {
  const { own, inherited, theirs } = sites;
  await portal.admin(addEmailRecipient, { address: 'noc@example.com', clientId: clientIds.own });
  await runChecks(portal, 1);
  for (const { serviceLineNumber } of [own, inherited, theirs]) {
    silenceLine(portal.store, serviceLineNumber, portal.clock.now());
  }
  await runChecks(portal, 12, 6);
  const { items } = await portal.admin(listAttention, { search: own.serviceLineNumber });
  const note = secrets.word('A note in Needs Attention');
  for (const { rowId } of items) await portal.admin(acknowledgeRow, { rowId, note });

  const incident = await storeIncident(
    portal,
    inherited.serviceLineNumber,
    theirs.serviceLineNumber,
  );
  const post = (fields) => portal.admin(postIncidentUpdate, withId({ ...incident, ...fields }));
  await post({ audience: 'staff', text: secrets.word("An incident's update for staff") });
  const text = secrets.word("An incident's update for the other");
  await post({ audience: 'customers', clientId: clientIds.other, text });
  await post({ audience: 'customers', text: 'We are on it' });
  await runChecks(portal, 6);
  return incident.incidentId;
}

async function chaseDebt({ portal }) {
  await portal.admin(setReminderSchedule, { isOn: true, days: [1] });
  await portal.admin(setSuspensionRules, RULES);
  const day = workingDayFrom(dateIn(portal, 4), RULES);
  jumpTo(portal, Date.parse(`${day}T12:00:00Z`));
  for (const job of ['reminders', 'suspensions', 'service-reports']) await portal.fire(job);
}

/**
 * Runs a month's end in the permission fixture, with a recognisable value in each place that the
 * owning client may not see. `known` has values for operations' fields: its own, and the other's.
 */
export async function plantSecrets({ portal, clientId }) {
  const at = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
  const sites = { own: at(0), inherited: at(14), lost: at(15), theirs: at(13) };
  const { clientId: other, clientName } = await portal.admin(getLine, sites.theirs);
  const month = addMonths(monthAt(portal.clock.now()), 1);
  const secrets = new Secrets();
  const world = { portal, secrets, sites, month, clientIds: { own: clientId, other } };
  const terminals = Object.values(sites).map(
    (site) => terminalsOf(portal.store, site.serviceLineNumber)[0],
  );
  secrets.add("The other's id", other);
  secrets.add("The other's name", clientName);
  secrets.add("The other's user", 'other@example.com');
  secrets.add("The other's line", sites.theirs.serviceLineNumber);
  secrets.add("The other's kit", terminals.at(-1).kitSerialNumber);

  jumpTo(portal, Date.parse(`${month}-25T12:00:00Z`));
  await portal.as('manager@example.com')(setReportMail, { clientId, isOn: true });
  await plantCosts(world);
  const askIds = await changeHands(world);
  jumpTo(portal, Date.parse(`${addMonths(month, 1)}-06T12:00:00Z`));
  await bill(world);
  await chaseDebt(world);
  askIds.push(await writeInternally(world));
  const incidentId = await breakDown(world);

  const lineNumbers = Object.values(sites).map((site) => site.serviceLineNumber);
  const known = {
    clientId: [clientId, other],
    serviceLineNumber: lineNumbers,
    forLine: lineNumbers,
    terminalId: terminals.map((terminal) => terminal.userTerminalId),
    routerId: terminals.map((terminal) => terminal.routers[0].routerId),
    invoiceId: (await portal.admin(listInvoices)).items.map((invoice) => invoice.invoiceId),
    askId: askIds,
    incidentId: [incidentId],
    accountNumber: [portal.accountNumber],
    month: [month, addMonths(month, 1)],
    cyclesAgo: [1],
    currency: ['USD'],
    search: ['secret', clientName],
  };
  return { secrets: secrets.all, known };
}
