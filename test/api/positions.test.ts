import { gridDistance, latLngToCell } from 'h3-js';
import { beforeAll, describe, expect, it } from 'vitest';
import { listAttention } from '#shared/attention/contracts';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import { getMapPositions, getMapStatuses } from '#shared/fleet/contracts';
import { getLinePosition, getLineTrack, setLineMobility } from '#shared/positions/contracts';
import { DAY, HOUR, MINUTE, SECOND } from '#shared/time/durations';
import { getLineVerdict } from '#shared/verdict/contracts';
import { functions } from '../../infra/local/functions';
import { setJourney } from '../../infra/simulator/telemetry/journeys';
import { usePortal } from '../support/portal';
import { Site } from '../support/verdict-scenarios';

const [FIRST, NEXT] = ['first@example.com', 'next@example.com'];
const portal = usePortal({ lines: 1, connected: false });
const sites = {};
const clients = {};
/** The version of the map's positions, before the journeys and after them. */
const mapVersions = {};

const numberOf = ({ serviceLineNumber }) => ({ serviceLineNumber });
const positionOf = (site, call = portal.admin) => call(getLinePosition, numberOf(site));
const trackOf = async (site, call = portal.admin) =>
  (await call(getLineTrack, numberOf(site))).points;
const movingOnMap = async (call = portal.admin, filter = {}) =>
  (await call(getMapStatuses, filter)).moving;
const flagged = async () => (await portal.admin(listAttention, { kind: 'far_from_address' })).items;
/** A degree of latitude is 111 km. */
const north = ({ latitude, longitude }, degrees) => ({ latitude: latitude + degrees, longitude });
const cellOf = ({ latitude, longitude }) => latLngToCell(latitude, longitude, 5);

/** Each stop is a minute and the degrees north of the address, or null for no known place. */
function travels(site, stops, terminalId = site.terminalId) {
  setJourney(portal.store, terminalId, {
    stops: stops.map(([minute, degrees]) => ({
      at: site.time(minute),
      place: degrees === null ? null : north(site, degrees),
    })),
  });
  return site;
}

beforeAll(async () => {
  let longitude = 10;
  const site = (name, more = {}) =>
    new Site(portal, { name, latitude: -17, longitude: (longitude += 2), routers: 0, ...more });
  const drives = (name, more) =>
    travels(site(name, more), [
      [2, 0],
      [22, 1],
    ]);
  const jumps = (name, degrees) =>
    travels(site(name), [
      [5, 0],
      [5.01, degrees],
    ]);
  sites.home = site('Home');
  sites.truck = drives('Truck');
  sites.stolen = drives('Stolen');
  sites.dark = drives('Dark', { routers: 1 }).silent(23).among(2);
  sites.sold = drives('Sold');
  sites.boxed = drives('Boxed').silent(23);
  sites.unplaced = drives('Unplaced', { latitude: 0, longitude: 0 });
  sites.near = jumps('Near', 0.12);
  sites.taken = jumps('Taken', 1).silent(4, 6);
  sites.packed = jumps('Packed', 1).silent(10);
  sites.lost = travels(site('Lost'), [
    [0, 0],
    [10, null],
  ]);
  sites.pair = site('Pair', { dishes: 2 });
  travels(sites.pair, [[0, 2]], sites.pair.dishes[1].userTerminalId);

  await portal.connect();
  clients.first = await portal.addClient('First', [sites.truck, sites.sold, sites.boxed]);
  clients.next = await portal.addClient('Next');
  await portal.addUser(FIRST, 'client', [clients.first.clientId]);
  await portal.addUser(NEXT, 'client', [clients.next.clientId]);
  await portal.passTime(MINUTE);
  mapVersions.before = (await portal.admin(getMapStatuses)).version;
  await portal.passTime(11 * MINUTE);
  // The rest of each journey is read by a collector that remembers nothing.
  await portal.restart();
  await portal.passTime(20 * MINUTE);
  mapVersions.after = (await portal.admin(getMapPositions)).version;
});

describe('a vehicle', () => {
  it('is where it last reported, with every cell on its way', async () => {
    const { truck } = sites;
    const { position, ...state } = await positionOf(truck);
    expect(state).toEqual({ mobility: 'automatic', isMoving: true, isAway: false });
    expect(position).toMatchObject({ cell: cellOf(north(truck, 1)), terminalId: truck.terminalId });
    expect(Math.abs(position.kmFromAddress - 111)).toBeLessThanOrEqual(11);

    const cells = (await trackOf(truck)).map(({ cell }) => cell);
    expect([cells[0], cells.at(-1)]).toEqual([cellOf(truck), position.cell]);
    expect(new Set(cells.slice(1).map((cell, at) => gridDistance(cells[at], cell)))).toEqual(
      new Set([1]),
    );
  });

  it('moves on the map under its filter, and no map fetches all positions again', async () => {
    const [truck, ...others] = await movingOnMap(portal.admin, { search: 'Truck' });
    expect(others).toEqual([]);
    expect(truck).toMatchObject({ ...numberOf(sites.truck), status: 'online' });
    expect(truck.latitude).toBeCloseTo(-16, 0);
    expect(mapVersions.after).toBe(mapVersions.before);
  });

  it('is on the map though its address has no coordinates', async () => {
    expect(await movingOnMap()).toContainEqual(expect.objectContaining(numberOf(sites.unplaced)));
    expect((await positionOf(sites.unplaced)).position.kmFromAddress).toBeNull();
  });

  it('stays where it fell silent, and is not judged by the lines near its address', async () => {
    const { position } = await positionOf(sites.dark);
    expect(position.cell).toBe(cellOf(north(sites.dark, 1)));
    expect(sites.dark.time(23) - Date.parse(position.reportedAt)).toBeLessThan(17 * SECOND);
    expect(Date.parse(position.reportedAt)).toBeLessThan(sites.dark.time(23));
    expect((await portal.admin(getLineVerdict, numberOf(sites.dark))).kind).toBe('not_known');
  });
});

