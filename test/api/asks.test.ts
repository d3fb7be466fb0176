import { randomUUID } from 'node:crypto';
import { beforeAll, beforeEach, expect, it } from 'vitest';
import * as asks from '#shared/asks/contracts';
import { listAttention } from '#shared/attention/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { MINUTE } from '#shared/time/durations';
import { getLineVerdict } from '#shared/verdict/contracts';
import { addresses, lines } from '../../infra/simulator/records';
import { mailTo } from '../support/mail';
import { ADMIN, usePortal } from '../support/portal';
import { activation, madeFor, outcomeOf, PRODUCT_ID } from '../support/requests';
import { startOnBlocks } from '../support/rules';
import { addCustomer } from '../support/self-service';

const portal = usePortal({ lines: 10, connected: false });
const TECH = 'tech@example.com';
let customer;

const numberOf = (position) => portal.lines[position].serviceLineNumber;
const simulated = (position) => lines(portal.store).get(numberOf(position));
const ask = (kind, position, fields = {}, call = customer.call) =>
  call(asks.createAsk, {
    requestId: randomUUID(),
    kind,
    serviceLineNumber: numberOf(position),
    ...fields,
  });

async function mailsAbout({ askId }, email) {
  await portal.settle();
  return mailTo(portal, email).filter(({ text }) => text.includes(askId));
}

async function afterWorkflow({ askId, workflowId }) {
  await outcomeOf(portal, { requestId: workflowId });
  await portal.settle();
  return customer.call(asks.getAsk, { askId });
}

beforeAll(async () => {
  for (const line of portal.lines) startOnBlocks(portal, line.serviceLineNumber, 2);
  await portal.connect();
  customer = await addCustomer(portal, 'Asker', portal.lines);
  await portal.addUser(TECH, 'tech_admin');
});
beforeEach(() => void portal.clock.advance(2 * MINUTE));

it('attaches the verdict to a fault report, and e-mails each side what the other wrote', async () => {
  const report = { requestId: randomUUID(), note: 'Slow since noon' };
  const [fault, twin] = await Promise.all([ask('fault', 0, report), ask('fault', 0, report)]);
  const { askId } = fault;
  const { headline } = await customer.call(getLineVerdict, { serviceLineNumber: numberOf(0) });
  expect(twin.askId).toBe(askId);
  expect(fault.verdict.headline).toBe(headline);
  await expect(ask('fault', 0, { ...report, note: 'Else' })).rejects.toThrow('other details');
  const waiting = () => portal.admin(listAttention, { kind: 'service_request' });
  expect(JSON.stringify(await waiting())).toContain(askId);

  const reply = { askId, requestId: randomUUID(), text: 'Is the cable in?' };
  await portal.as(TECH)(asks.replyToAsk, reply);
  await portal.as(TECH)(asks.replyToAsk, reply);
  await expect(
    portal.admin(asks.approveAsk, { askId, note: 'x', messagesSeen: 0 }),
  ).rejects.toThrow('There is a new reply');
  await portal.admin(asks.approveAsk, { askId, note: 'Cable changed', messagesSeen: 1 });

  expect(await mailsAbout(fault, ADMIN)).toMatchObject([
    { text: expect.stringContaining('Slow since noon') },
  ]);
  expect(await mailsAbout(fault, customer.email)).toMatchObject([
    { text: expect.stringContaining('Is the cable in?') },
    { subject: expect.stringContaining('[Done]'), text: expect.stringContaining('Cable changed') },
  ]);
  portal.clock.advance(2 * MINUTE);
  expect(JSON.stringify(await waiting())).not.toContain(askId);
});

it('opens one line for a new site that is approved twice, and follows it to the end', async () => {
  const { address, kitId, latitude, longitude } = activation(portal);
  const site = { clientId: customer.clientId, siteName: 'New Branch', address };
  const { askId } = await ask('new_site', 0, site);
  await expect(portal.admin(asks.approveAsk, { askId })).rejects.toThrow('Kit ID');

  const approval = { askId, kitId, productId: PRODUCT_ID, latitude, longitude };
  const approved = await portal.admin(asks.approveAsk, approval);
  await portal.admin(asks.approveAsk, approval);
  const followed = await afterWorkflow(approved);
  expect(followed.messages.map(({ status }) => status)).toEqual(['approved', 'done']);
  expect(followed.workflowId).toBeUndefined();
  expect(madeFor(portal, { address })).toEqual({ addresses: 1, lines: 1, attachments: 1 });
});

