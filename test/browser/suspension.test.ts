import { it } from 'vitest';
import { saveOrganisation } from '#shared/organisation/contracts';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ORGANISATION } from '../support/invoices';
import { ADMIN, usePortal } from '../support/portal';
import { addProposed, CUT, serviceOf } from '../support/suspension';

const portal = usePortal({ lines: 3 });
const browser = useBrowser(portal);

const clickIn = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

it('an admin protects one site and suspends the rest, and the customer sees how to pay', async () => {
  const [clinic, line] = portal.lines;
  const debtor = await addProposed(portal, 'Acme', portal.lines);
  const bankDetails = [{ currency: 'USD', details: 'Example Bank, account 0001' }];
  await portal.admin(saveOrganisation, { ...ORGANISATION, bankDetails });
  await portal.addUser('customer@example.com', 'client', [debtor.clientId]);

  const page = await browser.openAs(ADMIN, `/telemetry/${clinic.serviceLineNumber}`);
  const dialog = page.getByRole('dialog');
  await clickIn(page, 'Protect');
  await dialog.getByLabel('Reason').fill('Clinic');
  await clickIn(dialog, 'Protect');
  await expect(page.getByRole('button', { name: 'Protected' })).toBeVisible();

  await page.goto(`${portal.origin}/attention`);
  await expect(page.getByText('It would cut 2 sites')).toBeVisible();
  await page.locator('a[href^="/billing/suspensions?"]').first().click();
  await expect(page.getByRole('list', { name: 'Protected, never cut' })).toContainText(
    clinic.nickname,
  );
  await expect(page.getByText(/Warned on \w{3} \d+, \d{4}\./)).toBeVisible();
  await checkPage(page, 'suspensions');
  await clickIn(page, 'Approve Suspension');
  await expect(dialog).toContainText('Starlink goes on charging');
  await clickIn(dialog, 'Suspend');
  await expect(page.getByRole('list', { name: 'Sites cut' })).toContainText(line.nickname);
  expect(serviceOf(portal, line)).toEqual(CUT);

  const own = await browser.openAs('customer@example.com', `/telemetry/${line.serviceLineNumber}`);
  const banner = own.getByRole('alert').filter({ hasText: 'suspended for non-payment' });
  await expect(banner).toContainText('$115.00 unpaid');
  await expect(banner).toContainText('Example Bank, account 0001');
  await expect(own.getByText('Suspended', { exact: true })).toBeVisible();
  await checkPage(own, 'suspended-line');
});

it('an admin sets the rules and grants Finance, and the bookkeeper sets reminders', async () => {
  await portal.addUser('bookkeeper@example.com', 'tech_admin');
  await portal.addClient('Embassy');
  const adminPage = await browser.openAs(ADMIN, '/billing/suspensions');
  await clickIn(adminPage, 'Change Rules');
  await adminPage.getByLabel('Holidays').fill('25/12/2030');
  await clickIn(adminPage, 'Save Rules');
  await expect(adminPage.getByText('"25/12/2030" is not a date')).toBeVisible();
  await adminPage.goto(`${portal.origin}/user-management`);
  await clickIn(adminPage, 'No grants');
  await adminPage.getByLabel(/^Finance/).check();
  await clickIn(adminPage, 'Save Grants');
  await expect(adminPage.getByRole('button', { name: 'Finance' })).toBeVisible();

  const page = await browser.openAs('bookkeeper@example.com', '/billing/reminders');
  const days = page.getByLabel('Days After the Due Date');
  await clickIn(page, 'Change Schedule');
  await page.getByLabel('Send reminders').check();
  await days.fill('7, soon');
  await clickIn(page, 'Save Schedule');
  await expect(page.getByText('Enter whole numbers of days')).toBeVisible();
  await days.fill('7, -3');
  await clickIn(page, 'Save Schedule');
  await expect(page.getByText('3 days before, 7 days after')).toBeVisible();

  await page.getByPlaceholder('Search all clients...').fill('Embassy');
  const row = page.getByRole('row', { name: /Embassy/ });
  await clickIn(row, 'Promise or Exempt');
  await page.getByLabel(/^Exempt/).check();
  await clickIn(page, 'Save');
  await expect(row.getByText('Exempt', { exact: true })).toBeVisible();
  await checkPage(page, 'reminders');
});
