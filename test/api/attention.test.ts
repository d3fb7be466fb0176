import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import {
  acknowledgeRow,
  acknowledgeRows,
  assignRows,
  listAttention,
  listOwners,
  reopenRow,
} from '#shared/attention/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { getLatestNote } from '#shared/notes/contracts';
import { HOUR, MINUTE } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { restoreLine, silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { planOf, plans, PRODUCTS } from '../../infra/simulator/plans';
import { conditions, lines } from '../../infra/simulator/records';
import { setUsage } from '../../infra/simulator/usage/controls';
import { usePortal } from '../support/portal';
import { activation, lineRequest, runRequest } from '../support/requests';

/** A portal whose lines and requests have one problem of each kind. */
function useTroubledFleet() {
  const portal = usePortal({ lines: 12, connected: false, now: '2027-03-11T00:10:00Z' });
  const numberOf = (position) => portal.lines[position].serviceLineNumber;
  const listFor = (name) => portal.as(`${name}@example.com`)(listAttention, {});
  const shapeOf = ({ items }) =>
    items.map((row) => [
      row.kind,
      portal.lines.findIndex((line) => line.serviceLineNumber === row.serviceLineNumber),
    ]);
  const fleet = {};

  beforeAll(async () => {
    const { store } = portal;
    portal.lines.forEach((line, position) => {
      lines(store).put(line.serviceLineNumber, {
        ...line,
        billDay: 1,
        startDate: '2025-01-01T00:00:00Z',
      });
      const priorityGB = { 1: 600, 5: 0 }[position] ?? 1;
      setUsage(store, line.serviceLineNumber, { '2027-03-02': { priorityGB } });
    });
    const blocks = [{ productId: PRODUCTS[0].blocks[0].productId, count: 2 }];
    plans(store).put(numberOf(4), {
      ...planOf(store, portal.lines[4]),
      recurring: [{ from: 0, blocks }],
    });
    conditions(store).put(terminalsOf(store, numberOf(6))[0].userTerminalId, {
      silences: [],
      alerts: [],
    });
    await portal.connect();
    fleet.acme = await portal.addClient(
      'Acme',
      [1, 5, 6, 9].map((at) => portal.lines[at]),
    );
    await portal.addClient(
      'Other',
      [0, 2, 3, 8, 10].map((at) => portal.lines[at]),
    );
    await portal.addUser('acme@example.com', 'client', [fleet.acme.clientId]);
    await portal.addUser('tech@example.com', 'tech_admin');
    fleet.failing = activation(portal, { productId: 'no-such-plan' });
    await runRequest(portal, fleet.failing);
    await runRequest(portal, lineRequest('unlocking', portal.lines[0], { action: 'release_kit' }));
    await portal.passTime(MINUTE);
    silenceLine(store, numberOf(6), portal.clock.now());
    await portal.passTime(7 * MINUTE);
  });

  return { portal, admin: portal.admin, numberOf, listFor, shapeOf, fleet };
}

const { portal, admin, numberOf, listFor, shapeOf, fleet } = useTroubledFleet();
const downRow = async (input = {}) =>
  (await admin(listAttention, { kind: 'down', ...input })).items[0];

/** For an hour, or until the test ends. */
async function snoozeDownRow() {
  const { rowId } = await downRow();
  await admin(acknowledgeRow, { rowId, note: 'Unpaid', snoozeHours: 1 });
  onTestFinished(() => admin(reopenRow, { rowId }));
}

it("ranks every problem, with each unused line's cost counted once", async () => {
  const list = await admin(listAttention);
  expect(shapeOf(list)).toEqual([
    ['down', 6],
    ['throttled', 10],
    ['approval', 0],
    ['request_failed', -1],
    ['obstructed', 9],
    ['overage', 1],
    ['no_terminal', 4],
    ['no_traffic', 5],
    ['no_client', 11],
  ]);
  expect(list.items[3].subject.name).toBe(fleet.failing.serviceLineName);
  expect(list.items[6].detail).toBe('Billed with no terminal and no client.');
  // The first is a $40 package with two $25 blocks.
  expect(list.items.slice(6).map((row) => row.monthlyCost.amount)).toEqual([
    '90.00',
    '249.90',
    '150.00',
  ]);
  expect(list.monthlyCosts).toEqual([{ amount: '489.90', currency: 'USD' }]);
});

it('shows costs to admins only, and a client user only their own service problems', async () => {
  await snoozeDownRow();
  const [tech, client] = [await listFor('tech'), await listFor('acme')];
  expect(tech.counts.no_terminal).toBe(1);
  expect(shapeOf(client)).toEqual([
    ['down', 6],
    ['obstructed', 9],
    ['overage', 1],
  ]);
  expect(JSON.stringify([tech, client])).not.toContain('USD');
  expect(JSON.stringify(client)).not.toContain('Unpaid');
  expect(client.snoozedCount).toBe(0);
});

it("keeps each client's rows together, and counts them across pages", async () => {
  await snoozeDownRow();
  const list = await admin(listAttention, { byClient: true, limit: 5 });
  expect(list.items.map((row) => row.clientName)).toEqual(['Other', 'Other', null, null, null]);
  const next = await admin(listAttention, { byClient: true, limit: 4, page: 2 });
  expect(next.groups).toEqual([
    { clientId: null, count: 3 },
    { clientId: fleet.acme.clientId, count: 3 },
  ]);
});

it('gives several rows an owner, whom only staff see, and takes it away', async () => {
  await snoozeDownRow();
  const { items: owners } = await admin(listOwners);
  expect(owners.map(({ name }) => name)).not.toContain('acme@example.com');
  const tech = owners.find(({ name }) => name === 'tech@example.com');
  const rowIds = [`obstructed.${numberOf(9)}`, `overage.${numberOf(1)}`, `down.${numberOf(0)}`];
  expect(await admin(assignRows, { rowIds, ownerId: tech.userId })).toEqual({ done: 2, gone: 1 });

  const mine = (call) => call(listAttention, { owner: 'me' });
  expect((await mine(portal.as('tech@example.com'))).items).toMatchObject([
    { rowId: rowIds[0], owner: tech },
    { rowId: rowIds[1], owner: tech },
  ]);
  expect((await mine(admin)).total).toBe(0);
  expect((await admin(listAttention, { owner: 'nobody' })).total).toBe(6);
  expect(JSON.stringify(await listFor('acme'))).not.toContain('tech@');

  await admin(assignRows, { rowIds, ownerId: null });
  expect((await mine(portal.as('tech@example.com'))).total).toBe(0);
  const { userId } = await portal.addUser('guest@example.com', 'client', [fleet.acme.clientId]);
  await expect(admin(assignRows, { rowIds, ownerId: userId })).rejects.toMatchObject({
    fields: { ownerId: 'Choose an enabled staff user' },
  });
});

it('leaves one note on several rows, and a lasting copy on each line', async () => {
  const rowIds = [`no_traffic.${numberOf(5)}`, `no_client.${numberOf(11)}`];
  expect(await admin(acknowledgeRows, { rowIds, note: 'Ask sales' })).toEqual({ done: 2, gone: 0 });
  const noted = await admin(listAttention, { search: 'Ask sales' });
  expect(noted.items.map((row) => row.rowId)).toEqual(rowIds);
  const latest = await admin(getLatestNote, { serviceLineNumber: numberOf(5) });
  expect(latest.note).toMatchObject({ text: 'Ask sales', isShared: false });
});

it('hides a snoozed row until its time, then shows it with its note', async () => {
  await snoozeDownRow();
  expect(await downRow()).toBeUndefined();
  const { rowId } = await downRow({ snoozed: true });
  await portal.passTime(HOUR);
  expect((await downRow()).acknowledgement.note).toBe('Unpaid');
  await admin(reopenRow, { rowId });
  expect((await downRow()).acknowledgement).toBeNull();
});

it('does not let a snooze or an owner carry over to the next outage', async () => {
  const input = { rowId: (await downRow()).rowId, note: 'Power cut', snoozeHours: 24 };
  await admin(acknowledgeRow, input);
  const [{ userId: ownerId }] = (await admin(listOwners)).items;
  await admin(assignRows, { rowIds: [input.rowId], ownerId });
  restoreLine(portal.store, numberOf(6), portal.clock.now());
  await portal.passTime(2 * MINUTE);
  await expect(admin(acknowledgeRow, input)).rejects.toMatchObject({ status: 404 });
  silenceLine(portal.store, numberOf(6), portal.clock.now());
  await portal.passTime(7 * MINUTE);
  expect(await downRow()).toMatchObject({ acknowledgement: null, owner: null });
});

it('calls nothing down while collection is behind, and says why', async () => {
  portal.clock.advance(10 * MINUTE);
  onTestFinished(() => portal.fire('telemetry'));
  const { counts, collectionProblem } = await admin(listAttention);
  expect([counts.down, collectionProblem]).toEqual([undefined, 'Telemetry collection is behind']);
});

describe('after a change that cannot be undone', () => {
  const { portal, admin, numberOf, listFor, shapeOf, fleet } = useTroubledFleet();

  it('lists a line that is out of data apart, whatever snoozed it while it might run out', async () => {
    const labelsOf = async (kind) =>
      (await admin(listAttention, { kind })).items.map((row) => row.label);
    const all = () => Promise.all(['out_of_data', 'running_out', 'overage'].map(labelsOf));
    expect(await all()).toEqual([[], ['May Run Out'], ['May Run Out']]);
    await admin(acknowledgeRow, { rowId: `overage.${numberOf(1)}`, note: 'Fine', snoozeHours: 99 });
    setUsage(portal.store, numberOf(1), { '2027-03-02': { priorityGB: 5000 } });
    await admin(refreshLineUsage, { serviceLineNumber: numberOf(1) });
    await portal.settle();
    await portal.passTime(11 * MINUTE);
    expect(await all()).toEqual([['Out of Data'], [], ['Out of Data']]);
  });

  it('shows a later client nothing from before its assignment', async () => {
    const { clientId } = await portal.addClient('Later');
    await portal.addUser('later@example.com', 'client', [clientId]);
    const serviceLineNumbers = [numberOf(1), numberOf(6)];
    const before = portal.clock.now();
    for (const serviceLineNumber of serviceLineNumbers) {
      await admin(unassignLine, { clientId: fleet.acme.clientId, serviceLineNumber });
    }
    await admin(assignLines, { clientId, serviceLineNumbers });
    const list = await listFor('later');
    expect(shapeOf(list)).toEqual([['down', 6]]);
    expect(Date.parse(list.items[0].since)).toBeGreaterThanOrEqual(before);
  });
});
