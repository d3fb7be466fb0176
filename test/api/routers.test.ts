import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import * as routers from '#shared/routers/contracts';
import { MINUTE } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { terminals } from '../../infra/simulator/records';
import { addRouterConfig, routerConfigs } from '../../infra/simulator/router-endpoints';
import { ADMIN, usePortal } from '../support/portal';
import { simulatedRouters } from '../support/routers';
import { checkAgainstStarlink, hasStarlinkOpenApi } from '../support/starlink-contract';

const portal = usePortal({ lines: 30 });
const { routerAt, routersAt, configAt, documentAt } = simulatedRouters(portal);
const ANN = 'ann@example.com';
const BOB = 'bob@example.com';
const clients = {};

const open = async (email, position) =>
  (await portal.as(email)(routers.getRouterSettings, { routerId: routerAt(position) })).config;
const listedFor = async (email) =>
  (await portal.as(email)(routers.listRouterConfigs, {})).items.map((each) => each.configId).sort();
const shown = (position, email = ADMIN) =>
  portal.as(email)(routers.getRouter, { routerId: routerAt(position) });
const create = (email, positions, password) =>
  portal.as(email)(routers.createRouterConfig, {
    nickname: 'Made here',
    ssid: 'Made',
    password,
    routerIds: positions.map(routerAt),
  });
const assign = (email, configId, positions) =>
  portal.as(email)(routers.assignRouterConfig, { configId, routerIds: positions.map(routerAt) });
const writes = () =>
  portal.starlinkCalls.filter((call) => call.method !== 'GET' && call.path.startsWith('/routers'));

/** Who has been given a password, once for each time. */
const readers = [];

async function reveal(email, position) {
  const reply = await portal.as(email)(routers.revealWifiPassword, {
    routerId: routerAt(position),
  });
  readers.push(email);
  return reply;
}

async function save(email, position, changes, { loaded, ...rest } = {}) {
  const { version, settings } = loaded ?? (await open(email, position));
  const input = {
    routerId: routerAt(position),
    version,
    settings: { ...settings, ...changes },
    ...rest,
  };
  return portal.as(email)(routers.saveRouterSettings, input);
}

beforeAll(async () => {
  const linesAt = (...positions) => positions.map((position) => portal.lines[position]);
  clients.ann = await portal.addClient('Ann Lodges', linesAt(0, 9, 12, 14, 16, 18, 24, 26, 29));
  clients.bob = await portal.addClient('Bob Clinics', linesAt(1, 13, 15, 17, 25));
  await portal.addUser(ANN, 'client', [clients.ann.clientId]);
  await portal.addUser(BOB, 'client', [clients.bob.clientId]);
});

beforeEach(() => {
  portal.faults.clear();
  portal.clock.advance(2 * MINUTE);
});

// Whatever a test did, each password fetch is audited, and no password is kept.
afterEach(async () => {
  const items = await portal.storedItems();
  const views = items.filter((item) => item.action === 'router_config.password_viewed');
  expect(views.map((item) => item.actor.name).sort()).toEqual(readers.toSorted());
  const list = await portal.admin(routers.listRouterConfigs, { limit: 1000 });
  expect(JSON.stringify([items, list, portal.printed])).not.toMatch(
    /secret (of|copy|lost|refused|else)|demo-(head|guests|field|site|main|starlink)/,
  );
});

