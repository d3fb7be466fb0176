import { randomUUID } from 'node:crypto';
import { marshall } from '@aws-sdk/util-dynamodb';
import { describe, expect, it } from 'vitest';
import { listAuditLog, listLineHistory } from '#shared/audit/contracts';
import * as clients from '#shared/clients/contracts';
import { getLine, listLines } from '#shared/fleet/contracts';
import { listBillingProfiles, saveBillingProfile } from '#shared/organisation/contracts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import { getMe, updateUser } from '#shared/users/contracts';
import { dynamodb } from '../../infra/local/dynamodb/service';
import { AwsError } from '../../infra/local/service';
import { terminalsOf } from '../../infra/simulator/conditions';
import { lines } from '../../infra/simulator/records';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 150 });
const { admin } = portal;

let taken = 0;
const freeLines = (count) => portal.lines.slice(taken, (taken += count));
/** Beyond those that `freeLines` hands out, whose kind depends on the tests' order. */
const [WITH_TWO_TERMINALS, WITH_NAME] = [122, 149];
const times = (count, work) => Promise.allSettled(Array.from({ length: count }, (_, n) => work(n)));
const daysAgo = (days) => toIso(portal.clock.now() - days * DAY);
const historyOf = async ({ serviceLineNumber }, filter = {}) =>
  (await admin(listLineHistory, { search: serviceLineNumber, ...filter })).items;
const assignmentsOf = async ({ serviceLineNumber }) =>
  (await admin(clients.listAssignments, { serviceLineNumber })).items;

async function assign({ clientId }, { serviceLineNumber }, effectiveAt) {
  const input = { clientId, serviceLineNumbers: [serviceLineNumber], effectiveAt };
  return (await admin(clients.assignLines, input)).results[0];
}

const unassign = ({ clientId }, { serviceLineNumber }, effectiveAt) =>
  admin(clients.unassignLine, { clientId, serviceLineNumber, effectiveAt });

describe('clients', () => {
  it('gives a name to one of twenty simultaneous creations, with one audit row', async () => {
    const attempts = await times(20, (n) => portal.addClient(n % 2 ? 'Rush Ltd' : ' RUSH ltd '));
    const refusals = attempts.flatMap((each) => each.reason?.message ?? []);
    expect(refusals).toEqual(Array(19).fill('A client with this name already exists'));
    expect((await admin(listAuditLog, { search: 'rush ltd' })).items).toHaveLength(1);
  });

  it('keeps names unique through edits, and frees the old one', async () => {
    await portal.addClient('Taken Ltd');
    const { clientId } = await portal.addClient('First Name');
    await admin(clients.updateClient, { clientId, name: 'FIRST NAME', notes: 'Its own name' });
    await expect(
      admin(clients.updateClient, { clientId, name: 'taken ltd' }),
    ).rejects.toMatchObject({
      status: 409,
      fields: { name: 'A client with this name already exists' },
    });
    await times(4, (n) => admin(clients.updateClient, { clientId, name: `Racing Name ${n}` }));
    const names = await portal.storedItems('CLIENT_NAME#');
    expect(names.filter((each) => each.clientId === clientId)).toHaveLength(1);
    await expect(portal.addClient('First Name')).resolves.toMatchObject({ name: 'First Name' });
  });

  it('searches literally', async () => {
    const create = (name, contactPhone) => admin(clients.createClient, { name, contactPhone });
    await create('Smith, Inc', '+263 (24) 2000000');
    await create('Smith Inc', '263 24 2000000');
    await create('100% Example');
    await create('1000 Example');
    const found = async (search) =>
      (await admin(clients.listClients, { search })).items.map((client) => client.name);
    expect(await found('+263 (24) 2')).toEqual(['Smith, Inc']);
    expect(await found('Smith, Inc')).toEqual(['Smith, Inc']);
    expect(await found('100%')).toEqual(['100% Example']);
  });
});

