import { it } from 'vitest';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 1 });
const browser = useBrowser(portal);

it('an admin sets up billing, issues a one-off invoice and credits a line', async () => {
  const { clientId } = await portal.addClient('Example Lodge');
  const page = await browser.openAs(ADMIN, '/billing/settings');
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const fill = async (within, values) => {
    for (const [label, value] of Object.entries(values)) {
      await within.getByLabel(label, { exact: true }).fill(value);
    }
  };
  const dialog = page.getByRole('dialog');

  await click('Add Currency');
  await fill(page, {
    'Legal Name': 'Example Reseller Ltd',
    Address: '1 Example Street\nExampleton',
    Currency: 'usd',
    'Bank Details': 'Account 0001',
    'First Invoice Number': '120',
  });
  const buffer = await page.getByRole('heading', { level: 1 }).screenshot();
  await page.getByLabel('Logo').setInputFiles({ name: 'logo.png', mimeType: 'image/png', buffer });
  await expect(page.getByAltText('Your logo')).toBeVisible();
  await checkPage(page, 'billing-settings');
  await click('Save Settings');
  await expect(page.getByText('Settings saved')).toBeVisible();

  await page.goto(new URL('/billing/profiles', page.url()).href);
  await click('Add Profile');
  await fill(dialog, { Address: '2 Example Road', Currency: 'USD', 'Tax Rate (%)': '15,5' });
  await checkPage(page, 'billing-profile');
  await click('Save Profile');
  await expect(page.getByRole('cell', { name: '15.5%' })).toBeVisible();

  await page.goto(new URL('/billing/invoices', page.url()).href);
  await click('New Invoice');
  await dialog.getByLabel('Client').selectOption(clientId);
  await click('Add Line');
  const line = (name) => dialog.getByRole('group', { name });
  await fill(line('Line 1'), { Description: '<b>Kit</b>', Quantity: '2', 'Price (USD)': '500' });
  await fill(line('Line 2'), { Description: 'Installation', 'Price (USD)': '200' });
  await expect(dialog).toContainText('Total$1,386.00');
  await checkPage(page, 'invoice-new');
  await click('Issue Invoice');

  await expect(page.getByRole('heading', { name: 'Invoice INV-00120' })).toBeVisible();
  await expect(page.getByText('<b>Kit</b>')).toBeVisible();
  await page.getByRole('checkbox', { name: /line 2/ }).check();
  await click('Credit 1 Line');
  await fill(dialog, { Reason: 'Installed by the client' });
  await click('Issue Credit Note');
  await expect(page.getByRole('group', { name: 'Owed' })).toContainText('$1,155.00');
  await checkPage(page, 'invoice');

  await page.getByRole('link', { name: 'Back to Invoices' }).click();
  await expect(page.getByRole('row', { name: /CN-00001/ })).toContainText('$231.00');
  await checkPage(page, 'invoices');
});