describe('saving', () => {
  it('sends each setting to Starlink, and keeps what it does not know', async () => {
    const before = documentAt(0);
    const changes = {
      ssid: 'Café’s WiFi',
      ssid5Ghz: 'Café’s WiFi_5GHz',
      hiddenSsid: true,
      disable2ghz: true,
      disable5ghzHigh: true,
      dnsFiltering: 'malware_adult',
      landingPageUrl: 'https://example.com/welcome',
    };
    await save(ANN, 0, changes, { newPassword: 'secret of Ann' });
    const auth = { authWpa2: { password: 'secret of Ann' }, hidden: true };
    const [main, guests] = before.networks;
    const nameservers = ['1.1.1.3', '1.0.0.3', '2606:4700:4700::1113', '2606:4700:4700::1003'];
    expect(documentAt(0)).toEqual({
      ...before,
      settingFromNewerFirmware: { level: 3 },
      nameservers,
      applyNameservers: true,
      disable2ghz: true,
      applyDisable2ghz: true,
      disable5ghzHigh: true,
      applyDisable5ghzHigh: true,
      networks: [
        {
          ...main,
          basicServiceSets: [
            { ssid: 'Café’s WiFi', band: 'RF_2GHZ', ...auth },
            { ssid: 'Café’s WiFi_5GHz', band: 'RF_5GHZ', ...auth },
          ],
          landing: 'https://example.com/welcome',
        },
        guests,
      ],
    });
    expect(configAt(0).nickname).toBe('Head office');
    expect((await open(ANN, 0)).settings).toMatchObject(changes);
    expect((await shown(0, ANN)).network).toMatchObject({
      ssid: 'Café’s WiFi',
      dnsFiltering: 'malware_adult',
    });

    const customDnsAddresses = ['192.0.2.53', '', '2001:db8::53'];
    await save(ANN, 0, {
      disable2ghz: false,
      disable5ghz: true,
      dnsFiltering: 'custom',
      customDnsAddresses,
    });
    expect(documentAt(0)).toMatchObject({
      disable2ghz: false,
      disable5ghz: true,
      applyDisable5ghz: true,
    });
    expect(documentAt(0).nameservers).toEqual(['192.0.2.53', '2001:db8::53']);
    await save(ANN, 0, { dnsFiltering: 'none' });
    expect(documentAt(0)).toMatchObject({ nameservers: [], applyNameservers: true });
    expect(documentAt(0).networks[0].dnsForwardRules).toEqual(main.dnsForwardRules);
    expect(await reveal(ANN, 0)).toEqual({ password: 'secret of Ann', password5Ghz: null });
  });

  it.each([
    ['settings.ssid', { ssid: '📡'.repeat(9) }],
    ['settings.ssid5Ghz', { ssid: 'a'.repeat(28), ssid5Ghz: `${'a'.repeat(28)}_5GHz` }],
    ['settings.ssid', { ssid: '  ' }],
    ['settings.landingPageUrl', { landingPageUrl: 'ftp://example.com' }],
    ['settings.customDnsAddresses.0', { dnsFiltering: 'custom', customDnsAddresses: [] }],
    [
      'settings.customDnsAddresses.1',
      { dnsFiltering: 'custom', customDnsAddresses: ['::1', '1.2.3.256'] },
    ],
    ['confirmDangerous', { bypassMode: true }],
    ['confirmDangerous', { disable2ghz: true, disable5ghz: true, disable5ghzHigh: true }],
  ])('refuses %s of %j before sending', async (field, changes) => {
    const sent = writes().length;
    const error = await save(ANN, 9, changes).catch((thrown) => thrown);
    expect([error.status, Object.keys(error.fields)]).toEqual([400, [field]]);
    expect(writes()).toHaveLength(sent);
  });

  it('lets one of two simultaneous saves through, also from different routers of a config', async () => {
    const loaded = await open(BOB, 1);
    const attempt = ({ routerId }) =>
      portal.as(BOB)(routers.saveRouterSettings, {
        routerId,
        version: loaded.version,
        settings: { ...loaded.settings, ssid: routerId },
        applyTo: 'all',
      });
    const [first, second] = routersAt(1);
    const results = await Promise.allSettled([first, second].map(attempt));
    const saved = results.flatMap((result) => result.value ?? []);
    expect(results.flatMap((result) => result.reason?.code ?? [])).toEqual(['config_changed']);
    expect(documentAt(1).networks[0].basicServiceSets[0].ssid).toBe(saved[0].settings.ssid);
  });

  it('refuses a save over a change made at Starlink', async () => {
    const loaded = await open(ANN, 9);
    const config = configAt(9);
    const routerConfigJson = config.routerConfigJson.replaceAll('demo-site-9', 'secret elsewhere');
    routerConfigs(portal.store).put(config.configId, { ...config, routerConfigJson });
    await expect(save(ANN, 9, { ssid: 'Late' }, { loaded })).rejects.toMatchObject({
      code: 'config_changed',
    });
  });

  it('locks bypass mode for three minutes, for everyone, and nothing else', async () => {
    const saved = await save(ANN, 9, { bypassMode: true }, { confirmDangerous: true });
    expect(documentAt(9)).toMatchObject({ bypassMode: true, applyBypassMode: true });
    expect(saved.bypassLockSeconds).toBeGreaterThan(0);
    await save(ANN, 9, { ssid: 'Renamed' }, { loaded: saved });
    portal.clock.advance(2 * MINUTE);
    await expect(save(ADMIN, 9, { bypassMode: false })).rejects.toThrow(
      routers.BYPASS_LOCKED_MESSAGE,
    );
    portal.clock.advance(MINUTE);
    await save(ADMIN, 9, { bypassMode: false });
    expect(documentAt(9)).toMatchObject({ bypassMode: false, applyBypassMode: true });
    // That save locked it again.
    portal.clock.advance(3 * MINUTE);
  });

  it("shows Starlink's reason for a refusal, and changes nothing", async () => {
    const state = async () => ({
      ...(await shown(10)),
      syncedAt: null,
      config: await open(ADMIN, 10),
    });
    const before = await state();
    portal.faults.add({ method: 'PUT', effect: { refusal: 'Router is locked' } });
    for (const command of [
      () => save(ADMIN, 10, { ssid: 'Refused', bypassMode: true }, { confirmDangerous: true }),
      () => assign(ADMIN, configAt(2).configId, [10]),
      () => create(ADMIN, [10], 'secret refused'),
      () => portal.admin(routers.removeRouterConfig, { routerId: routerAt(10) }),
    ]) {
      await expect(command()).rejects.toMatchObject({
        status: 422,
        message: expect.stringContaining('Router is locked'),
      });
    }
    expect(await state()).toEqual(before);
  });

  it('takes a password out of a refusal that quotes it', async () => {
    portal.faults.add({ method: 'PUT', effect: { refusal: 'Too weak: quoted "word"' } });
    await expect(save(ADMIN, 10, {}, { newPassword: 'quoted "word"' })).rejects.toThrow(
      'Too weak: ***',
    );
    expect(JSON.stringify(await portal.storedItems('AUDIT'))).not.toContain('quoted');
  });

  it('finds a create whose reply was lost, and never repeats it', async () => {
    const count = routerConfigs(portal.store).all().length;
    portal.faults.add({ method: 'POST', path: /configs$/, effect: 'reply-lost' });
    const { configId } = await create(ADMIN, [10], 'secret lost');
    expect(configAt(10).configId).toBe(configId);
    expect(routerConfigs(portal.store).all()).toHaveLength(count + 1);
  });
});

