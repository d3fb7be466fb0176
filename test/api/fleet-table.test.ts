import { beforeAll, expect, it } from 'vitest';
import { assignLines, unassignLine } from '#shared/clients/contracts';
import * as table from '#shared/fleet-table/contracts';
import { lines } from '../../infra/simulator/records';
import { stageFleet } from '../support/fleet-table';
import { usePortal } from '../support/portal';

const portal = usePortal({ lines: 8, connected: false });
const { admin } = portal;
const owner = (...call) => portal.as('owner@example.com')(...call);
const numberAt = (position) => portal.lines[position].serviceLineNumber;
const lineAt = (position) => ({ serviceLineNumber: numberAt(position) });
const numbersOf = ({ items }) => items.map((row) => row.serviceLineNumber);
const usd = (amount) => ({ amount, currency: 'USD' });
let clientId;

beforeAll(async () => {
  await stageFleet(portal);
  ({ clientId } = await portal.addClient('Example Farms', portal.lines.slice(0, 2)));
  await portal.addUser('owner@example.com', 'client', [clientId]);
  await portal.addUser('tech@example.com', 'tech_admin');
});

it('finds who runs out this week, soonest first, with price and margin', async () => {
  const query = { runsOutInDays: 7, sort: 'runsOutAt' };
  const { items } = await admin(table.listFleetRows, query);
  const money = { price: usd('108.00'), cost: usd('90.00'), margin: usd('18.00') };
  expect(items).toMatchObject([
    { ...lineAt(1), isOut: true },
    { ...lineAt(0), usedGb: 80, usedPercent: 80, planName: 'Local Priority', ...money },
  ]);
  expect((await admin(table.listMatchingLines, query)).serviceLineNumbers).toEqual(
    [1, 0].map(numberAt),
  );
  expect(numbersOf(await admin(table.listFleetRows, { usedGbMin: 10, usedGbMax: 10.5 }))).toEqual([
    numberAt(3),
  ]);
});

it.each(['owner', 'tech'])('gives the %s no amount, not even by sort or filter', async (who) => {
  const call = portal.as(`${who}@example.com`);
  const page = await call(table.listFleetRows, {});
  expect(page.total).toBeGreaterThan(0);
  expect(JSON.stringify(page)).not.toMatch(/"(price|cost|margin)"/);
  for (const query of [{ sort: 'margin' }, { costMin: 0 }, { priceMax: 100 }]) {
    await expect(call(table.listFleetRows, query)).rejects.toMatchObject({ status: 403 });
  }
});

it("gives a later client nothing of the earlier one's, who gets its details back", async () => {
  const details = { tags: ['Secret'], costCentre: 'CC-9', siteContact: 'Gate', externalId: 'X1' };
  const earlier = await portal.addClient('Example Mines', [portal.lines[2]]);
  await admin(table.updateLineDetails, { ...lineAt(2), ...details });
  expect(numbersOf(await admin(table.listFleetRows, { tags: 'secret' }))).toEqual([numberAt(2)]);
  expect((await owner(table.listFleetRows, { clientId: earlier.clientId })).total).toBe(0);

  const move = async (from, to) => {
    await admin(unassignLine, { clientId: from, ...lineAt(2) });
    await admin(assignLines, { clientId: to, serviceLineNumbers: [numberAt(2)] });
  };
  await move(earlier.clientId, clientId);
  const none = { tags: [], costCentre: null, siteContact: null, externalId: null };
  expect((await owner(table.listFleetRows, { search: numberAt(2) })).items).toMatchObject([
    { ...none, usedGb: null, runsOutAt: null },
  ]);
  expect(await owner(table.getLineDetails, lineAt(2))).toEqual(none);
  for (const query of [{ search: 'CC-9' }, { tags: 'Secret' }, { usedGbMin: 50, usedGbMax: 60 }]) {
    expect((await owner(table.listFleetRows, query)).total).toBe(0);
  }
  const stale = { ...lineAt(2), clientId: earlier.clientId, siteContact: 'Gate' };
  await expect(admin(table.updateLineDetails, stale)).rejects.toMatchObject({ status: 409 });

  await move(clientId, earlier.clientId);
  expect(await admin(table.getLineDetails, lineAt(2))).toEqual(details);
});

it('changes only the details that are named, and keeps them through a sync', async () => {
  const update = (edit) => admin(table.updateLineDetails, { ...lineAt(5), ...edit });
  await update({ tags: ['Roof'], costCentre: 'North', externalId: '7' });
  await update({ addTags: ['roof', 'Solar'], externalId: ' ' });
  const addTags = Array.from({ length: 19 }, (_, each) => `Tag ${each}`);
  await expect(update({ addTags })).rejects.toThrow('at most 20 tags');
  lines(portal.store).put(numberAt(5), { ...portal.lines[5], nickname: 'Renamed' });
  await portal.sync();
  expect((await admin(table.listFleetRows, { costCentre: 'nor' })).items).toMatchObject([
    { nickname: 'Renamed', tags: ['Roof', 'Solar'], externalId: null },
  ]);
});

it("keeps each user's views apart, one to a name", async () => {
  await owner(table.saveFleetView, { name: 'Mine', query: 'sort=tags' });
  await owner(table.saveFleetView, { name: 'mine', query: 'sort=status' });
  expect((await admin(table.deleteFleetView, { name: 'mine' })).items).toEqual([]);
  expect((await owner(table.listFleetViews, {})).items).toEqual([
    { name: 'mine', query: 'sort=status' },
  ]);
  expect((await owner(table.deleteFleetView, { name: 'Mine' })).items).toEqual([]);
});

it('reads a few units for a warm page', async () => {
  await admin(table.listFleetRows);
  const { readUnits } = await portal.measure(() => admin(table.listFleetRows, { sort: 'margin' }));
  expect(readUnits).toBeLessThanOrEqual(10);
});
