import { createHmac } from 'node:crypto';
import { beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import * as notices from '#shared/notices/contracts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { AwsError } from '../../infra/local/service';
import { restoreLine, setAlerts, silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';
import { inboxOf, runChecks, useReceiver } from '../support/notices';
import { usePortal } from '../support/portal';
import { activation, runRequest } from '../support/requests';

const receiver = await useReceiver();
const portal = usePortal({
  lines: 6,
  connected: false,
  now: '2027-03-11T00:10:00Z',
});
const { admin } = portal;
const [staff, acme, other] = ['staff', 'acme', 'other'].map((name) =>
  inboxOf(portal, `${name}@example.com`),
);
const numberOf = (position) => portal.lines[position].serviceLineNumber;
const subjects = (inbox) => inbox().map((mail) => mail.subject);
const silence = (position, to) =>
  silenceLine(portal.store, numberOf(position), portal.clock.now(), to);
const restore = (position) => restoreLine(portal.store, numberOf(position), portal.clock.now());
const newestDelivery = async (call = admin) => (await call(notices.listDeliveries)).items[0];
const clientIds = {};
let staffRecipient;

async function use(position, priorityGB) {
  setUsage(portal.store, numberOf(position), { '2027-03-02': { priorityGB } });
  await admin(refreshLineUsage, { serviceLineNumber: numberOf(position) });
  await runChecks(portal, 10, 2);
}

async function hand(position, from, to) {
  await admin(unassignLine, { clientId: clientIds[from], serviceLineNumber: numberOf(position) });
  await admin(assignLines, { clientId: clientIds[to], serviceLineNumbers: [numberOf(position)] });
}

beforeAll(async () => {
  portal.lines.forEach((line, position) => {
    const { productReferenceId } = PRODUCTS[1];
    const fields = {
      nickname: `Site ${position}`,
      billDay: 1,
      startDate: '2025-01-01T00:00:00Z',
      productReferenceId,
    };
    lines(portal.store).put(line.serviceLineNumber, { ...line, ...fields });
    setUsage(portal.store, line.serviceLineNumber, {});
  });
  await portal.connect();
  clientIds.acme = (
    await portal.addClient(
      'Acme',
      [0, 1, 5].map((at) => portal.lines[at]),
    )
  ).clientId;
  clientIds.other = (await portal.addClient('Other', [portal.lines[2]])).clientId;
  staffRecipient = await admin(notices.addEmailRecipient, { address: 'Staff@example.com ' });
  for (const [name, clientId] of Object.entries(clientIds)) {
    await admin(notices.addEmailRecipient, {
      address: `${name}@example.com`,
      clientId,
      offlineMinutes: 20,
    });
  }
  await runChecks(portal, 1);
});

// Each test reads only the mail that it caused.
beforeEach(() => [staff, acme, other].forEach((inbox) => inbox()));

describe('an outage', () => {
  it("is told after each recipient's own minutes, to staff and the line's client of the moment only", async () => {
    setAlerts(portal.store, terminalsOf(portal.store, numberOf(0))[0].userTerminalId, [
      'power_disconnect_detected',
    ]);
    await runChecks(portal, 1);
    silence(0);
    await runChecks(portal, 7, 2);
    expect(staff()).toEqual([]);
    await runChecks(portal, 2, 2);
    expect(staff()).toMatchObject([
      {
        subject: 'Site 0 is down',
        text: expect.stringContaining('Likely cause: The dish lost power.'),
      },
    ]);
    expect(acme()).toEqual([]);
    await runChecks(portal, 8, 2);
    expect([staff, acme, other].map(subjects)).toEqual([[], ['Site 0 is down'], []]);

    // It reaches a new client from its assignment on, and no longer the old one.
    await hand(0, 'acme', 'other');
    const handedAt = portal.clock.now();
    await runChecks(portal, 1, 2);
    expect(other()).toEqual([]);
    await runChecks(portal, 18, 2);
    const [{ text }] = other();
    const [, day, time] = /since (\S+) (\S+) UTC/.exec(text);
    expect(Date.parse(`${day}T${time}Z`)).toBeGreaterThan(handedAt - 2 * MINUTE);
    expect(text).not.toMatch(/cause|Acme/);

    restore(0);
    await runChecks(portal, 1, 2);
    const back = ['Site 0 is back online'];
    expect([staff, acme, other].map(subjects)).toEqual([back, [], back]);
  });

  it('is not told while collection is behind, nor afterwards if it is over', async () => {
    silence(1, portal.clock.now() + 25 * MINUTE);
    await runChecks(portal, 11);
    for (const minutes of [6, 2, 10]) {
      portal.clock.advance(minutes * MINUTE);
      await portal.fire('notices');
    }
    await runChecks(portal, 0, 2, 2);
    expect([staff, acme].map(subjects)).toEqual([[], []]);
  });

  it('waits for the end of a mute', async () => {
    const serviceLineNumber = numberOf(3);
    const until = (ms) => ({ serviceLineNumber, until: toIso(portal.clock.now() + ms) });
    await expect(admin(notices.muteLine, until(-MINUTE))).rejects.toMatchObject({ status: 400 });
    await admin(notices.muteLine, until(20 * MINUTE));
    silence(3);
    await runChecks(portal, 12, 2);
    expect(staff()).toEqual([]);
    await runChecks(portal, 7, 2);
    expect(subjects(staff)).toEqual(['Site 3 is down']);
    expect((await admin(notices.listMutes)).total).toBe(0);
    restore(3);
    await runChecks(portal, 1, 2);
  });
});

describe('usage', () => {
  it('is told once as a forecast, and once at each of 80, 90 and 100%', async () => {
    await use(1, 500);
    expect(acme()).toMatchObject([
      {
        subject: 'Site 1 is heading for overage',
        text: expect.stringContaining('runs out on 2027-03-21'),
      },
    ]);
    const told = [];
    for (const gb of [800, 850, 900, 1200]) {
      await use(1, gb);
      told.push(acme().map((mail) => /\((\d+)%\)/.exec(mail.text)[1]));
    }
    expect(told).toEqual([['80'], [], ['90'], ['120']]);
    expect(staff()).toHaveLength(4);
    expect(other()).toEqual([]);
  });

  it('is kept from a client who took the line over within the cycle', async () => {
    await hand(5, 'acme', 'other');
    await use(5, 950);
    expect([staff, acme, other].map((inbox) => inbox().length)).toEqual([1, 0, 0]);
  });
});

it('tells staff alone of a failed request, once', async () => {
  const message = activation(portal, { productId: 'no-such-plan', clientId: clientIds.acme });
  await runRequest(portal, message);
  await runChecks(portal, 1, 2, 2, 2);
  expect([staff, acme].map(subjects)).toEqual([[`Request ${message.requestId} failed`], []]);
  await expect(
    admin(notices.addEmailRecipient, {
      address: 'a@example.com',
      clientId: clientIds.acme,
      kinds: ['request_failed'],
    }),
  ).rejects.toMatchObject({ status: 400 });
});

it('refuses the same address twice', async () => {
  const again = admin(notices.addEmailRecipient, { address: 'STAFF@example.com' });
  await expect(again).rejects.toMatchObject({ status: 409 });
});

it("retries e-mail, but not about a line that has since left the recipient's client", async () => {
  const refuse = (call, proceed) => {
    if (call.service !== 'ses') return proceed();
    throw new AwsError('MessageRejected', 'Refused by the test');
  };
  portal.host.interceptors.add(refuse);
  silence(2);
  await runChecks(portal, 21, 2);
  expect(await newestDelivery()).toMatchObject({ status: 'pending', attempts: 1 });
  portal.host.interceptors.delete(refuse);
  await hand(2, 'other', 'acme');
  await runChecks(portal, 1);
  expect([staff, other].map(subjects)).toEqual([['Site 2 is down'], []]);
  restore(2);
  await runChecks(portal, 1, 2);
});

describe('a webhook', () => {
  // A portal of its own, as a day passes here and the forecast above names a date.
  const hooked = usePortal({
    lines: 0,
    connected: false,
    environment: { WEBHOOK_TEST_ORIGIN: receiver.origin },
  });
  const add = (address) => hooked.admin(notices.addWebhook, { address, kinds: ['recovered'] });
  let webhook;

  beforeAll(async () => {
    webhook = await add(`${receiver.origin}/path-token`);
  });
  beforeEach(() => void Object.assign(receiver, { status: 200, connections: 0, requests: [] }));

  it('must be https', async () => {
    await expect(add(`http://localhost:${receiver.port}/`)).rejects.toThrow('must use https');
    await expect(add(`https://127.0.0.1:${receiver.port}/`)).rejects.toThrow('public address');
  });

  it('is not connected to when its name resolves to a private address', async () => {
    const { recipientId } = await add(`https://localhost:${receiver.port}/`);
    await hooked.admin(notices.sendTestNotice, { recipientId });
    await hooked.fire('notices');
    expect((await newestDelivery(hooked.admin)).error).toBe(
      'A webhook must be at a public address',
    );
    expect(receiver.connections).toBe(0);
    await hooked.admin(notices.removeRecipient, { recipientId });
    await runChecks(hooked, 1);
    expect((await newestDelivery(hooked.admin)).status).toBe('cancelled');
  });

  it('is signed, follows no redirect, and is retried under one id', async () => {
    const { deliveryId } = await hooked.admin(notices.sendTestNotice, {
      recipientId: webhook.recipientId,
    });
    receiver.status = 307;
    await runChecks(hooked, 0, 0);
    expect(await newestDelivery(hooked.admin)).toMatchObject({
      attempts: 1,
      error: expect.stringContaining('307'),
    });
    receiver.status = 204;
    await runChecks(hooked, 1, 5);
    expect(await newestDelivery(hooked.admin)).toMatchObject({
      status: 'delivered',
      attempts: 2,
      error: null,
    });

    expect(receiver.requests.map(({ url }) => url)).toEqual(['/path-token', '/path-token']);
    const key = Buffer.from(webhook.signingSecret.replace('whsec_', ''), 'base64');
    for (const { headers, body } of receiver.requests) {
      const signed = `${deliveryId}.${headers['webhook-timestamp']}.${body}`;
      expect(headers).toMatchObject({
        'webhook-id': deliveryId,
        'webhook-signature': `v1,${createHmac('sha256', key).update(signed).digest('base64')}`,
      });
    }
  });

  it('keeps the choices that an edit leaves out', async () => {
    const { recipientId } = webhook;
    const edit = (changes) => hooked.admin(notices.updateRecipient, { recipientId, ...changes });
    const { kinds, offlineMinutes } = await edit({});
    expect(await edit({ offlineMinutes: 45 })).toMatchObject({ kinds, offlineMinutes: 45 });
    expect(await edit({ kinds })).toMatchObject({ offlineMinutes: 45 });
    await edit({ offlineMinutes });
  });

  it("is an admin's to change, and its secret and path are in no log or audit row", async () => {
    await hooked.addUser('tech@example.com', 'tech_admin');
    const tech = hooked.as('tech@example.com');
    const { recipientId, signingSecret } = webhook;
    await hooked.admin(notices.sendTestNotice, { recipientId });
    await hooked.fire('notices');
    const input = { recipientId, kinds: ['offline'], offlineMinutes: 5 };
    for (const operation of [
      notices.updateRecipient,
      notices.sendTestNotice,
      notices.removeRecipient,
    ]) {
      await expect(tech(operation, input)).rejects.toMatchObject({ status: 403 });
    }
    const seen = JSON.stringify([
      hooked.log(),
      await hooked.storedItems('AUDIT'),
      await tech(notices.listRecipients, {}),
      await tech(notices.listDeliveries, {}),
    ]);
    expect(seen).toContain(receiver.origin);
    expect(seen).not.toContain('path-token');
    expect(seen + JSON.stringify(await hooked.admin(notices.listRecipients))).not.toContain(
      signingSecret,
    );
  });

  it('is given up after a day', async () => {
    receiver.status = 500;
    await hooked.admin(notices.sendTestNotice, { recipientId: webhook.recipientId });
    await hooked.fire('notices');
    hooked.clock.advance(DAY);
    await hooked.fire('notices');
    expect(await newestDelivery(hooked.admin)).toMatchObject({
      status: 'failed',
      error: 'The receiver answered 500',
    });
  });
});

it('pages the log without losing or repeating a delivery', async () => {
  for (let count = 0; count < 6; count++)
    await admin(notices.sendTestNotice, { recipientId: staffRecipient.recipientId });
  await portal.fire('notices');
  const { items } = await admin(notices.listDeliveries, { limit: 6 });
  const first = await admin(notices.listDeliveries, { limit: 3 });
  const second = await admin(notices.listDeliveries, { limit: 3, cursor: first.nextCursor });
  expect([...first.items, ...second.items]).toEqual(items);
});
