import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { assignLines } from '#shared/clients/contracts';
import { addMonths, monthAt, monthName } from '#shared/statements/calendar';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { addItem } from '../support/statements';

/** In pixels, between a browser's default margins. */
const A4_WIDTH = 718;

const portal = usePortal({ lines: 2 });
const browser = useBrowser(portal);

it("an admin prices a flagged line, closes the month and prints a client's copy", async () => {
  const month = addMonths(monthAt(portal.clock.now()), -1);
  const { clientId } = await portal.addClient('=Acme');
  const serviceLineNumbers = [portal.lines[1].serviceLineNumber];
  const effectiveAt = '2020-01-01T00:00:00Z';
  await portal.admin(assignLines, { clientId, serviceLineNumbers, effectiveAt });
  const internet = await addItem(portal, 'Internet', '320');
  const install = await addItem(portal, 'Install', '180', 'one_off');

  const page = await browser.openAs(ADMIN, '/configs/statements');
  const dialog = page.getByRole('dialog');
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const openTab = (name) => page.getByRole('tab', { name }).click();
  const closeMonth = async () => {
    await click('Close Month');
    await click('Finalise and Export');
  };

  await closeMonth();
  await expect(page.getByText('No price for Business Fixed 1 TB')).toBeVisible();
  await checkPage(page, 'statements-flagged');
  await page.getByRole('link', { name: 'Set a price' }).click();
  await page.getByLabel('Item for Business Fixed 1 TB', { exact: true }).selectOption(internet);
  await page.getByLabel('Selling Currency').fill('eur');
  await page.getByLabel('Rate', { exact: true }).fill('0.9');
  await click('Save Rate');
  await expect(page.getByText('1 USD = 0.9 EUR')).toBeVisible();
  await checkPage(page, 'statement-prices');

  await openTab('Client Prices');
  await click('Set Price');
  await dialog.getByLabel('Client').selectOption(clientId);
  await dialog.getByLabel('Item').selectOption(internet);
  await dialog.getByLabel('Price').fill('300');
  await dialog.getByLabel('Currency').fill('EUR');
  await click('Save Price');
  await expect(page.getByRole('cell', { name: '€300.00' })).toBeVisible();

  await openTab('Attached Items');
  await click('Attach Item');
  await dialog.getByLabel('Item', { exact: true }).selectOption(install);
  await dialog.getByLabel('Date').fill(`${month}-05`);
  await dialog.getByLabel('Client').selectOption(clientId);
  await dialog.getByLabel('All matching lines (1)').check();
  await checkPage(page, 'statement-attach');
  await click('Attach to 1 Line');
  await expect(page.getByRole('cell', { name: 'Install', exact: true })).toBeVisible();

  await openTab('Statements');
  const download = page.waitForEvent('download');
  await closeMonth();
  const csv = readFileSync(await (await download).path(), 'utf8');
  expect(csv).toMatch(/^"'=Acme",.*,300\.00,EUR,249\.90,USD,0\.9,75\.09,,\r$/m);
  expect(csv).toMatch(/,Install,.*,180\.00,USD,/);

  await page.getByRole('link', { name: '=Acme' }).click();
  await expect(page.getByText(`Statement for ${monthName(month)}`)).toBeVisible();
  await expect(page.getByRole('group', { name: 'Margin' })).toContainText('€75.09$180.00');
  await checkPage(page, 'statement');
  await page.getByRole('link', { name: 'Client Copy' }).click();
  await expect(page.getByRole('group', { name: 'Total' })).toContainText('€300.00$180.00');
  await checkPage(page, 'statement-print');
  await page.emulateMedia({ media: 'print' });
  await page.setViewportSize({ width: A4_WIDTH, height: 1000 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
    A4_WIDTH,
  );
  await expect(page.getByRole('banner')).toBeHidden();
  await expect(page.locator('body')).not.toContainText(/margin|cost|249\.90|75\.09/i);
});