describe('assigning a line', () => {
  it('has one winner and one history row among twenty at once', async () => {
    const [line] = freeLines(1);
    const rivals = [await portal.addClient('Rival A'), await portal.addClient('Rival B')];
    const attempts = await times(20, (n) => assign(rivals[n % 2], line));
    expect(attempts.map((each) => each.value.error).filter(Boolean)).toEqual(
      Array(19).fill('This service line is already assigned to a client'),
    );
    expect(await historyOf(line)).toMatchObject([{ label: 'Initial Assignment' }]);
  });

  it('keeps stored fields that this release does not know, at any depth', async () => {
    const [line] = freeLines(1);
    const first = await portal.addClient('First Holder', [line]);
    const stored = async () =>
      (await portal.storedItems(`LINE#${line.serviceLineNumber}`)).find(({ sk }) => sk === 'LINE');
    const item = await stored();
    item.fromLater = { kept: [1] };
    item.assignments[0].fromLater = 'kept';
    const database = dynamodb.of(portal.host);
    const TableName = database.tableNames.find((name) => name.includes('Main'));
    await database.run('PutItem', { TableName, Item: marshall(item) });

    const { clientId } = await portal.addClient('Second Holder');
    await admin(clients.unassignLine, { ...first, serviceLineNumber: line.serviceLineNumber });
    await assign({ clientId }, line);
    expect(await stored()).toMatchObject({
      fromLater: { kept: [1] },
      assignments: [{ fromLater: 'kept' }, { clientId }],
    });
  });

  it('dates a change of hands, and names the routers whose WiFi to replace', async () => {
    const line = portal.lines[WITH_TWO_TERMINALS];
    const [old, next] = [await portal.addClient('Old Owner'), await portal.addClient('New Owner')];
    const [start, end] = [daysAgo(30), daysAgo(10)];
    expect((await assign(old, line, daysAgo(-1))).error).toContain('future');
    expect((await assign(old, line, '0026-01-01T00:00:00Z')).error).toContain('before 2019');
    expect(await assign(old, line, start)).toMatchObject({ error: null, routersToReconfigure: [] });
    await expect(unassign(next, line)).rejects.toMatchObject({ status: 409 });
    await expect(unassign(old, line, daysAgo(31))).rejects.toThrow('cannot end before it starts');
    await unassign(old, line, end);
    expect((await assign(next, line, daysAgo(11))).error).toContain('another client until');
    const routers = terminalsOf(portal.store, line.serviceLineNumber).flatMap(
      (each) => each.routers,
    );
    expect((await assign(next, line, end)).routersToReconfigure.sort()).toEqual(
      routers.map((router) => router.routerId).sort(),
    );
    expect(await assignmentsOf(line)).toMatchObject([
      { clientName: 'New Owner', from: end, to: null },
      { clientName: 'Old Owner', from: start, to: end },
    ]);
  });

  it('lets an admin correct or void an assignment, never into an overlap', async () => {
    const [line] = freeLines(1);
    const { serviceLineNumber } = line;
    const [old, next] = [await portal.addClient('Earlier'), await portal.addClient('Later')];
    await assign(old, line, daysAgo(30));
    await unassign(old, line, daysAgo(20));
    await assign(next, line, daysAgo(10));
    const [open, ended] = await assignmentsOf(line);
    const correct = ({ assignmentId }, dates) =>
      admin(clients.correctAssignment, { serviceLineNumber, assignmentId, ...dates });
    await expect(correct(ended, { to: daysAgo(9) })).rejects.toThrow('another client since');
    await expect(correct(open, { from: daysAgo(21) })).rejects.toThrow('another client until');
    await expect(correct(open, { to: daysAgo(1) })).rejects.toThrow('has not ended');
    await correct(ended, { to: open.from });
    await admin(clients.voidAssignment, { serviceLineNumber, assignmentId: open.assignmentId });

    expect(await assignmentsOf(line)).toEqual([{ ...ended, to: open.from }]);
    expect((await admin(getLine, { serviceLineNumber })).clientId).toBeNull();
    expect((await historyOf(line)).map((event) => event.label)).toEqual([
      'Assignment Voided',
      'Assignment Corrected',
      'Client Assignment',
      'Client Unassignment',
      'Initial Assignment',
    ]);
  });
});

describe("a client's users", () => {
  it('gain and lose its lines on their next request', async () => {
    const [line] = freeLines(1);
    const { clientId } = await portal.addClient('Visited', [line]);
    const { userId } = await portal.addUser('visitor@example.com', 'client');
    const visitor = portal.as('visitor@example.com');
    const assignable = async () =>
      (await admin(clients.listAssignableUsers, { clientId, search: 'visitor' })).items;
    expect(await assignable()).toMatchObject([{ userId }]);

    await admin(clients.assignUser, { clientId, userId });
    await expect(admin(clients.assignUser, { clientId, userId })).rejects.toThrow(
      'User is already assigned to this client',
    );
    expect(await assignable()).toEqual([]);
    expect(await visitor(clients.listOwnClients, {})).toEqual({
      items: [{ clientId, name: 'Visited' }],
    });
    expect((await visitor(listLines, {})).total).toBe(1);

    await admin(clients.unassignUser, { clientId, userId });
    const { serviceLineNumber } = line;
    await expect(visitor(getLine, { serviceLineNumber })).rejects.toMatchObject({ status: 404 });
  });

  it('keep every one of several simultaneous assignments', async () => {
    const { userId } = await portal.addUser('busy@example.com', 'client');
    const items = await Promise.all([1, 2, 3, 4, 5].map((n) => portal.addClient(`Busy ${n}`)));
    await times(5, (n) => admin(clients.assignUser, { clientId: items[n].clientId, userId }));
    expect((await portal.as('busy@example.com')(getMe, {})).clientIds).toHaveLength(5);
  });

  it('are offered as they stand after each invitation and change of access', async () => {
    const { clientId } = await portal.addClient('Offered');
    const offered = async () =>
      (await admin(clients.listAssignableUsers, { clientId, search: 'newcomer' })).items;
    expect(await offered()).toEqual([]);
    const { userId } = await portal.addUser('newcomer@example.com', 'client');
    expect(await offered()).toMatchObject([{ userId, enabled: true }]);
    await admin(updateUser, { userId, enabled: false });
    expect(await offered()).toMatchObject([{ userId, enabled: false }]);
    await admin(updateUser, { userId, role: 'tech_admin' });
    expect(await offered()).toEqual([]);
  });
});

