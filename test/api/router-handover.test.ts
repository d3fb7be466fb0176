import { afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import {
  assignLines,
  listAssignments,
  unassignLine,
  voidAssignment,
} from '#shared/clients/contracts';
import * as routers from '#shared/routers/contracts';
import { addTerminal, removeTerminal } from '#shared/terminals/contracts';
import { DAY, MINUTE } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { terminals } from '../../infra/simulator/records';
import { defaultConfigs, routerConfigs } from '../../infra/simulator/router-endpoints';
import { ADMIN, usePortal } from '../support/portal';
import { activation, runRequest } from '../support/requests';
import { simulatedRouters } from '../support/routers';

const portal = usePortal({ lines: 24 });
const { routerAt, routersAt, configAt, documentAt } = simulatedRouters(portal);
const ANN = 'ann@example.com';
const BOB = 'bob@example.com';
const clients = {};
let defaultConfig;

const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });
const shown = (position) => portal.admin(routers.getRouter, { routerId: routerAt(position) });
const open = async (email, position) =>
  (await portal.as(email)(routers.getRouterSettings, { routerId: routerAt(position) })).config;
const configCount = () => routerConfigs(portal.store).all().length;
const give = ({ clientId }, position) =>
  portal.admin(assignLines, { clientId, serviceLineNumbers: [lineAt(position).serviceLineNumber] });
const create = (email, position, password) =>
  portal.as(email)(routers.createRouterConfig, {
    nickname: 'Made here',
    ssid: 'Made',
    password,
    routerIds: [routerAt(position)],
  });

async function save(email, position, changes, { loaded, ...rest } = {}) {
  const { version, settings } = loaded ?? (await open(email, position));
  const input = { routerId: routerAt(position), version, settings: { ...settings, ...changes } };
  return portal.as(email)(routers.saveRouterSettings, { ...input, ...rest });
}

beforeAll(async () => {
  const linesAt = (...positions) => positions.map((position) => portal.lines[position]);
  clients.ann = await portal.addClient('Ann Lodges', linesAt(0, 1, 9, 14, 16, 18, 20));
  clients.bob = await portal.addClient('Bob Clinics', linesAt(15, 17, 22));
  await portal.addUser(ANN, 'client', [clients.ann.clientId]);
  await portal.addUser(BOB, 'client', [clients.bob.clientId]);
  defaultConfig = defaultConfigs(portal.store).get(portal.accountNumber);
});

beforeEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

afterEach(() => void defaultConfigs(portal.store).put(portal.accountNumber, defaultConfig));

describe('what the last client leaves behind', () => {
  it('shows an old guest network, and warns until it is removed', async () => {
    await portal.admin(unassignLine, { ...lineAt(0), clientId: clients.ann.clientId });
    await give(clients.bob, 0);
    const saved = await save(BOB, 0, { ssid: 'Bob' }, { newPassword: 'secret of Bob' });
    expect(saved.otherNetworks).toMatchObject([
      { position: 1, ssids: ['Head Office Guests'], isGuest: true },
    ]);
    expect(await shown(0)).toMatchObject({
      isInherited: true,
      network: { otherSsids: ['Head Office Guests'] },
    });

    await save(BOB, 0, {}, { loaded: saved, removeNetworks: [1] });
    expect(configAt(0).routerConfigJson).not.toMatch(/Guests|demo-/);
    expect(await shown(0)).toMatchObject({ isInherited: false, network: { otherSsids: [] } });
  });

  it("warns of another client's config, or refuses it if asked to", async () => {
    const input = { configId: configAt(9).configId, routerIds: [routerAt(15)] };
    const assign = (more) => portal.admin(routers.assignRouterConfig, { ...input, ...more });
    await expect(assign({ ifOtherClients: 'refuse' })).rejects.toMatchObject({ status: 409 });
    expect(configAt(15)).not.toEqual(configAt(9));
    expect(await assign({ routerIds: [routerAt(14)] })).toEqual({ warning: null });
    expect((await assign()).warning).toContain('used by Ann Lodges');
  });

  it('warns after a voided assignment, as after any other', async () => {
    await give(clients.ann, 12);
    const { items } = await portal.admin(listAssignments, lineAt(12));
    await portal.admin(voidAssignment, { ...lineAt(12), assignmentId: items[0].assignmentId });
    expect(JSON.stringify(await give(clients.bob, 12))).toContain(routerAt(12));
    expect((await shown(12)).isInherited).toBe(true);
  });

  it.each([
    ["the account's default", 16, 'STARLINK', /demo-starlink/],
    ['a new config, with no default', 18, 'STARLINK', /"password":"[\da-f]{16}"/],
  ])('gives a used kit %s', async (name, position, ssid, password) => {
    await create(ANN, position, 'secret of Ann');
    const [kit] = terminalsOf(portal.store, lineAt(position).serviceLineNumber);
    terminals(portal.store).put(kit.userTerminalId, { ...kit, serviceLineNumber: null });
    if (name.includes('no default')) defaultConfigs(portal.store).delete(portal.accountNumber);
    const to = lineAt(position === 16 ? 17 : 22).serviceLineNumber;
    const [old] = terminalsOf(portal.store, to);
    terminals(portal.store).put(old.userTerminalId, { ...old, serviceLineNumber: null });
    await portal.admin(addTerminal, { serviceLineNumber: to, device: kit.userTerminalId });

    const [{ configId }] = terminals(portal.store).get(kit.userTerminalId).routers;
    const { routerConfigJson } = routerConfigs(portal.store).get(configId);
    expect(routerConfigJson).toContain(`"ssid":"${ssid}"`);
    expect(routerConfigJson).toMatch(password);
  });

  it('gives a used kit a new config at an activation, with no default', async () => {
    await give(clients.ann, 23);
    await create(ANN, 23, 'secret of Ann');
    const [kit] = terminalsOf(portal.store, lineAt(23).serviceLineNumber);
    await portal.admin(removeTerminal, { ...lineAt(23), terminalId: kit.userTerminalId });
    defaultConfigs(portal.store).delete(portal.accountNumber);
    portal.clock.advance(11 * MINUTE);
    const changes = { kitId: kit.kitSerialNumber, clientId: clients.bob.clientId };
    expect(await runRequest(portal, activation(portal, changes))).toMatchObject({
      status: 'completed',
    });

    const [{ configId }] = terminals(portal.store).get(kit.userTerminalId).routers;
    const { routerConfigJson } = routerConfigs(portal.store).get(configId);
    expect(routerConfigJson).toMatch(/"password":"[\da-f]{16}"/);
    expect(routerConfigJson).not.toContain('secret of Ann');
  });
});

