import { it } from 'vitest';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { addBilledClient, dateIn, invoice } from '../support/receivables';

const portal = usePortal({ lines: 1 });
const browser = useBrowser(portal);

const controlsOf = (page) => ({
  click: (name) => page.getByRole('button', { name, exact: true }).last().click(),
  follow: (name) => page.getByRole('link', { name, exact: true }).click(),
  figure: (name) => page.getByRole('group', { name, exact: true }),
});

it('a bookkeeper goes from the figures to a payment, its reversal and the aged debt', async () => {
  await invoice(portal, await addBilledClient(portal, 'Acme Farms'), '1200.50');
  const page = await browser.openAs(ADMIN, '/billing?search=Acme');
  const { click, follow, figure } = controlsOf(page);
  await expect(page.getByRole('row', { name: /Acme Farms/ })).toContainText('$1,200.50');
  await checkPage(page, 'billing');

  await follow('Acme Farms');
  await click('Record Payment');
  await page.getByLabel('Amount received (USD)').fill('200,25');
  await click('Record Payment');
  await expect(figure('Owed')).toContainText('$1,000.25');
  await checkPage(page, 'account');

  await follow('Payments');
  await page
    .getByRole('row', { name: /Acme Farms/ })
    .getByRole('button', { name: 'Reverse' })
    .click();
  await page.getByLabel('Reason').fill('Cheque bounced');
  await click('Reverse Payment');
  await expect(page.getByRole('row', { name: /Acme Farms/ })).toContainText('Reversed');

  await follow('Aged Debt');
  await page.getByLabel('As of').fill(dateIn(portal, 50));
  await page.getByPlaceholder('Search clients...').fill('Acme');
  await expect(figure('31–60 days')).toContainText('$1,200.50');
  await checkPage(page, 'aged-debt');
});

it('a bank file is mapped once, confirmed, and books nothing the second time', async () => {
  const { number } = await invoice(portal, await addBilledClient(portal, 'Birch Mill'), '500');
  const day = dateIn(portal);
  const rows = [
    'Date;Details;Eingang',
    `${day};${number};250,00`,
    `${day};${number};250,00`,
    `${day};Interest;1,07`,
  ];
  const page = await browser.openAs(ADMIN, '/billing/bank-import');
  const { click } = controlsOf(page);
  const choose = (text) =>
    page
      .getByLabel('Bank statement')
      .setInputFiles({ name: 'bank.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

  await choose('OFXHEADER:100\n\n<OFX><BANKMSGSRSV1><STMT');
  await expect(page.getByRole('alert')).toContainText('cut short or damaged');
  await choose(rows.join('\n'));
  await page.getByLabel('Amount, or money in').selectOption('Eingang');
  await click('Find Matches');
  await expect(page.getByText('Matched', { exact: true })).toHaveCount(2);
  await expect(page.getByLabel('Bank statement')).toHaveValue(/bank\.csv$/);
  await checkPage(page, 'bank-import');
  await click('Book 2 Payments');
  await expect(page.getByText('2 payments booked')).toBeVisible();

  await choose(rows.join('\n'));
  await expect(page.getByText('Already booked')).toHaveCount(2);
  await expect(page.getByRole('button', { name: 'Book 0 Payments' })).toBeDisabled();
});