describe('ownership', () => {
  it("gives a client's edit of a shared config a copy to list as its own, and never its password", async () => {
    const shared = configAt(13);
    const loaded = await open(ANN, 12);
    expect(loaded).toMatchObject({ editMakesCopy: true, canReadPassword: false, sharing: null });
    expect(JSON.stringify([loaded, await shown(12, ANN)])).not.toContain('demo-field-wifi');
    await expect(reveal(ANN, 12)).rejects.toMatchObject({ status: 403 });
    await expect(assign(ANN, shared.configId, [24])).rejects.toMatchObject({ status: 404 });
    for (const newPassword of [undefined, 'demo-field-wifi']) {
      await expect(save(ANN, 12, { ssid: 'Mine' }, { newPassword })).rejects.toThrow(
        'needs a new password',
      );
    }

    await save(ANN, 12, { ssid: 'Mine' }, { newPassword: 'secret copy', applyTo: 'all' });
    expect(configAt(13)).toEqual(shared);
    expect(configAt(12).routerConfigJson).not.toContain('demo-field-wifi');
    expect((await reveal(ANN, 12)).password).toBe('secret copy');
    expect((await shown(12, ANN)).configId).toBe(configAt(12).configId);
    expect(await listedFor(ANN)).toEqual([0, 9, 12].map((at) => configAt(at).configId).sort());
  });

  it('makes staff choose between all routers and one, and hides a password that a copy kept', async () => {
    await create(ADMIN, [16, 17], 'secret of both');
    expect((await open(ADMIN, 16)).sharing).toEqual({
      routerCount: 2,
      clientCount: 2,
      isDefault: false,
    });
    await expect(save(ADMIN, 16, { ssid: 'Both' })).rejects.toThrow('Choose whether');
    await save(ADMIN, 16, { ssid: 'Both' }, { applyTo: 'all' });
    await save(ADMIN, 16, { ssid: 'One' }, { applyTo: 'this_router' });
    expect([(await shown(16)).network.ssid, (await shown(17)).network.ssid]).toEqual([
      'One',
      'Both',
    ]);
    await expect(reveal(ANN, 16)).rejects.toMatchObject({ status: 403 });
    await expect(reveal(BOB, 17)).rejects.toMatchObject({ status: 403 });
    expect((await reveal(ADMIN, 17)).password).toBe('secret of both');
    expect(await listedFor(ANN)).not.toContain(configAt(16).configId);
  });

  it('does not hand a config over with its line until the password is new', async () => {
    await create(ANN, [18], 'secret of Ann');
    const { serviceLineNumber } = portal.lines[18];
    await portal.admin(unassignLine, { serviceLineNumber, clientId: clients.ann.clientId });
    await portal.admin(assignLines, {
      clientId: clients.bob.clientId,
      serviceLineNumbers: [serviceLineNumber],
    });
    await portal.fire('router-config-sync');
    await expect(reveal(BOB, 18)).rejects.toMatchObject({ status: 403 });
    await expect(reveal(ANN, 18)).rejects.toMatchObject({ status: 404 });
    expect((await shown(18)).isInherited).toBe(true);

    await save(ADMIN, 18, {}, { newPassword: 'secret of Bob' });
    expect((await reveal(BOB, 18)).password).toBe('secret of Bob');
    expect((await shown(18)).isInherited).toBe(false);
    expect(await listedFor(ANN)).not.toContain(configAt(18).configId);
  });

  it("warns of a client's config on a kit that went to another client's line", async () => {
    const [from, to] = [27, 28].map((position) => portal.lines[position]);
    const give = (client, { serviceLineNumber }) =>
      portal.admin(assignLines, { ...client, serviceLineNumbers: [serviceLineNumber] });
    await Promise.all([give(clients.ann, from), give(clients.bob, to)]);
    await create(ANN, [27], 'secret of Ann');
    const routerId = routerAt(27);
    const { configId } = configAt(27);
    expect((await shown(27)).isInherited).toBe(false);

    const [kit] = terminalsOf(portal.store, from.serviceLineNumber);
    const { serviceLineNumber } = to;
    terminals(portal.store).put(kit.userTerminalId, { ...kit, serviceLineNumber });
    portal.clock.advance(15 * MINUTE);
    await portal.fire('fleet-sync');
    expect((await portal.admin(routers.getRouter, { routerId })).isInherited).toBe(true);
    await expect(portal.as(BOB)(routers.revealWifiPassword, { routerId })).rejects.toMatchObject({
      status: 403,
    });
    expect(await listedFor(ANN)).not.toContain(configId);
  });

  it('lets a client assign its own configs only', async () => {
    for (const position of [1, 14]) {
      await expect(assign(ANN, configAt(position).configId, [24])).rejects.toMatchObject({
        status: 404,
      });
    }
    await expect(assign(ANN, configAt(0).configId, [24, 25])).rejects.toMatchObject({
      status: 404,
    });
    expect([configAt(24), configAt(25)]).toEqual([undefined, undefined]);
    await assign(ANN, configAt(0).configId, [24]);
    expect(configAt(24)).toEqual(configAt(0));
    await portal.admin(routers.removeRouterConfig, { routerId: routerAt(24) });
  });

  it('refuses a router that has moved to another dish since the last sync', async () => {
    const routerId = routerAt(26);
    const [from, to] = [26, 15].map((at) =>
      terminals(portal.store)
        .all()
        .find((each) => each.serviceLineNumber === portal.lines[at].serviceLineNumber),
    );
    terminals(portal.store).put(from.userTerminalId, { ...from, routers: [] });
    terminals(portal.store).put(to.userTerminalId, {
      ...to,
      routers: [...to.routers, ...from.routers],
    });
    await expect(portal.as(ANN)(routers.getRouterSettings, { routerId })).rejects.toMatchObject({
      status: 404,
    });
    const input = {
      nickname: 'Taken',
      ssid: 'Taken',
      password: 'not yours',
      routerIds: [routerId],
    };
    await expect(portal.as(ANN)(routers.createRouterConfig, input)).rejects.toMatchObject({
      status: 404,
    });
  });

  it("keeps the last client from a router whose dish has moved to another's line", async () => {
    const routerId = routerAt(29);
    const { serviceLineNumber } = portal.lines[29];
    const dish = terminals(portal.store)
      .all()
      .find((each) => each.serviceLineNumber === serviceLineNumber);
    const moved = { ...dish, serviceLineNumber: portal.lines[15].serviceLineNumber };
    terminals(portal.store).put(dish.userTerminalId, moved);
    const answer = await portal.request(ANN, 'POST', `/routers/${routerId}/password`, {});
    terminals(portal.store).put(dish.userTerminalId, dish);
    expect(answer.status).toBe(404);
  });
});