describe('a fixed dish', () => {
  it('is flagged only while it reports from far away', async () => {
    const rows = await flagged();
    expect(rows.filter((row) => !JSON.stringify(row).includes('Stolen'))).toMatchObject([
      { subject: { name: 'Pair' }, detail: expect.stringMatching(/about 2[123]\d km away/) },
      { subject: { name: 'Taken' }, action: { to: `/telemetry/${sites.taken.serviceLineNumber}` } },
    ]);
    expect(await positionOf(sites.packed)).toMatchObject({ isAway: true, isMoving: false });
    expect(await positionOf(sites.near)).toMatchObject({ isAway: false, isMoving: false });
    expect(await movingOnMap(portal.admin, { search: 'Taken' })).toEqual([]);
  });

  it('is flagged though it travelled, once staff say that it is fixed', async () => {
    const names = async () => (await flagged()).map(({ subject }) => subject.name);
    const set = (mobility) =>
      portal.admin(setLineMobility, { ...numberOf(sites.stolen), mobility });
    expect(await names()).not.toContain('Stolen');
    await set('fixed');
    await set('fixed');
    await portal.sync();
    expect(await names()).toContain('Stolen');
    const audit = await portal.storedItems('AUDIT');
    const own = audit.filter((row) => JSON.stringify(row).includes(sites.stolen.serviceLineNumber));
    expect(own.filter(({ action }) => action === 'line.mobility_changed')).toHaveLength(1);
    await set('moving');
    expect(await names()).not.toContain('Stolen');
  });

  it('does not claim to be in its cell after it last gave one', async () => {
    const { position } = await positionOf(sites.lost);
    expect(Date.parse(position.reportedAt)).toBeLessThan(sites.lost.time(10));
    expect(Date.parse(position.reportedAt)).toBeGreaterThan(sites.lost.time(9));
  });

  it('costs no write while it stays, and one small read a run', async () => {
    await portal.passTime(MINUTE);
    const { usage } = await portal.measure(() => portal.passTime(MINUTE));
    const own = usage.filter(({ partition }) => /^(CELLS|ROAMING|TRACK)/.test(partition));
    expect(own).toMatchObject([{ readUnits: 1, writeUnits: 0 }]);
  });
});

it('shows a client no position from before its assignment', async () => {
  const { sold, boxed, truck } = sites;
  const [first, next] = [portal.as(FIRST), portal.as(NEXT)];
  expect((await trackOf(sold, first)).length).toBeGreaterThan(5);
  await portal.admin(setLineMobility, { ...numberOf(sold), mobility: 'fixed' });
  portal.clock.advance(SECOND);
  const serviceLineNumbers = [sold, boxed].map((each) => each.serviceLineNumber);
  for (const site of [sold, boxed])
    await portal.admin(unassignLine, { ...numberOf(site), clientId: clients.first.clientId });
  await portal.admin(assignLines, { clientId: clients.next.clientId, serviceLineNumbers });
  expect((await positionOf(sold)).mobility).toBe('automatic');
  for (const site of [sold, boxed]) {
    await portal.admin(setLineMobility, { ...numberOf(site), mobility: 'moving' });
    expect((await positionOf(site, next)).position).toBeNull();
    expect(await trackOf(site, next)).toEqual([]);
  }
  expect(await movingOnMap(next)).toEqual([]);

  await portal.passTime(MINUTE);
  expect(await trackOf(sold, next)).toMatchObject([{ cell: cellOf(north(sold, 1)) }]);
  expect((await positionOf(boxed, next)).position).toBeNull();
  expect(await movingOnMap(next)).toMatchObject([numberOf(sold)]);
  expect(await movingOnMap(first)).toMatchObject([numberOf(truck)]);
  await expect(trackOf(sold, first)).rejects.toMatchObject({ status: 404 });
  expect((await trackOf(sold)).length).toBeGreaterThan(5);
});

it('imports 30 days of cells once, and hides them from a first client that came later', async () => {
  const { home } = sites;
  const importCells = (cells) =>
    functions.of(portal.host).invoke('telemetry-import', {
      ...numberOf(home),
      terminalId: home.terminalId,
      readings: [],
      cells,
    });
  const cells = [30 * DAY + HOUR, 29 * DAY, 2 * DAY].map((ago, turn) => [
    portal.clock.now() - ago,
    cellOf(north(home, 3 - turn)),
  ]);
  await importCells(cells);
  await importCells(cells);
  await expect(importCells([[0, '85283473ffffff0']])).rejects.toThrow(/not an H3 cell/);
  expect((await trackOf(home)).map(({ cell }) => cell)).toEqual([
    cells[1][1],
    cells[2][1],
    cellOf(home),
  ]);

  const late = await portal.addClient('Late', [home]);
  await portal.addUser('late@example.com', 'client', [late.clientId]);
  expect(await trackOf(home, portal.as('late@example.com'))).toEqual([]);
});