it('lists a billing profile as it was last saved', async () => {
  const { clientId } = await portal.addClient('Profiled');
  const listed = async () =>
    (await admin(listBillingProfiles, { show: 'all', search: 'Profiled' })).items;
  expect(await listed()).toMatchObject([{ clientId, profile: null }]);
  const fields = {
    clientId,
    address: '1 Example Road',
    currency: 'USD',
    taxRate: '0',
    termsDays: 7,
  };
  for (const legalName of ['First Ltd', 'Second Ltd']) {
    await admin(saveBillingProfile, { ...fields, legalName });
    expect(await listed()).toMatchObject([{ clientId, profile: { legalName } }]);
  }
});

describe('deleting a client', () => {
  const linesOf = async ({ clientId }) => (await admin(listLines, { clientId })).total;

  it('unassigns many lines in steps, with history, and takes the client from its users', async () => {
    const owned = freeLines(105);
    const client = await portal.addClient('Large Example', owned.slice(0, 100));
    for (const line of owned.slice(100)) await assign(client, line);
    const { clientId } = client;
    await portal.addUser('large@example.com', 'client', [clientId]);

    const remove = () => admin(clients.deleteClient, { clientId });
    expect(await remove()).toEqual({ isDone: false, unassignedLines: 100 });
    expect((await assign(client, owned[0])).error).toBe('Client not found');
    await expect(admin(clients.updateClient, { clientId, name: 'Back' })).rejects.toThrow(
      'being deleted',
    );
    expect(await remove()).toEqual({ isDone: true, unassignedLines: 5 });

    expect(await linesOf(client)).toBe(0);
    expect((await portal.as('large@example.com')(getMe, {})).clientIds).toEqual([]);
    expect((await historyOf(owned[104]))[0]).toMatchObject({
      description: 'Unassigned from Large Example',
      notes: 'The client was deleted',
    });
    expect(await assignmentsOf(owned[0])).toMatchObject([{ clientName: 'Large Example' }]);
    await expect(remove()).rejects.toMatchObject({ status: 404 });
    await expect(portal.addClient('Large Example')).resolves.toBeDefined();
  });

  it('refuses an assignment that had found the client just before', async () => {
    const [line] = freeLines(1);
    const client = await portal.addClient('Vanishing');
    const deleteFirst = async (call, proceed) => {
      if (JSON.stringify(call.input).includes('line.assigned')) {
        await admin(clients.deleteClient, { clientId: client.clientId });
      }
      return proceed();
    };
    portal.host.interceptors.add(deleteFirst);
    const { error } = await assign(client, line);
    portal.host.interceptors.delete(deleteFirst);
    expect(error).toBe('Client not found');
    expect(await linesOf(client)).toBe(0);
  });

  it('can be finished after a failure halfway', async () => {
    const client = await portal.addClient('Interrupted', freeLines(1));
    const { clientId } = client;
    const refuse = (call, proceed) => {
      if (!JSON.stringify(call.input).includes('line.unassigned')) return proceed();
      throw new AwsError('ValidationException', 'Refused by the test');
    };
    portal.host.interceptors.add(refuse);
    await expect(admin(clients.deleteClient, { clientId })).rejects.toMatchObject({ status: 500 });
    portal.host.interceptors.delete(refuse);
    expect(await admin(clients.getClient, { clientId })).toMatchObject({
      isDeleting: true,
      lineCount: 1,
    });
    expect(await admin(clients.deleteClient, { clientId })).toEqual({
      isDone: true,
      unassignedLines: 1,
    });
  });
});

