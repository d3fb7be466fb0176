import { it } from 'vitest';
import { listClients } from '#shared/clients/contracts';
import { atResult } from '../support/batches';
import { checkPage, expect, signIn, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 8 });
const browser = useBrowser(portal);
const button = (page, name) => page.getByRole('button', { name, exact: true });

async function open(path) {
  const page = await browser.newPage();
  await page.route('**/fleet-map-canvas*', (route) => route.abort());
  await signIn(page, portal.origin, ADMIN);
  await page.goto(path);
  return page;
}

async function startImport(page, name, numbers) {
  const rows = numbers.map((number) => `${name},${number}`);
  const buffer = Buffer.from(['Client Name,Service Line Number', ...rows].join('\n'));
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'clients.csv', mimeType: 'text/csv', buffer });
  await button(page, 'Import').click();
}

const numbers = (from, to) => portal.lines.slice(from, to).map((line) => line.serviceLineNumber);

it('finishes an import whose tab was closed midway, and shows it in the history', async () => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  atResult(portal, 1, (proceed) => held.then(proceed));
  const first = await open('/clients/import');
  await startImport(first, 'Example Farms', [...numbers(0, 3), 'SL-0-0-0']);
  await expect(first.getByText('1 of 4 done. This goes on if you leave the page.')).toBeVisible();
  await first.close();
  release();
  await portal.settle();
  expect((await portal.admin(listClients, { search: 'farms' })).items).toMatchObject([
    { lineCount: 3 },
  ]);

  const page = await open('/configs/batches');
  await expect(page.getByRole('table')).toContainText('3 succeeded, 1 failed');
  await checkPage(page, 'batch-history');
  await page.getByRole('link', { name: 'Import clients' }).first().click();
  await expect(page.getByRole('table')).toContainText('Service line not found');
  await checkPage(page, 'batch');
  await button(page, 'Retry 1 Failed').click();
  await expect(page.getByText('1 failed', { exact: true })).toBeVisible();
});

it('shows the results of an import, and assigns selected lines, to a user who stays', async () => {
  const page = await open('/clients/import');
  await startImport(page, 'Example Lodges', numbers(3, 4));
  await expect(page.getByRole('table')).toContainText('Client created · Line assigned');

  const [{ clientId }] = (await portal.admin(listClients, { search: 'lodges' })).items;
  await page.goto(`/clients/${clientId}`);
  await button(page, 'Assign Service Line').click();
  for (const number of numbers(4, 6)) {
    await page
      .getByRole('dialog')
      .getByRole('listitem')
      .filter({ hasText: number })
      .getByRole('checkbox')
      .check();
  }
  await button(page, 'Assign 2 Selected').click();
  await expect(page.getByText('2 service lines assigned')).toBeVisible();
});