it("tells the client of a workflow's failure, without its reason", async () => {
  const { address, latitude, longitude } = activation(portal);
  const { askId } = await ask('new_site', 0, {
    clientId: customer.clientId,
    siteName: 'X',
    address,
  });
  const approval = { askId, kitId: 'KIT-UNKNOWN', productId: PRODUCT_ID, latitude, longitude };
  const followed = await afterWorkflow(await portal.admin(asks.approveAsk, approval));
  expect(followed.status).toBe('delayed');
  expect(JSON.stringify(await customer.call(asks.listAsks, { state: 'open' }))).toContain(askId);
  expect(JSON.stringify(followed)).not.toContain('KIT-UNKNOWN');
});

it('moves a line', async () => {
  const address = '9 Other Road, Harare, Zimbabwe';
  const { askId } = await ask('move', 1, { address });
  const approved = await portal.admin(asks.approveAsk, { askId, latitude: -17.7, longitude: 31 });
  expect((await afterWorkflow(approved)).status).toBe('done');
  expect(addresses(portal.store).get(simulated(1).addressReferenceId)).toMatchObject({
    formattedAddress: address,
  });
});

it('tells staff how much data a request for a top-up is for', async () => {
  const asked = await ask('top_up', 0, { count: 3 });
  const [mail] = await mailsAbout(asked, ADMIN);
  expect(mail.text).toContain('Extra data: 150 GB (3 blocks)');
  await customer.call(asks.withdrawAsk, { askId: asked.askId });
});

it('changes a plan on the next bill date, to the package that staff choose', async () => {
  const { askId } = await ask('plan_change', 8, { note: 'About 1 TB' });
  await expect(portal.admin(asks.approveAsk, { askId })).rejects.toThrow('Choose the package');
  const { messages } = await portal.admin(asks.approveAsk, { askId, productId: PRODUCT_ID });
  expect(messages[0].text).toMatch(/The new plan starts on \d{4}/);
  expect(simulated(8).delayedProductId).toBe(PRODUCT_ID);
});

it('either cancels a line or lets the request be withdrawn, never both', async () => {
  const { askId } = await ask('cancellation', 3);
  await Promise.allSettled([
    portal.admin(asks.approveAsk, { askId }),
    customer.call(asks.withdrawAsk, { askId }),
  ]);
  const { status } = await customer.call(asks.getAsk, { askId });
  expect([
    ['done', true],
    ['withdrawn', false],
  ]).toContainEqual([status, Boolean(simulated(3).endDate)]);
});

it("cancels at the cycle's end, and sends Starlink none of the client's words", async () => {
  const { askId } = await ask('cancellation', 6, { note: 'Confidential: we are closing' });
  await portal.admin(asks.approveAsk, { askId });
  expect(simulated(6)).toMatchObject({ active: true, endDate: expect.any(String) });
  const items = (await portal.storedItems()).filter((item) => item.orderId === `ask-${askId}`);
  // The client's timeline has a pointer with the same id, and no plan.
  expect(items.filter((item) => item.plan)).toHaveLength(1);
  expect(JSON.stringify(items)).not.toContain('Confidential');
});

it('declines with a reason, for good', async () => {
  const asked = await ask('cancellation', 4);
  const { askId } = asked;
  await portal.admin(asks.declineAsk, { askId, reason: 'The contract runs to June' });
  await expect(portal.admin(asks.approveAsk, { askId })).rejects.toThrow('no longer open');
  expect((await mailsAbout(asked, customer.email))[0].text).toContain('runs to June');
  expect(simulated(4).endDate).toBeNull();
});

it("keeps a request from the line's next client, and cannot carry it out for them", async () => {
  const { askId } = await ask('cancellation', 5);
  await portal.admin(unassignLine, { clientId: customer.clientId, serviceLineNumber: numberOf(5) });
  const next = await addCustomer(portal, 'Next', []);
  await portal.admin(assignLines, { clientId: next.clientId, serviceLineNumbers: [numberOf(5)] });
  await expect(next.call(asks.getAsk, { askId })).rejects.toMatchObject({ status: 404 });
  expect((await next.call(asks.listAsks, { clientId: customer.clientId })).total).toBe(0);
  await expect(portal.admin(asks.approveAsk, { askId })).rejects.toThrow('changed hands');
  expect(simulated(5).endDate).toBeNull();
});

it("hides a tech_admin's request to an admin from the client", async () => {
  const asked = await ask('other', 7, { note: 'Please replace the dish' }, portal.as(TECH));
  const { askId } = asked;
  await expect(customer.call(asks.getAsk, { askId })).rejects.toMatchObject({ status: 404 });
  expect(JSON.stringify(await customer.call(asks.listAsks, {}))).not.toContain(askId);
  await portal.admin(asks.approveAsk, { askId, note: 'Replaced' });
  expect(await mailsAbout(asked, TECH)).toHaveLength(1);
  expect(await mailsAbout(asked, customer.email)).toEqual([]);
});