describe('lists', () => {
  it('assigns one config to many routers in one call, whatever form their ids take', async () => {
    const { configId } = configAt(2);
    const sent = writes().length;
    const routerIds = [20, 22, 23].map((at) => ` Router-${routerAt(at).toLowerCase()}`);
    await portal.admin(routers.assignRouterConfig, { configId, routerIds });
    expect(
      writes()
        .slice(sent)
        .map((call) => call.body),
    ).toEqual([{ configId, routerIds: [20, 22, 23].map(routerAt) }]);
    await portal.admin(routers.removeRouterConfig, { routerId: routerAt(23) });
    expect(configAt(23)).toBeUndefined();
    const found = await portal.admin(routers.listRouters, { search: configId.toLowerCase() });
    expect(found.items.map((each) => each.routerId)).toEqual(
      expect.arrayContaining([20, 22].map(routerAt)),
    );
    expect(found.total).toBe(4);
  });

  it('sorts missing values last, and pages', async () => {
    for (const order of ['asc', 'desc']) {
      const list = await portal.admin(routers.listRouters, {
        sort: 'configId',
        order,
        limit: 1000,
      });
      expect(list.items.slice(-2).map((each) => each.configId)).toEqual([null, null]);
    }
    const first = await portal.admin(routers.listFleetTerminals, { sort: 'active', limit: 7 });
    expect(first.items.map((each) => each.active)).toEqual([false, ...Array(6).fill(true)]);
    const last = await portal.admin(routers.listFleetTerminals, { limit: 7, page: 99 });
    expect([last.page, last.items.length, last.fleetTotal]).toEqual([5, 2, 30]);
    const search = `UT${first.items[0].terminalId}`;
    expect((await portal.admin(routers.listFleetTerminals, { search })).total).toBe(1);
  });

  it('syncs every page hourly, writes only changes, and drops a config only after a whole listing', async () => {
    const { accountNumber, store } = portal;
    const added = Array.from({ length: 100 }, (_, at) =>
      addRouterConfig(store, {
        accountNumber,
        nickname: `Spare ${at}`,
        routerConfigJson: at ? '{}' : '{broken',
      }),
    );
    const total = async () => (await portal.admin(routers.listRouterConfigs)).total;
    const all = routerConfigs(store).all().length;
    await portal.fire('router-config-sync');
    expect(await total()).toBe(all);
    const unchanged = await portal.measure(
      () => portal.fire('router-config-sync'),
      'ROUTER_CONFIGS#',
    );
    expect(unchanged.writeUnits).toBe(0);
    expect((await portal.measure(total, 'ROUTER_CONFIGS#')).readUnits).toBe(0);

    routerConfigs(store).delete(added[5].configId);
    portal.faults.listings = 'gaps';
    await portal.fire('router-config-sync');
    expect(await total()).toBe(all);
    portal.faults.clear();
    await portal.fire('router-config-sync');
    expect(await total()).toBe(all - 1);

    for (const { configId } of added) routerConfigs(store).delete(configId);
    await portal.fire('router-config-sync');
  });
});

function checkRouterCalls() {
  const calls = portal.starlinkCalls.filter((call) => call.path.startsWith('/routers'));
  const { problems, checked, undeclared } = checkAgainstStarlink(calls);
  expect([problems, undeclared]).toEqual([[], []]);
  return checked;
}

// Whatever the other tests sent and received keeps to the file too.
if (hasStarlinkOpenApi) afterAll(() => void checkRouterCalls());

it.skipIf(!hasStarlinkOpenApi)(
  "follows Starlink's OpenAPI file (needs STARLINK_OPENAPI)",
  async () => {
    await create(ADMIN, [11], 'secret of staff');
    await save(ADMIN, 11, { ssid: 'Checked' });
    await portal.fire('router-config-sync');
    expect(checkRouterCalls()).toHaveLength(7);
  },
);
