import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { assignLines } from '#shared/clients/contracts';
import {
  meteredPlan,
  addProduct,
  restartLine,
  setBillDay,
} from '../../infra/simulator/billing/controls';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 2, connected: false, now: '2027-05-02T09:00:00Z' });
const browser = useBrowser(portal);

it('an admin prices the fleet by a markup, and gives one client its own terms and a credit', async () => {
  const { productReferenceId: productId } = addProduct(
    portal.store,
    meteredPlan('site', 'Site', 500, 9000),
  );
  setBillDay(portal.store, portal.lines[0].accountNumber, 1);
  for (const { serviceLineNumber } of portal.lines) {
    restartLine(portal.store, serviceLineNumber, { productId, at: Date.parse('2027-03-01') });
  }
  await portal.connect();
  for (const [position, name] of ['Acme', 'Birch'].entries()) {
    const serviceLineNumbers = [portal.lines[position].serviceLineNumber];
    const { clientId } = await portal.addClient(name);
    await portal.admin(assignLines, {
      clientId,
      serviceLineNumbers,
      effectiveAt: '2027-01-01T00:00:00Z',
    });
  }

  const page = await browser.openAs(ADMIN, '/configs/billing');
  const dialog = page.getByRole('dialog');
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const chooseAcme = () =>
    dialog.getByLabel('Client', { exact: true }).selectOption({ label: 'Acme' });
  await page.getByRole('link', { name: /^Subscription Plans/ }).click();
  await click('Set Markup');
  await dialog.getByLabel('Markup (%)').fill('20');
  await click('Save Markup');
  await expect(page.getByRole('cell', { name: 'Cost plus 20%' })).toBeVisible();
  await page.getByLabel('After an early end').selectOption('last_day');
  await expect(page.getByText('Saved who pays after an early end')).toBeVisible();
  await checkPage(page, 'plans-rules');

  await page.getByRole('tab', { name: 'Client Terms' }).click();
  await click('Set Terms');
  await chooseAcme();
  await dialog.getByLabel('Discount (%)').fill('10');
  await dialog.getByLabel('Bill plans and recurring data in advance').check();
  await click('Save Terms');
  await expect(page.getByRole('cell', { name: 'In advance' })).toBeVisible();

  await page.getByRole('tab', { name: 'Credits' }).click();
  await click('Add Credit');
  await chooseAcme();
  await dialog.getByLabel('Amount').fill('80');
  await dialog.getByLabel('Date').fill('2027-04-10');
  await dialog.getByLabel('Reason').fill('Outage');
  await click('Save Credit');
  await expect(page.getByRole('cell', { name: '$80.00', exact: true })).toBeVisible();

  await page.getByRole('link', { name: 'Statements', exact: true }).click();
  await click('Calculate Draft');
  await expect(page.getByRole('row', { name: /Birch/ })).toContainText('$600.00');
  await page.getByPlaceholder('Search clients...').fill('acme');
  await expect(page.getByRole('row', { name: /Birch/ })).toBeHidden();
  const download = page.waitForEvent('download');
  await click('Export CSV');
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(csv).toContain('Acme');
  expect(csv).not.toContain('Birch');

  await page.getByRole('link', { name: 'Acme' }).click();
  await expect(page.getByRole('row', { name: /In advance/ })).toContainText('31 days, less 10%');
  await expect(page.getByRole('row', { name: /Credit: Outage/ })).toContainText('-$80.00');
  // April and May at 540 each, less the credit.
  await expect(page.getByRole('group', { name: 'Sell Price' })).toContainText('$1,000.00');
  await checkPage(page, 'plans-statement');
});
