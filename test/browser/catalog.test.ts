import { beforeAll, describe, it } from 'vitest';
import { listLineHistory } from '#shared/audit/contracts';
import { listLineProducts } from '#shared/catalog/contracts';
import { listPriceItems } from '#shared/pricing/contracts';
import { listRequests } from '#shared/requests/contracts';
import { listKitAdditions } from '#shared/terminals/contracts';
import { MINUTE } from '#shared/time/durations';
import { listUsers } from '#shared/users/contracts';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { cycleAt } from '../../infra/simulator/plans';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const TECH = 'tech@example.com';
const REPORT_URL = 'https://reports.example.com/view';

const portal = usePortal({ lines: 12, environment: { ANALYTICS_URL: REPORT_URL } });
const browser = useBrowser(portal);
beforeAll(() => portal.addUser(TECH, 'tech_admin'));

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const row = (page, name) => page.getByRole('row', { name });
const card = (page, name) => page.getByRole('main').getByRole('link', { name });
const columnsOf = (scope) => scope.getByRole('columnheader');
const rowsPerPage = (page) => page.getByLabel('Rows per page');

async function configure(page, line, action) {
  await button(row(page, line.serviceLineNumber), 'Configure').click();
  await page.getByRole('menuitem', { name: action }).click();
  return page.getByRole('dialog', { name: action });
}

