import { beforeAll, describe, expect, it } from 'vitest';
import { getLine, getMapPositions, getMapStatuses, listLines } from '#shared/fleet/contracts';
import { MINUTE } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { ODD_LINES } from '../../infra/simulator/demo/fleet';
import { addresses, lines } from '../../infra/simulator/records';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 24 });
const numberAt = (position) => portal.lines[position].serviceLineNumber;
const odd = (kind) => portal.admin(getLine, { serviceLineNumber: numberAt(ODD_LINES[kind][0]) });
const found = async (input) =>
  (await portal.admin(listLines, input)).items.map((line) => line.serviceLineNumber);

beforeAll(async () => {
  lines(portal.store).put(numberAt(0), { ...portal.lines[0], nickname: 'Crème 100% (north)' });
  await portal.sync();
  await portal.passTime(MINUTE);
  const zebra = await portal.addClient('Zebra Example', [portal.lines[0], portal.lines[1]]);
  await portal.addClient('Aardvark Example', [portal.lines[2]]);
  await portal.addUser('zebra@example.com', 'client', [zebra.clientId]);
});

describe('the list of lines', () => {
  it('counts each line once, with no service under offline', async () => {
    const { counts, total } = await portal.admin(listLines, { status: 'offline' });
    // Two silent lines, one without a terminal and one cancelled.
    expect({ counts, total }).toEqual({ counts: { all: 24, online: 20, offline: 4 }, total: 4 });
  });

  it('puts unassigned lines first, then clients by name', async () => {
    const { items } = await portal.admin(listLines);
    expect([...new Set(items.map((line) => line.clientName))]).toEqual([
      null,
      'Aardvark Example',
      'Zebra Example',
    ]);
  });

  it('pages through every line exactly once', async () => {
    const seen = [];
    let cursor;
    do {
      const page = await portal.admin(listLines, { limit: 7, cursor });
      seen.push(...page.items.map((line) => line.serviceLineNumber));
      cursor = page.nextCursor;
    } while (cursor);
    expect(seen).toEqual(await found({}));
    expect(seen).toHaveLength(24);
  });

  it('searches six fields literally, ignoring case and accents', async () => {
    const [terminal] = terminalsOf(portal.store, numberAt(0));
    const address = addresses(portal.store).get(
      portal.lines[0].addressReferenceId,
    ).formattedAddress;
    const searches = [
      'CREME 100% (',
      numberAt(0).toLowerCase(),
      address,
      terminal.kitSerialNumber,
      terminal.dishSerialNumber,
    ];
    for (const search of searches) expect(await found({ search })).toEqual([numberAt(0)]);
    expect(await found({ search: 'aardvark' })).toEqual([numberAt(2)]);
    expect(await found({ search: '.*' })).toEqual([]);
  });

  it('hides cancelled lines on request', async () => {
    expect(await found({ hideInactive: true })).toHaveLength(23);
  });

  it.each(['limit=0', 'limit=many', 'status=asleep', 'cursor=nonsense'])(
    'refuses ?%s by name',
    async (query) => {
      const { status, body } = await portal.request(ADMIN, 'GET', `/lines?${query}`);
      expect([status, Object.keys(body.error.fields)]).toEqual([400, [query.split('=')[0]]]);
    },
  );
});

describe('one line', () => {
  it('lists all its terminals and routers', async () => {
    expect((await odd('twoTerminals')).terminals).toHaveLength(2);
    expect((await odd('mesh')).routerStatuses).toEqual(['online', 'online', 'online']);
  });

  it('has no service, with the reason, when Starlink has disabled its dish', async () => {
    expect(await odd('cancelled')).toMatchObject({
      active: false,
      status: 'no_service',
      statusReason: 'Disabled by Starlink: no active service line',
    });
  });

  it('says what holds an online line back', async () => {
    for (const impairment of ['throttled', 'obstructed'])
      expect(await odd(impairment)).toMatchObject({ status: 'online', impairment });
    expect((await odd('mesh')).impairment).toBeNull();
  });

  it('invents no name, place or time', async () => {
    expect((await odd('noName')).nickname).toBeNull();
    expect(await odd('noCoordinates')).toMatchObject({ latitude: null, longitude: null });
    expect(await odd('noTerminal')).toMatchObject({ status: 'offline', lastSeenAt: null });
  });
});

describe('the map', () => {
  it('has a status for each placed line, following the filter', async () => {
    const positions = await portal.admin(getMapPositions);
    const { version, statuses } = await portal.admin(getMapStatuses, { status: 'offline' });
    expect([version, positions.serviceLineNumbers.length]).toEqual([positions.version, 23]);
    const shown = positions.serviceLineNumbers.filter((_, at) => statuses[at] !== '-');
    expect(shown).toEqual((await found({ status: 'offline' })).sort());
  });
});

describe('access', () => {
  it('shows a client user their own lines and nothing else', async () => {
    const call = portal.as('zebra@example.com');
    const own = [numberAt(0), numberAt(1)].sort();
    expect((await call(listLines, {})).counts.all).toBe(2);
    expect((await call(getMapPositions, {})).serviceLineNumbers).toEqual(own);
    for (const serviceLineNumber of [numberAt(2), numberAt(3), 'SL-0-0-0']) {
      await expect(call(getLine, { serviceLineNumber })).rejects.toMatchObject({
        status: 404,
        message: 'Service line not found',
      });
    }
  });

  it('needs a token for everything but the public documents', async () => {
    expect((await portal.request(null, 'GET', '/lines')).status).toBe(401);
    const { body } = await portal.request(null, 'GET', '/openapi.json');
    expect(body.paths['/accounts'].post['x-roles']).toEqual(['admin']);
    expect(body.paths['/lines'].get['x-roles']).toEqual(['client', 'tech_admin', 'admin']);
  });
});
