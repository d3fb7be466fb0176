import { beforeAll, expect, it } from 'vitest';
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
const look = async () => ({
  subjects: inboxes.map((inbox) => inbox().map((mail) => mail.subject)),
  requests: [...receiver.requests],
  deliveries: (await portal.admin(listDeliveries)).items,
});
/** What each stage showed, all read beforehand, as the clock only moves one way. */
const seen = {};
let failing;

async function failAcrossTwoChecks() {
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
  seen.waits = (await portal.storedItems('NOTICE_LEDGERS')).map((item) => item.wait.count);
  await runChecks(portal, 1, 1, 1, 1);
  seen.failed = await look();
}

async function readEvents() {
  await portal.fire('requests');
  seen.bundles = (await portal.storedItems('EVENT_LOG')).filter((item) => item.packed);
  seen.events = [];
  for (let page = { nextAfter: 0, hasMore: true }; page.hasMore;) {
    const next = await portal.admin(listEvents, { after: page.nextAfter, limit: 1000 });
    seen.events.push(...next.items.filter(({ type }) => type === 'outage.started'));
    page = next;
  }
}

async function measureCosts() {
  seen.checkCost = await portal.measure(() => portal.fire('notices'));
  seen.counts = (await portal.admin(listAttention)).counts;
  seen.listCost = await portal.measure(() => portal.admin(listAttention));
}

async function restartAndFallBehind() {
  await portal.restart();
  await runChecks(portal, 1, 2);
  portal.clock.advance(20 * MINUTE);
  await portal.fire('notices');
  await runChecks(portal, 0, 2, 2);
  seen.caughtUp = await look();
}

async function comeBack() {
  const now = portal.clock.now();
  portal.store.inBulk(() =>
    failing.forEach((line) => restoreLine(portal.store, line.serviceLineNumber, now)),
  );
  await runChecks(portal, 0.5, 1.6);
  seen.back = await look();
}

beforeAll(async () => {
  await failAcrossTwoChecks();
  await readEvents();
  await measureCosts();
  await restartAndFallBehind();
  await comeBack();
}, 600_000);

it('sends each recipient one digest when 500 lines fail across two checks', () => {
  // The incident, and for the webhook each line as well.
  expect(seen.waits.sort((a, b) => a - b)).toEqual([1, 1, 1, 251]);
  expect(seen.failed.subjects).toEqual(inboxes.map(() => ['Widespread outage is ongoing']));
  expect(seen.failed.requests).toHaveLength(1);
  const [incident, ...notices] = JSON.parse(seen.failed.requests[0].body).notices;
  expect(incident).toMatchObject({ kind: 'incident', lineCount: 500 });
  expect(notices).toMatchObject(
    failing.map(() => ({ kind: 'offline', incidentId: incident.incidentId })),
  );
  expect(notices.map((notice) => notice.serviceLineNumber).sort()).toEqual(
    failing.map((line) => line.serviceLineNumber).sort(),
  );
});

it('gives each of the 500 outages an event, in a few bundles', () => {
  expect(seen.bundles.length).toBeLessThanOrEqual(12);
  expect(seen.events.map(({ subject }) => subject.id).sort()).toEqual(
    failing.map((line) => line.serviceLineNumber).sort(),
  );
});

it('checks, and lists what needs attention, without a read per line', () => {
  expect(seen.checkCost.readUnits).toBeLessThanOrEqual(25);
  expect(seen.checkCost.writeUnits).toBeLessThanOrEqual(2);
  expect([seen.counts.incident, seen.counts.down]).toEqual([1, undefined]);
  expect(seen.listCost.readUnits).toBeLessThanOrEqual(25);
});

it('sends nothing again after a restart, or when a backlog is read', () => {
  expect(seen.caughtUp.deliveries).toHaveLength(4);
  expect(seen.caughtUp.subjects).toEqual([[], [], []]);
});

it('sends one digest when they come back', () => {
  expect(seen.back.subjects).toEqual(inboxes.map(() => ['Widespread outage is over']));
  expect(JSON.parse(seen.back.requests[1].body).subject).toBe(
    '1 incident over, 500 lines back online',
  );
  expect(seen.back.deliveries).toHaveLength(8);
});