describe('an admin', () => {
  it('prices a downgrade before confirming it, and then sees it pending with its UTC date', async () => {
    const line = portal.lines[1];
    const billDate = new Date(cycleAt(line, portal.clock.now()).end).toLocaleDateString('en-US', {
      dateStyle: 'medium',
      timeZone: 'UTC',
    });
    const page = await browser.openAs(ADMIN, '/configs', { timezoneId: 'America/Lima' });
    await card(page, 'Database Operations').click();
    await expect(card(page, 'Data Usage')).toBeVisible();
    await page.goBack();
    await card(page, 'Product Configurations').click();
    await button(page, 'Refresh from Starlink API').first().click();
    await expect(
      page.getByText('Product data refreshed successfully from Starlink API'),
    ).toBeVisible();
    const packages = page.getByRole('table', { name: 'Available data packages' });
    await expect(columnsOf(packages)).toHaveText(['Name', 'Price', 'Type', 'Product ID']);
    await expect(columnsOf(packages).getByRole('button')).toHaveText(['Name', 'Price']);
    await button(packages, 'Price').click();
    await expect(packages.getByRole('row').nth(1)).toContainText('Local Priority$40.00Fixed');
    await button(page, 'Hide').click();
    await expect(packages).toBeHidden();

    const sortable = [
      'Service Line',
      'Service Line Number',
      'Product ID',
      'Overage Name',
      'Plan Type',
      'Status',
      'Currency',
    ];
    await expect(columnsOf(page)).toHaveText([...sortable, 'Actions']);
    await expect(columnsOf(page).getByRole('button')).toHaveText(sortable);
    await expect(rowsPerPage(page)).toHaveValue('10');
    await button(page, 'Next page').click();
    await expect(page.getByText('Showing 11-12 of 12 service lines')).toBeVisible();
    await rowsPerPage(page).selectOption('25');
    await expect(page.getByText('Showing 1-12 of 12 service lines')).toBeVisible();
    await page.getByRole('searchbox').fill('no such line');
    await expect(page.getByText('No service lines with product information found.')).toBeVisible();

    await page.getByRole('searchbox').fill(portal.lines[7].serviceLineNumber);
    await expect(button(page, 'Update Package')).toHaveCount(1);
    await expect(button(page, 'Update Package')).toBeDisabled();
    await page.getByRole('searchbox').fill('1tb');
    await button(row(page, line.serviceLineNumber), 'Update Package').click();
    const dialog = page.getByRole('dialog', { name: 'Select Data Package' });
    await expect(button(dialog, 'Apply Package')).toBeDisabled();
    await dialog.getByRole('radio', { name: '2 TB' }).check();
    await expect(dialog).toContainText('Applies now');
    await expect(dialog).toContainText(/Selected.*2 TBPrice\$480.00Type\w+Product ID.*2tb/);
    await dialog.getByRole('radio', { name: 'Local Priority' }).check();
    await dialog.getByLabel('50 GB block').fill('3');
    await expect(dialog).toContainText('Monthly price, before tax $115.00');
    await expect(dialog).toContainText(`Applies on the next bill date, ${billDate}`);
    await checkPage(page, 'package-dialog');

    await button(dialog, 'Apply Package').click();
    await expect(
      page.getByText(
        `Successfully updated package to "Local Priority" for service line ${line.nickname}`,
      ),
    ).toBeVisible();
    await expect(row(page, line.serviceLineNumber)).toContainText(
      `Pending: Local Priority from ${billDate}`,
    );
    await checkPage(page, 'products');

    const failures = [
      ['/configs/products', listLineProducts, 'Error loading service lines. Please try again.'],
      ['/configs/platform-pricing', listPriceItems, 'Error loading products:'],
      ['/configs/service-line-history', listLineHistory, 'Error loading service line history:'],
      ['/configs/add-starlink', listKitAdditions, 'Failed to fetch additions history'],
      ['/configs/automated-activations', listRequests, 'Failed to fetch activation requests'],
      ['/user-management', listUsers, 'Failed to load users'],
    ];
    const refusal = { status: 409, json: { error: { code: 'conflict', message: 'Not now' } } };
    for (const [path, operation, title] of failures) {
      await page.route(
        (url) => url.pathname === `/api/v1${operation.path}`,
        (route) => route.fulfill(refusal),
      );
      await page.goto(path);
      await expect(page.getByRole('alert')).toContainText(`${title}Not now`);
    }
    await page.unrouteAll();
    await button(page, 'Try Again').click();
    await expect(row(page, TECH)).toBeVisible();
  });

  it('removes a terminal, must wait to add it again, and adds a suggested one', async () => {
    const line = portal.lines[5];
    const [dish] = terminalsOf(portal.store, line.serviceLineNumber);
    addSpareKit(portal.store, 'KIT70000001', portal.accountNumber);
    const page = await browser.openAs(ADMIN, '/configs/billing');
    await expect(card(page, /^Customer Management/)).toBeVisible();
    await expect(card(page, /^Payment Methods/)).toBeVisible();
    await card(page, /^Subscriptions.*Manage/).click();
    await expect(rowsPerPage(page)).toHaveValue('25');
    await expect(page.getByRole('columnheader')).toHaveText([
      'Service Line',
      'Service Line Number',
      'Client',
      'Status',
      'Terminals',
      'Actions',
    ]);

    const choice = await configure(page, portal.lines[2], 'Remove Starlink');
    await button(choice, 'Remove Terminal').click();
    await expect(choice.getByRole('alert')).toHaveText('Please select a terminal to remove');
    await button(choice, 'Cancel').click();

    portal.faults.add({ method: 'DELETE', times: 1, effect: 'request-lost' });
    const removal = await configure(page, line, 'Remove Starlink');
    await expect(removal).toContainText('Starlink keeps billing this line');
    await button(removal, 'Remove Terminal').click();
    await expect(row(page, line.serviceLineNumber)).toContainText('Partial Removal');
    await checkPage(page, 'subscriptions');
    const size = page.viewportSize();
    await page.setViewportSize({ ...size, width: 375 });
    await expect(button(page, 'Configure').first()).toBeInViewport({ ratio: 1 });
    await page.setViewportSize(size);
    await button(await configure(page, line, 'Finish Removal'), 'Remove Terminal').click();
    await expect(row(page, line.serviceLineNumber)).toContainText('No terminals');

    portal.clock.advance(4 * MINUTE);
    await page.goto('/configs/activations');
    await page.getByRole('switch', { name: 'Only service lines with no terminals' }).click();
    await expect(page.getByText('Showing 1-2 of 2 service lines')).toBeVisible();
    const dialog = await configure(page, line, 'Add Starlink');
    await button(dialog, 'Add Terminal').click();
    await expect(dialog).toContainText('Please enter a Terminal ID or Kit Serial Number');
    await dialog.getByRole('combobox').fill('a?');
    await button(dialog, 'Add Terminal').click();
    await expect(dialog).toContainText(
      'Invalid input format. Please enter a valid Terminal ID or Kit Serial Number',
    );
    await dialog.getByRole('button', { name: dish.kitSerialNumber }).click();
    const timer = dialog.getByRole('timer');
    await expect(timer).toHaveText(
      /This terminal was recently removed. You can re-add in 0[0-6]:\d\d/,
    );
    await expect(timer).not.toHaveText(await timer.innerText());
    await expect(button(dialog, 'Add Terminal')).toBeDisabled();

    await dialog.getByRole('combobox').fill('kit7000');
    await expect(dialog.getByRole('option')).toHaveCount(1);
    await checkPage(page, 'add-terminal');
    for (const key of ['ArrowDown', 'Enter', 'Enter'])
      await dialog.getByRole('combobox').press(key);
    await expect(page.getByText(`Added KIT70000001 to ${line.nickname}`)).toBeVisible();
    await expect(page.getByText('Showing 1-1 of 1 service lines')).toBeVisible();

    await page.goto('/configs/service-line-history');
    const events = page.getByRole('main').getByRole('listitem');
    await expect(events).toContainText(['Terminal Added', 'Terminal Removed', 'Partial Removal']);
    await expect(events.first()).toContainText('KIT70000001');
    await expect(events.first()).toContainText(
      new RegExp(`${line.serviceLineNumber}.*\\w{3} \\d+, \\d{4} at \\d+:\\d\\d [AP]M${ADMIN}`),
    );
    const subscription = page.getByLabel('Subscription event');
    await subscription.selectOption('Partial Removal');
    await expect(events).toHaveCount(1);
    await page.getByLabel('Event type').selectOption('Assignments Only');
    await expect(subscription).toBeHidden();
    await expect(page.getByText('No History Found')).toBeVisible();
  });
});