describe('the log', () => {
  it('shows a rename that a sync found, under assignments', async () => {
    const line = portal.lines[WITH_NAME];
    lines(portal.store).put(line.serviceLineNumber, { ...line, nickname: 'Renamed Site' });
    portal.clock.advance(MINUTE);
    await portal.sync();
    expect(await historyOf(line, { events: 'assignments' })).toMatchObject([
      {
        label: 'Name Change',
        nickname: 'Renamed Site',
        description: `Renamed from "${line.nickname}" to "Renamed Site"`,
      },
    ]);
    expect(await historyOf(line, { events: 'subscriptions' })).toEqual([]);
  });

  it('describes a change of terminal, and filters by its kind', async () => {
    const [line] = freeLines(1);
    const kit = { terminalId: 'T1', kitSerial: 'KIT1', dishSerial: null };
    const subject = { type: 'line', id: line.serviceLineNumber };
    const indexed = { gsi1pk: `AUDIT#line#${subject.id}`, subject };
    await addAuditRows(1, { ...indexed, action: 'terminal.removed', before: kit, notes: 'Hail' });
    expect(await historyOf(line, { subscription: 'terminal.removed' })).toMatchObject([
      {
        label: 'Terminal Removed',
        description: 'Terminal T1 (kit KIT1) was removed',
        notes: 'Hail',
      },
    ]);
    expect(await historyOf(line, { subscription: 'terminal.added' })).toEqual([]);
    expect(await historyOf(line, { events: 'assignments' })).toEqual([]);
  });

  it('pages through every history row once, newest first', async () => {
    await portal.addClient('Paged', freeLines(1));
    await addAuditRows(200, {
      gsi2pk: 'HISTORY',
      action: 'line.renamed',
      subject: { type: 'line', id: 'SL-0-0-0' },
      before: { nickname: 'Old' },
      after: { nickname: 'New' },
    });
    const ids = [];
    let cursor;
    do {
      const page = await admin(listLineHistory, { limit: 60, cursor });
      ids.push(...page.items.map((event) => event.id));
      cursor = page.nextCursor;
    } while (cursor);
    const stored = (await portal.storedItems('AUDIT')).filter((row) => row.gsi2pk === 'HISTORY');
    expect(ids).toEqual(
      stored
        .map((row) => row.sk)
        .sort()
        .reverse(),
    );
    expect(ids.length).toBeGreaterThan(200);
  });

  it('filters by subject, result and day, and refuses bad input', async () => {
    const { clientId } = await portal.addClient('Audited');
    await admin(clients.updateClient, { clientId, name: 'Audited Again' });
    const actions = async (filter) =>
      (
        await admin(listAuditLog, { subjectType: 'client', subjectId: clientId, ...filter })
      ).items.map((row) => row.action);
    const day = (days) => daysAgo(days).slice(0, 10);
    expect(await actions({ from: day(1), to: day(0) })).toEqual([
      'client.updated',
      'client.created',
    ]);
    expect(await actions({ to: day(2) })).toEqual([]);
    expect(await actions({ result: 'failed' })).toEqual([]);
    for (const query of ['cursor=nonsense', 'from=2026-02-02&to=2026-02-01']) {
      expect((await portal.request(ADMIN, 'GET', `/audit-log?${query}`)).status).toBe(400);
    }
  });

  it('stops a fruitless search after a thousand rows, and goes on from its cursor', async () => {
    const { clientId } = await portal.addClient('Buried');
    await admin(clients.updateClient, { clientId, name: 'Buried Again' });
    portal.clock.advance(MINUTE);
    await addAuditRows(1000);
    const first = await admin(listAuditLog, { search: 'Buried Again' });
    expect(first.items).toEqual([]);
    const second = await admin(listAuditLog, { search: 'Buried Again', cursor: first.nextCursor });
    expect(second).toMatchObject({ items: [{ action: 'client.updated' }], nextCursor: null });
    expect(second.items[0].clientName).toBe('Buried Again');
  });
});

async function addAuditRows(count, fields = {}) {
  const database = dynamodb.of(portal.host);
  const table = database.tableNames.find((name) => name.includes('Main'));
  const at = toIso(portal.clock.now());
  const row = {
    pk: 'AUDIT',
    at,
    actor: { userId: null, name: 'Test' },
    action: 'test.filled',
    subject: { type: 'test', id: '1' },
    result: 'succeeded',
  };
  const put = () => {
    const sk = `${at}#${randomUUID()}`;
    return { PutRequest: { Item: marshall({ ...row, sk, gsi1sk: sk, gsi2sk: sk, ...fields }) } };
  };
  for (let added = 0; added < count; added += 25) {
    await database.run('BatchWriteItem', {
      RequestItems: { [table]: Array.from({ length: Math.min(25, count - added) }, put) },
    });
  }
}
