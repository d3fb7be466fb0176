import { once } from 'node:events';
import { beforeAll, beforeEach, expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { createApiKey, listApiKeys } from '#shared/api-keys/contracts';
import * as contracts from '#shared/clients/contracts';
import { addEmailRecipient } from '#shared/notices/contracts';
import { createSocketTicket } from '#shared/realtime/contracts';
import { listNoticeChoices } from '#shared/team/contracts';
import { runAsJob } from '../support/as-job';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 6 });
const job = (event) =>
  runAsJob(portal, new URL('../support/many-clients-job.ts', import.meta.url), event);
const names = async (search) =>
  (await portal.admin(contracts.listClients, { search })).items.map(({ name }) => name);
let acme;

beforeAll(async () => {
  acme = await portal.addClient('Acme', [portal.lines[0]]);
  await job({ clientCount: 2000 });
});
// Warms the caches, so that no test pays to reread what another one changed.
beforeEach(async () => void (await names('')));

it('rereads a few clients after one is added, renamed or deleted', async () => {
  const unitsAfter = async (change, expected) => {
    const { readUnits } = await portal.measure(async () => {
      await change();
      expect(await names('newcomer')).toEqual(expected);
    }, 'CLIENTS');
    return readUnits;
  };
  let client;
  const add = async () => (client = await portal.addClient('Newcomer'));
  const rename = () => portal.admin(contracts.updateClient, { ...client, name: 'Newcomer Ltd' });
  const remove = () => portal.admin(contracts.deleteClient, client);
  expect(await unitsAfter(add, ['Newcomer'])).toBeLessThanOrEqual(10);
  expect(await unitsAfter(rename, ['Newcomer Ltd'])).toBeLessThanOrEqual(10);
  expect(await unitsAfter(remove, [])).toBeLessThanOrEqual(10);
  expect(await names('Filler 1999')).toEqual(['Filler 1999']);
});

it("reads only a client's own users, however they were assigned", async () => {
  const { clientId } = await portal.addClient('Peopled');
  await portal.addUser('invited@example.com', 'client', [clientId]);
  const assigned = await portal.addUser('assigned@example.com', 'client');
  const left = await portal.addUser('left@example.com', 'client', [clientId]);
  await portal.admin(contracts.assignUser, { clientId, userId: assigned.userId });
  await portal.admin(contracts.unassignUser, { clientId, userId: left.userId });
  await portal.settle();

  let users;
  const { readUnits } = await portal.measure(async () => {
    ({ users } = await portal.admin(contracts.getClient, { clientId }));
  });
  expect(users.map(({ email }) => email)).toEqual(['assigned@example.com', 'invited@example.com']);
  expect(readUnits).toBeLessThanOrEqual(12);
});

it("reads only a client's own recipients and keys", async () => {
  const { clientId } = await portal.addClient('Managed');
  const { email } = await portal.addUser('manager@example.com', 'client', [clientId], 'manager');
  await portal.admin(addEmailRecipient, { address: 'desk@example.com', clientId });
  await portal.settle();
  const call = portal.as(email);

  let choices, keys;
  const { readUnits } = await portal.measure(async () => {
    await call(createApiKey, { name: 'Assets', scopes: ['read'], clientId });
    keys = await call(listApiKeys, {});
    choices = await call(listNoticeChoices, { clientId });
  });
  expect(keys.items.map(({ name }) => name)).toEqual(['Assets']);
  expect(choices.items.map(({ address }) => address)).toEqual(['desk@example.com', email]);
  // Either whole partition would take over 100.
  expect(readUnits).toBeLessThanOrEqual(30);
});

it('finds the users and recipients that an earlier release added, once the migration has run', async () => {
  const [filler] = (await portal.admin(contracts.listClients, { search: 'Filler 1234' })).items;
  await job({ addsPointers: true });
  const { users } = await portal.admin(contracts.getClient, filler);
  expect(users.map(({ email }) => email)).toEqual(['filler1234@example.com']);
  const { items } = await portal.admin(listNoticeChoices, { clientId: filler.clientId });
  expect(items[0]).toMatchObject({ address: 'desk1234@example.com', kinds: ['offline'] });
});

it("names the clients of a line's 200 periods without a read for each", async () => {
  const line = portal.lines[1];
  const gone = await portal.addClient('Gone');
  await job({ ...line, periodsOf: Array(100).fill([acme.clientId, gone.clientId]).flat() });
  await portal.admin(contracts.deleteClient, gone);
  await names('');
  let items;
  const { readUnits } = await portal.measure(async () => {
    ({ items } = await portal.admin(contracts.listAssignments, line));
  });
  expect(items.map(({ clientName }) => clientName)).toEqual(
    Array(100).fill(['Gone', 'Acme']).flat(),
  );
  expect(readUnits).toBeLessThanOrEqual(25);
});

it('reads no profile for a hint about another client, and follows a new assignment', async () => {
  const { clientId } = await portal.addClient('Bystander');
  const { email, userId } = await portal.addUser('bystander@example.com', 'client', [clientId]);
  await portal.settle();
  const socket = new WebSocket((await portal.as(email)(createSocketTicket, {})).url);
  const heard = [];
  socket.on('message', (data) => heard.push(...JSON.parse(data).topics));
  await once(socket, 'open');
  const assign = async ({ serviceLineNumber }) => {
    const input = { clientId: acme.clientId, serviceLineNumbers: [serviceLineNumber] };
    await portal.admin(contracts.assignLines, input);
    await portal.settle();
  };

  // The one read is of the admin who makes the change.
  expect((await portal.measure(() => assign(portal.lines[2]), 'USERS')).readUnits).toBe(1);

  await portal.admin(contracts.assignUser, { clientId: acme.clientId, userId });
  await portal.settle();
  await assign(portal.lines[3]);
  await expect.poll(() => heard, { timeout: 20_000 }).toContain('history');
  socket.close();
});