it('saves a whole mesh by default, also one whose routers had drifted apart', async () => {
  const configIds = () => new Set(routersAt(1).map((router) => router.configId));
  const { configId } = configAt(2);
  const routerIds = routersAt(1).map((router) => router.routerId);
  await portal.admin(routers.assignRouterConfig, { configId, routerIds });

  const copy = await save(ANN, 1, { ssid: 'Mesh' }, { newPassword: 'secret of mesh' });
  expect([configIds(), configAt(2).configId]).toEqual([new Set([copy.configId]), configId]);
  const apart = await save(ANN, 1, { ssid: 'One' }, { loaded: copy, applyTo: 'this_router' });
  expect(configIds().size).toBe(2);
  await save(ANN, 1, { ssid: 'Together' }, { loaded: apart });
  expect(configIds()).toEqual(new Set([apart.configId]));
});

describe('a lost reply', () => {
  it('is a success where the effect shows', async () => {
    portal.faults.add({ method: 'PUT', effect: 'reply-lost' });
    expect((await save(ADMIN, 10, { ssid: 'Landed' })).settings.ssid).toBe('Landed');
    const { configId } = configAt(10);
    await portal.admin(routers.assignRouterConfig, { configId, routerIds: [routerAt(11)] });
    expect((await shown(11)).configId).toBe(configId);
    await portal.admin(routers.removeRouterConfig, { routerId: routerAt(11) });
    expect((await shown(11)).configId).toBeNull();
  });

  it('may have taken effect where none shows', async () => {
    portal.faults.add({ method: 'PUT', effect: 'request-lost' });
    await expect(save(ADMIN, 10, { ssid: 'Lost' })).rejects.toMatchObject({
      status: 504,
      message: expect.stringContaining('may have taken effect'),
    });
  });

  it("is not blamed on someone else by its sender's next save", async () => {
    const loaded = await open(ADMIN, 10);
    await save(ADMIN, 10, { ssid: 'Unheard' }, { loaded });
    await save(ADMIN, 10, { ssid: 'Unheard' }, { loaded });
    await expect(save(ADMIN, 10, { ssid: 'Next' }, { loaded })).rejects.toThrow('save of yours');
    expect(documentAt(10).networks[0].basicServiceSets[0].ssid).toBe('Unheard');
  });
});

describe('new configs', () => {
  it("reuse a client's own", async () => {
    const before = configCount();
    for (const count of [1, 2, 3]) await create(ANN, 20, `secret number ${count}`);
    expect(configCount()).toBe(before + 1);
    expect(configAt(20).routerConfigJson).toContain('secret number 3');
  });

  it('stop at ten a day for a line', async () => {
    portal.clock.advance(DAY - (portal.clock.now() % DAY));
    const before = configCount();
    for (let count = 0; count < 10; count++) await create(ADMIN, 10, 'secret of staff');
    await expect(create(ADMIN, 10, 'secret of staff')).rejects.toMatchObject({ status: 429 });
    expect(configCount()).toBe(before + 10);
    portal.clock.advance(DAY);
    await create(ADMIN, 10, 'secret of staff');
  });
});
