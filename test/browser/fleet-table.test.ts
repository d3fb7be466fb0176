import { readFileSync } from 'node:fs';
import { beforeAll, it } from 'vitest';
import { planOf } from '../../infra/simulator/plans';
import { checkPage, expect, useBrowser } from '../support/browser';
import { stageFleet } from '../support/fleet-table';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 10, connected: false });
const browser = useBrowser(portal);
const button = (page, name) => page.getByRole('button', { name, exact: true });
const rowsOf = (page) => page.getByRole('table', { name: 'Fleet' }).locator('tbody tr');
let clientId;

beforeAll(async () => {
  await stageFleet(portal);
  ({ clientId } = await portal.addClient('Example Farms', portal.lines.slice(0, 3)));
  await portal.addUser('owner@example.com', 'client', [clientId]);
});

it('goes from "who runs out this week" to topped up in five clicks', async () => {
  const page = await browser.openAs(ADMIN, '/attention');
  await page.getByRole('link', { name: 'Fleet', exact: true }).click();
  await expect(rowsOf(page)).toHaveCount(10);
  await checkPage(page, 'fleet');
  await page.setViewportSize({ width: 1280, height: 800 });
  const heights = await rowsOf(page).evaluateAll((rows) => rows.map((row) => row.offsetHeight));
  expect(Math.max(...heights)).toBeLessThan(45);
  await button(page, 'Runs out this week').click();
  await button(page, 'Select all 2').click();
  await button(page, 'Top Up').click();
  await expect(page.getByRole('dialog')).toContainText('Adds 50 GB');
  await checkPage(page, 'bulk-top-up');
  await button(page, 'Top up 2 lines for $50.00').click();
  await expect(page.getByRole('dialog')).toContainText('2 succeeded');
  const topUps = portal.lines.slice(0, 3).map((line) => planOf(portal.store, line).topUps.length);
  expect(topUps).toEqual([1, 1, 0]);
});

it("tags lines on a client's page, then filters, saves a view and exports", async () => {
  const page = await browser.openAs(ADMIN, `/clients/${clientId}?layout=table`);
  await expect(rowsOf(page)).toHaveCount(3);
  await rowsOf(page).first().getByRole('checkbox').check();
  await button(page, 'Actions').click();
  await page.getByRole('menuitem', { name: 'Tags' }).click();
  await page.getByLabel('Add tags').fill('=Solar');
  await button(page, 'Change 1 line').click();
  await expect(page.getByRole('dialog')).toContainText('1 succeeded');
  await button(page, 'Done').click();

  await button(page, 'Filters').click();
  await page.getByLabel('Has tags').fill('=solar');
  await checkPage(page, 'fleet-filters');
  await button(page, 'Apply').click();
  await expect(rowsOf(page)).toHaveCount(1);
  await button(page, 'Columns').click();
  await page.getByRole('checkbox', { name: 'Cost', exact: true }).check();
  await button(page, 'Apply').click();
  await button(page, 'Save View').click();
  await page.getByLabel('Name', { exact: true }).fill('Solar sites');
  await button(page, 'Save').click();
  await button(page, 'All').click();
  await expect(rowsOf(page)).toHaveCount(3);
  await button(page, 'Solar sites').click();
  await expect(rowsOf(page)).toHaveCount(1);
  await checkPage(page, 'client-fleet');

  const download = page.waitForEvent('download');
  await button(page, 'Export CSV').click();
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(csv).toContain(`"'=Solar",108.00,USD,90.00,USD,18.00,USD`);
});

it("shows a client its own lines and their details, with no amount even from staff's link", async () => {
  const { serviceLineNumber } = portal.lines[2];
  const staff = await browser.openAs(ADMIN, `/telemetry/${serviceLineNumber}`);
  await button(staff, 'Edit site details').click();
  await staff.getByLabel('Cost Centre').fill('Orchards');
  await button(staff, 'Save').click();
  await expect(staff.getByRole('dialog')).toBeHidden();
  await staff.close();

  const link = '/fleet?sort=margin&costMin=1&columns=costCentre,margin';
  const page = await browser.openAs('owner@example.com', link);
  await expect(rowsOf(page)).toHaveCount(3);
  await expect(page.getByRole('columnheader')).toHaveText(['Line', 'Cost Centre']);
  await expect(page.getByRole('table')).toContainText('Orchards');
});