describe('a tech_admin', () => {
  it('keeps the price list, in exact amounts', async () => {
    const page = await browser.openAs(TECH, '/configs/platform-pricing');
    const dialog = page.getByRole('dialog');
    await expect(page.getByText('No products found')).toBeVisible();
    await button(page, 'Add Item').click();
    await expect(dialog).toHaveAccessibleName('Add New Product/Service');
    for (const [label, value] of Object.entries({
      'Product Type': 'Products',
      Price: '0',
      Currency: 'USD',
    })) {
      await expect(dialog.getByLabel(label)).toHaveValue(value);
    }
    await expect(dialog.getByLabel('Active')).toBeChecked();
    await dialog.getByLabel('Price').fill('-1');
    await button(dialog, 'Add Item').click();
    await expect(dialog.getByRole('alert')).toHaveText([
      'Product name is required',
      'Price must be 0 or greater',
    ]);
    await checkPage(page, 'price-dialog');
    await dialog.getByLabel('Name').fill('n'.repeat(101));
    await dialog.getByLabel('Description').fill('d'.repeat(501));
    await dialog.getByLabel('Currency').clear();
    await expect(dialog.getByRole('alert')).toContainText([
      'Name must be 100 characters or less',
      'Description must be 500 characters or less',
      'Currency is required',
    ]);
    await dialog.getByLabel('Description').clear();
    await dialog.getByLabel('Currency').fill('USD');
    await dialog.getByLabel('Name').fill('<b>Clip</b>');
    await dialog.getByLabel('Price').fill('1.250');
    await button(dialog, 'Add Item').click();
    await expect(dialog.getByRole('alert')).toHaveText('Is "1.250" 1.25 or 1250?');
    await checkPage(page, 'price-question');
    await button(dialog, 'Use 1250').click();
    await expect(dialog.getByLabel('Price')).toHaveValue('1250');
    await dialog.getByLabel('Price').fill('0,3');
    await button(dialog, 'Add Item').click();
    await expect(row(page, '<b>Clip</b>')).toContainText('No description$0.30Monthly');

    await button(page, 'Edit <b>Clip</b>').click();
    await dialog.getByLabel('Currency').fill('JPY');
    await button(dialog, 'Save Changes').click();
    await expect(dialog).toContainText('A price in JPY has no decimals');
    await dialog.getByLabel('Price').fill('9800');
    await dialog.getByLabel('Product Type').selectOption('Services');
    await dialog.getByLabel('Active').uncheck();
    await button(dialog, 'Save Changes').click();
    await expect(page.getByRole('table', { name: 'Services' })).toContainText(
      '¥9,800MonthlyInactive',
    );
    await expect(page.getByRole('group', { name: 'Total Items' })).toContainText('0 active');
    await expect(page.getByRole('group', { name: 'Categories' })).toContainText(
      'Products: 0 · Services: 1',
    );
    await expect(columnsOf(page)).toHaveText([
      'Name',
      'Description',
      'Price',
      'Billing',
      'Status',
      'Created',
      'Actions',
    ]);
    await checkPage(page, 'pricing');

    await button(page, 'Delete <b>Clip</b>').click();
    await button(dialog, 'Delete').click();
    await expect(page.getByText('No products found')).toBeVisible();
  });

  it("adopts kits and reads analytics, but reaches none of the admin's pages", async () => {
    addSpareKit(portal.store, 'KIT71000001');
    const page = await browser.openAs(TECH, '/configs');
    await expect(card(page, 'Platform Pricing')).toBeVisible();
    await expect(card(page, /Product Configurations|Billing/)).toHaveCount(0);
    await card(page, 'Database Operations').click();
    await expect(card(page, 'Automated Activations')).toBeVisible();
    await expect(card(page, 'Data Usage')).toHaveCount(0);

    await card(page, 'Add/Adopt Starlink').click();
    await button(page, 'Add Devices').click();
    await expect(page.getByText('Please enter at least one Terminal ID')).toBeVisible();
    await page
      .getByLabel('Terminal IDs')
      .fill(Array.from({ length: 21 }, (_, at) => `KIT${at}`).join());
    await button(page, 'Add Devices').click();
    await expect(page.getByText('Please limit to 20 devices per batch')).toBeVisible();
    await page.getByLabel('Terminal IDs').fill('KIT71000001\r\nKIT79999999\r\n');
    await button(page, 'Add Devices').click();
    await expect(
      page.getByText('Added 1 of 2 devices. 1 failed - see details below.'),
    ).toBeVisible();
    await expect(page.getByRole('table', { name: 'Addition history' })).toContainText(
      'No such device',
    );
    await checkPage(page, 'add-kits');
    await expect(rowsPerPage(page)).toHaveValue('25');
    await expect(rowsPerPage(page).getByRole('option')).toHaveText(['10', '25', '50', '100']);
    await button(page, 'Details of KIT79999999').click();
    await expect(page.getByRole('dialog')).toContainText('HTTP 422');
    await button(page, 'Close').click();
    addSpareKit(portal.store, 'KIT71000002');
    for (const outcome of ['Successfully added 1 device(s)', 'Failed to add all 1 device(s)']) {
      await page.getByLabel('Terminal IDs').fill('KIT71000002');
      await button(page, 'Add Devices').click();
      await expect(page.getByText(outcome)).toBeVisible();
    }

    await page.route(REPORT_URL, (route) =>
      route.fulfill({ contentType: 'text/html', body: '<h1>Revenue</h1>' }),
    );
    await page.goto('/analytics');
    await expect(page.frameLocator('iframe').getByText('Revenue')).toBeVisible();
    await expect(page.getByText('Loading analytics dashboard')).toBeHidden();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Analytics Dashboard');
    await expect(page.getByText('Business intelligence and reporting')).toBeVisible();
    await expect(page.locator('iframe')).toHaveCSS('height', '700px');
    await page.clock.install();
    await page.route(REPORT_URL, () => {});
    await page.reload({ waitUntil: 'commit' });
    await expect(page.getByText('Loading analytics dashboard')).toBeVisible();
    await page.clock.fastForward(MINUTE);
    await expect(page.getByText('Failed to Load Dashboard')).toBeVisible();
    await page.route('**/reports/embed', (route) => route.fulfill({ json: { url: null } }));
    await page.reload();
    await expect(page.getByText('Analytics Dashboard Not Configured')).toBeVisible();
    await checkPage(page, 'analytics');

    for (const name of ['products', 'billing', 'subscriptions', 'activations']) {
      await page.goto(`/configs/${name}`);
      await expect(page).toHaveURL(`${portal.origin}/`);
    }
  });
});
