import { it } from 'vitest';
import { listClients } from '#shared/clients/contracts';
import { terminalsOf } from '../../infra/simulator/conditions';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { workbook } from '../support/workbook';

const portal = usePortal({ lines: 4 });
const browser = useBrowser(portal);
const button = (page, name) => page.getByRole('button', { name, exact: true });

it('imports a workbook, and says so when the network cuts it off', async () => {
  const known = (await portal.admin(listClients)).items.map((client) => client.clientId);
  const page = await browser.openAs(ADMIN, '/clients/import');
  const buffer = workbook({
    Clients: [
      ['Client', 'Phone', 'Line', 'Effective Date'],
      [
        'Example Lodges',
        '0772123456 / 0712654321',
        portal.lines[0].serviceLineNumber,
        '14/03/2025',
      ],
    ],
    // Large enough that the library would unpack it in a worker that the page's policy forbids.
    Other: Array(300).fill(['x'.repeat(2000)]),
  });
  await page.route('**/imports/clients', (route) => route.abort());
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'clients.xlsx', mimeType: 'application/zip', buffer });
  await expect(page.getByText('The check was cut off')).toBeVisible();
  await page.unroute('**/imports/clients');
  await button(page, 'Try Again').click();
  await expect(page.getByText('Dates are read day first. Sheets not used: Other.')).toBeVisible();
  await expect(page.getByRole('table')).toContainText('0772123456 is used');
  await checkPage(page, 'import-warnings');

  await page.route('**/imports/uploads', (route) => route.abort());
  await button(page, 'Import').click();
  await expect(page.getByText('The import was cut off')).toBeVisible();
  await expect(page.getByText('Import finished')).toBeHidden();
  await page.unroute('**/imports/uploads');
  await button(page, 'Try Again').click();
  await expect(page.getByText('Import finished')).toBeVisible();
  const { items } = await portal.admin(listClients);
  expect(items.filter((client) => !known.includes(client.clientId))).toMatchObject([
    { contactPhone: '0772123456', lineCount: 1 },
  ]);
});

it('takes kits, tags, prices, billing details and users from columns that the user maps', async () => {
  const [kit] = terminalsOf(portal.store, portal.lines[1].serviceLineNumber);
  const text = [
    'Firma,Kit,Tags,Billing Address,Billing Currency,Tax Rate,Invite,Monthly Price',
    `Example Mines,${kit.kitSerialNumber},north,1 Example Road,usd,15%,pit@example.com,$149.50`,
  ].join('\n');
  const page = await browser.openAs(ADMIN, '/clients/import');
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'clients.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });
  await page.getByText('Choose columns').click();
  await page.getByLabel('Client Name').selectOption('Firma');
  await button(page, 'Import').click();
  await expect(page.getByRole('table')).toContainText(
    'Line assigned · Tags added · Priced at USD 149.50 a month',
  );
  const actions = (await portal.storedItems('AUDIT')).map((row) => row.action);
  expect(actions).toEqual(expect.arrayContaining(['billing_profile.set', 'line.details_changed']));
  expect(JSON.stringify(await portal.storedItems('USERS'))).toContain('pit@example.com');
});
