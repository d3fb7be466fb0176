import { beforeAll, expect as expectValue, it } from 'vitest';
import { getDowntime } from '#shared/downtime/contracts';
import { checkPage, expect, useBrowser } from '../support/browser';
import { runChecks } from '../support/notices';
import { ADMIN, usePortal } from '../support/portal';
import { Site } from '../support/verdict-scenarios';

const portal = usePortal({ lines: 1, connected: false });
const browser = useBrowser(portal);
const sites = {};

beforeAll(async () => {
  const add = (name, latitude, longitude) => new Site(portal, { name, latitude, longitude });
  const town = Array.from({ length: 7 }, (_, at) =>
    add(`Clinic ${at}`, -16 + at / 20, 33.5 + (at % 3) / 10).silent(2),
  );
  sites.clinic = town[0];
  sites.solar = add('Solar Pump', 10, 10).silent(2);
  sites.full = add('Full Shop', 10, 20).used(200);
  sites.shaded = add('Shaded Shop', 10, 30).used(1).alerts('high_time_obstruction');
  await portal.connect();
  const { clientId } = await portal.addClient('Example Clinics', town.slice(0, 2));
  await portal.addClient('Example Shops', [town[2], sites.solar, sites.full, sites.shaded]);
  await portal.addUser('clinics@example.com', 'client', [clientId]);
  await portal.addUser('tech@example.com', 'tech_admin');
  await runChecks(portal, 1, 11);
});

it('staff own an incident and post updates, and a customer sees its part', async () => {
  const page = await browser.openAs(ADMIN, `/telemetry/${sites.clinic.serviceLineNumber}`);
  const dialog = page.getByRole('dialog');
  await page.getByRole('link', { name: 'Open Incident' }).click();
  await expect(page.getByRole('group', { name: 'Lines down' })).toContainText('7 of 7');

  await page.getByRole('button', { name: 'Set Owner' }).click();
  await dialog.getByLabel('Owner').selectOption('tech@example.com');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('group', { name: 'Owner' })).toContainText('tech@example.com');

  for (const [text, audience] of [
    ['The utility is not answering.', 'Staff only'],
    ['Power is out <b>in town</b>.', 'Customers'],
  ]) {
    await page.getByRole('button', { name: 'Post Update' }).click();
    await dialog.getByLabel('Update', { exact: true }).fill(text);
    await dialog.getByRole('button', { name: 'Post' }).click();
    await expect(dialog).toContainText('Choose who sees it');
    await dialog.getByRole('radio', { name: audience }).check();
    if (audience === 'Customers') await checkPage(page, 'incident-update');
    await dialog.getByRole('button', { name: 'Post' }).click();
    await expect(page.getByRole('region', { name: 'Updates' })).toContainText(text);
  }
  await checkPage(page, 'incident');
  await page.getByRole('main').getByRole('link', { name: 'Incidents' }).click();
  await expect(page.getByRole('table')).toContainText('7 of 7 down');
  await checkPage(page, 'incidents');

  const customer = await browser.openAs('clinics@example.com', '/attention');
  await customer.getByRole('link', { name: 'Open Incident' }).click();
  await expect(customer.getByRole('group', { name: 'Your lines down' })).toContainText('2 of 2');
  await expect(customer.getByRole('table')).toContainText('Clinic 1');
  await expect(customer.getByRole('main')).toContainText('Power is out <b>in town</b>.');
  await expect(customer.getByRole('main')).not.toContainText(/utility|Clinic 2|Shops|Owner|Post/);
  await checkPage(customer, 'incident-customer');
});

it("staff group rows by client, and own and acknowledge a client's rows at once", async () => {
  const page = await browser.openAs(ADMIN, '/attention');
  const dialog = page.getByRole('dialog');
  const selection = page.getByRole('group', { name: 'Selection' });
  const shops = page.getByRole('list', { name: 'Example Shops' }).getByRole('listitem');
  await page.getByLabel('Grouping').selectOption('By client');
  await expect(shops.filter({ hasText: 'Full Shop' })).toContainText('Out of Data');
  await page.getByRole('checkbox', { name: 'Select Full Shop: Out of Data' }).check();
  await page.getByRole('checkbox', { name: 'Select Shaded Shop: Obstructed' }).check();
  await checkPage(page, 'attention-by-client');
  await selection.getByRole('button', { name: 'Set Owner' }).click();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();

  await page.getByLabel('Owner', { exact: true }).selectOption('Mine');
  await expect(shops).toHaveText([/Full Shop.*Owner: /, /Shaded Shop.*Owner: /]);
  await page.getByRole('checkbox', { name: 'Example Shops' }).check();
  await selection.getByRole('button', { name: 'Acknowledge' }).click();
  await dialog.getByLabel('Note').fill('Visiting on Friday');
  await dialog.getByRole('button', { name: 'Acknowledge' }).click();
  await expect(shops).toHaveText([/Visiting on Friday/, /Visiting on Friday/]);
});

it('staff set operating hours and plan maintenance on the line page', async () => {
  const { serviceLineNumber } = sites.solar;
  const page = await browser.openAs(ADMIN, `/telemetry/${serviceLineNumber}`);
  const dialog = page.getByRole('dialog');
  const uptime = page.getByRole('region', { name: 'Uptime and outages' });
  const choose = async (name) => {
    await page.getByRole('button', { name: 'Line Actions' }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  await choose('Operating Hours');
  await dialog.getByRole('radio', { name: 'In operating hours' }).check();
  await dialog.getByLabel('On from').fill('07:00');
  await dialog.getByLabel("The site's time zone").selectOption('Africa/Harare');
  await dialog.getByLabel('Sun').uncheck();
  await checkPage(page, 'operating-hours');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(uptime).toContainText('On from 07:00 to 17:00, on Mon, Tue, Wed, Thu, Fri, Sat');
  expectValue((await portal.admin(getDowntime, { serviceLineNumber })).schedule).toEqual({
    type: 'hours',
    timeZone: 'Africa/Harare',
    days: [1, 2, 3, 4, 5, 6],
    on: '07:00',
    off: '17:00',
  });

  await choose('Plan Maintenance');
  await dialog.getByLabel('Reason').fill('New panels');
  await checkPage(page, 'maintenance');
  await dialog.getByRole('button', { name: 'Plan' }).click();
  await expect(page.getByText('Off as expected: maintenance (New panels)')).toBeVisible();
  await expect(page.getByText('Offline, as expected')).toBeVisible();
  await checkPage(page, 'line-expected');
  await uptime.getByRole('button', { name: 'Call Off' }).click();
  await expect(uptime).not.toContainText('New panels');
});
