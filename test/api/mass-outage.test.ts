import { expect, it } from 'vitest';
import { listAttention } from '#shared/attention/contracts';
import { addEmailRecipient, addWebhook, listDeliveries } from '#shared/notices/contracts';
import { MINUTE } from '#shared/time/durations';
import { listEvents } from '#shared/webhooks/contracts';
import { restoreLine, silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { conditions, terminals } from '../../infra/simulator/records';
import { inboxOf, runChecks, useReceiver } from '../support/notices';
import { usePortal } from '../support/portal';

const receiver = await useReceiver();
const portal = usePortal({
  lines: 530,
  connected: false,
  environment: { WEBHOOK_TEST_ORIGIN: receiver.origin },
});
const inboxes = ['staff', 'first', 'second'].map((name) => inboxOf(portal, `${name}@example.com`));
const subjects = () => inboxes.map((inbox) => inbox().map((mail) => mail.subject));
const deliveries = async () => (await portal.admin(listDeliveries)).items;
let failing;

it('sends each recipient one digest when 500 lines fail across two checks', async () => {
  const { store } = portal;
  store.inBulk(() => {
    for (const terminal of terminals(store).all()) {
      terminals(store).put(terminal.userTerminalId, { ...terminal, routers: [] });
      conditions(store).put(terminal.userTerminalId, { silences: [], alerts: [] });
    }
  });
  failing = portal.lines
    .filter((line) => line.active && terminalsOf(store, line.serviceLineNumber).length > 0)
    .slice(0, 500);
  await portal.connect();
  const first = await portal.addClient('First', failing.slice(245, 255));
  const second = await portal.addClient('Second', failing.slice(0, 3));
  const choices = { kinds: ['offline', 'recovered'], offlineMinutes: 6 };
  for (const [name, clientId] of [
    ['staff', null],
    ['first', first.clientId],
    ['second', second.clientId],
  ]) {
    await portal.admin(addEmailRecipient, { ...choices, address: `${name}@example.com`, clientId });
  }
  await portal.admin(addWebhook, { ...choices, address: receiver.origin });
  await runChecks(portal, 1);

  const now = portal.clock.now();
  store.inBulk(() =>
    failing.forEach((line, at) =>
      silenceLine(store, line.serviceLineNumber, now + (at < 250 ? 0 : MINUTE)),
    ),
  );
  await runChecks(portal, 6.5);
  const waits = (await portal.storedItems('NOTICE_LEDGERS')).map((item) => item.wait.count);
  // The incident, and for the webhook each line as well.
  expect(waits.sort((a, b) => a - b)).toEqual([1, 1, 1, 251]);
  await runChecks(portal, 1, 1, 1, 1);

  expect(subjects()).toEqual(inboxes.map(() => ['Widespread outage is ongoing']));
  expect(receiver.requests).toHaveLength(1);
  const [incident, ...notices] = JSON.parse(receiver.requests[0].body).notices;
  expect(incident).toMatchObject({ kind: 'incident', lineCount: 500 });
  expect(notices).toMatchObject(
    failing.map(() => ({ kind: 'offline', incidentId: incident.incidentId })),
  );
  expect(notices.map((notice) => notice.serviceLineNumber).sort()).toEqual(
    failing.map((line) => line.serviceLineNumber).sort(),
  );
});

it('gives each of the 500 outages an event, in a few bundles', async () => {
  await portal.fire('requests');
  const bundles = (await portal.storedItems('EVENT_LOG')).filter((item) => item.packed);
  expect(bundles.length).toBeLessThanOrEqual(12);
  const events = [];
  for (let page = { nextAfter: 0, hasMore: true }; page.hasMore;) {
    const next = await portal.admin(listEvents, { after: page.nextAfter, limit: 1000 });
    events.push(...next.items.filter(({ type }) => type === 'outage.started'));
    page = next;
  }
  expect(events.map(({ subject }) => subject.id).sort()).toEqual(
    failing.map((line) => line.serviceLineNumber).sort(),
  );
});

it('checks, and lists what needs attention, without a read per line', async () => {
  const check = await portal.measure(() => portal.fire('notices'));
  expect(check.readUnits).toBeLessThanOrEqual(25);
  expect(check.writeUnits).toBeLessThanOrEqual(2);
  const { counts } = await portal.admin(listAttention);
  expect([counts.incident, counts.down]).toEqual([1, undefined]);
  const list = await portal.measure(() => portal.admin(listAttention));
  expect(list.readUnits).toBeLessThanOrEqual(25);
});

it('sends nothing again after a restart, or when a backlog is read', async () => {
  await portal.restart();
  await runChecks(portal, 1, 2);
  portal.clock.advance(20 * MINUTE);
  await portal.fire('notices');
  await runChecks(portal, 0, 2, 2);
  expect(await deliveries()).toHaveLength(4);
  expect(subjects()).toEqual([[], [], []]);
});

it('sends one digest when they come back', async () => {
  const now = portal.clock.now();
  portal.store.inBulk(() =>
    failing.forEach((line) => restoreLine(portal.store, line.serviceLineNumber, now)),
  );
  await runChecks(portal, 0.5, 1.6);
  expect(subjects()).toEqual(inboxes.map(() => ['Widespread outage is over']));
  expect(JSON.parse(receiver.requests[1].body).subject).toBe(
    '1 incident over, 500 lines back online',
  );
  expect(await deliveries()).toHaveLength(8);
});
