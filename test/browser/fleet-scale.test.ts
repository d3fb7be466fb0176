import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { listClients, unassignLine } from '#shared/clients/contracts';
import { getLine } from '#shared/fleet/contracts';
import { terminalsOf } from '../../infra/simulator/conditions';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 60 });
const browser = useBrowser(portal);
const numberAt = (position) => portal.lines[position].serviceLineNumber;

async function exported(page) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Export CSV' }).click(),
  ]);
  return readFileSync(await download.path(), 'utf8').split('\r\n');
}

it('imports clients after a dry run, assigns many lines at once, exports all matching rows, and finds a kit and a client with Ctrl-K', async () => {
  const { clientId } = await portal.addClient('Holder', portal.lines.slice(1, 3));
  await portal.admin(unassignLine, { clientId, serviceLineNumber: numberAt(1) });
  const page = await browser.openAs(ADMIN, '/clients');
  await page.getByRole('link', { name: 'Import CSV' }).click();
  const file = [
    'Our customers',
    'CLIENT;Line;Effective date;Region',
    `=Café;${numberAt(0)};2026-01-31;North`,
    `=café;${numberAt(1)};;`,
    `Second;${numberAt(2)};;`,
    'Third;SL-0-0-0;;',
  ];
  const choose = (text) =>
    page.getByLabel('File', { exact: true }).setInputFiles({
      name: 'clients.csv',
      mimeType: 'text/csv',
      buffer: Buffer.from(text, 'latin1'),
    });
  await choose('nothing;useful');
  await expect(page.getByRole('alert')).toContainText('No header row was found');
  await choose(file.join('\r\n'));
  await expect(page.getByRole('group', { name: 'Clients to create' })).toContainText('1');
  await expect(page.getByRole('row', { name: 'Second' })).toContainText('already assigned');
  await expect(page.getByText('Columns not used: Region')).toBeVisible();
  expect((await portal.admin(listClients)).total).toBe(1);
  await expect(page.getByText('1 service line will change hands')).toBeVisible();
  await checkPage(page, 'import');

  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('group', { name: 'Lines assigned' })).toContainText('2');
  await expect(page.getByText('Replace the WiFi config of 1 service line')).toBeVisible();
  await page.getByRole('button', { name: 'Changing hands 1' }).click();
  await expect(page.getByRole('row')).toHaveCount(2);
  const { routers } = terminalsOf(portal.store, numberAt(1))[0];
  const links = page.getByRole('link', { name: 'Configure router' });
  expect((await links.evaluateAll((all) => all.map((link) => link.pathname))).sort()).toEqual(
    routers.map(({ routerId }) => `/router-config/${routerId}`).sort(),
  );
  expect((await portal.admin(getLine, portal.lines[1])).clientName).toBe('=Café');
  expect((await portal.admin(listClients)).total).toBe(2);

  await page.getByRole('link', { name: 'Back to Clients' }).click();
  await page
    .getByRole('row', { name: 'Holder' })
    .getByRole('button', { name: /assign/i })
    .click();
  await page.getByLabel('Select all shown').check();
  await page
    .getByRole('checkbox', { name: /^Select (SL|AST)/ })
    .first()
    .uncheck();
  await page.getByRole('button', { name: 'Assign 49 Selected' }).click();
  await expect(page.getByText('8 unassigned service lines')).toBeVisible();
  await page.getByRole('button', { name: 'Done' }).click();

  await page.getByRole('link', { name: 'Dashboard' }).click();
  await expect(page.getByRole('heading', { name: 'Service Lines', exact: true })).toBeVisible();
  const rows = await exported(page);
  expect(rows).toHaveLength(61);
  expect(rows.find((row) => row.includes(numberAt(0)))).toContain(`"'=Café"`);

  await page.keyboard.press('Control+k');
  await page
    .getByPlaceholder('Line, kit or client')
    .fill(terminalsOf(portal.store, numberAt(30))[0].kitSerialNumber);
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(1);
  await checkPage(page, 'quick-search');
  await page.keyboard.press('Enter');
  await page.waitForURL(`**/telemetry/${numberAt(30)}`);

  await page.keyboard.press('Control+k');
  await page.getByPlaceholder('Line, kit or client').fill('holder');
  await page.getByRole('option', { name: 'Holder', exact: true }).click();
  await expect(page).toHaveURL(`/clients/${clientId}`);
});
