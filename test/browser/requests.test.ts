import { readFileSync } from 'node:fs';
import { describe, it } from 'vitest';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addresses, lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { activation, madeFor, runRequest, senderOf } from '../support/requests';

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const result = (page) => page.getByRole('region', { name: 'Result' });
const columnsOf = (scope) => scope.getByRole('columnheader');

describe('the first request of a portal', () => {
  const portal = usePortal({ lines: 4 });
  const browser = useBrowser(portal);

  it('follows a queue message to its workflow, the map and the result message', async () => {
    await portal.addUser('tech@example.com', 'tech_admin');
    const page = await browser.openAs('tech@example.com', '/configs/automated-activations');
    await expect(page.getByText('No activation requests')).toBeVisible();
    await expect(button(page, 'Activate Starlink')).toBeDisabled();
    await page.locator('span', { has: button(page, 'Activate Starlink') }).focus();
    await expect(page.getByRole('tooltip')).toHaveText('Only admins can create requests');

    const sender = senderOf(portal);
    const message = activation(portal, {
      requestId: 'crm/7.1',
      serviceLineName: portal.lines[0].nickname,
    });
    await sender.send('<b>not JSON</b>');
    await sender.send(message);
    await expect(button(page, 'Completed 1')).toBeVisible();
    await expect(columnsOf(page)).toHaveText([
      'Service Line',
      'Kit ID',
      'Address',
      'Product',
      'Status',
      'Created',
      'View',
    ]);
    await expect(page.getByLabel('Rows per page')).toHaveValue('10');
    await expect(page.getByLabel('Rows per page').getByRole('option')).toHaveText([
      '10',
      '20',
      '50',
    ]);
    await button(page, 'Rejected messages (1)').click();
    await page.getByText('Message (15 bytes)').click();
    await expect(page.getByRole('dialog')).toContainText(/not valid JSON.*<b>not JSON<\/b>/);
    const download = page.waitForEvent('download');
    await button(page.getByRole('dialog'), 'Export CSV').click();
    expect(readFileSync(await (await download).path(), 'utf8').split('\r\n')).toEqual([
      '\ufeffSent,Request ID,Reason,Bytes,Message',
      expect.stringMatching(/^\d{4}-.*Z,,.*not valid JSON.*,15,<b>not JSON<\/b>$/),
    ]);
    await button(page, 'Close').click();

    await page.getByRole('link', { name: 'View crm/7.1' }).click();
    await expect(page.getByText('7 of 7 steps · 100%')).toBeVisible();
    await expect(page.getByRole('heading', { level: 3 })).toHaveText([
      '1. Geocode Address',
      '2. Create Starlink Address',
      '3. Create Service Line',
      '4. Find Terminal',
      '5. Assign Terminal',
      '6. Update Nickname',
      '7. Configure Terminal',
    ]);
    await expect(page.getByText('Duplicate nickname')).toBeVisible();
    await portal.settle();
    const outcome = (await sender.results()).find((each) => each.requestId === message.requestId);
    expect(outcome.status).toBe('completed');
    await expect(result(page)).toContainText(outcome.serviceLineNumber);
    await checkPage(page, 'workflow');

    await page.goto('/configs/automated-unlocking/workflow/none');
    await expect(page.getByRole('heading', { name: 'Request Not Found' })).toBeVisible();
    await page.goto(`/?search=${outcome.serviceLineNumber}`);
    await expect(page.getByText('1 on the map', { exact: true })).toBeVisible();
    await expect(page.getByRole('link', { name: outcome.serviceLineNumber })).toBeVisible();
  });
});

describe('requests', () => {
  const portal = usePortal({ lines: 4 });
  const browser = useBrowser(portal);

  it('lets an admin activate with a pin, correct, cancel, approve and move', async () => {
    const wanted = activation(portal);
    const page = await browser.openAs(ADMIN, '/configs/automated-activations');
    const dialog = page.getByRole('dialog');
    await button(page, 'Activate Starlink').click();
    await button(dialog, 'Submit Request').click();
    for (const field of ['Address', 'Kit ID', 'Product ID', 'Service Line Name']) {
      await expect(dialog.getByText(`${field} is required`)).toBeVisible();
    }
    await dialog.getByLabel('Service Line Name').fill('Pinned Site');
    await dialog.getByLabel('Kit ID').fill('KIT-TYPO');
    await dialog.getByLabel('Address').fill(wanted.address);
    await dialog.getByLabel('Product').selectOption({ label: 'Business Fixed 1 TB' });
    await button(dialog, 'Find on Map').click();
    await expect(dialog.getByLabel('Latitude')).toHaveValue(/^-17\.8/);
    await expect(dialog.locator('.maplibregl-marker')).toBeVisible();
    await dialog.locator('canvas').click({ position: { x: 40, y: 150 } });
    await expect(dialog.getByLabel('Latitude')).not.toHaveValue(/^-17\.82/);
    const latitude = Number(await dialog.getByLabel('Latitude').inputValue());
    await checkPage(page, 'activate');
    await button(dialog, 'Submit Request').click();

    await expect(page.getByRole('alert')).toContainText('nothing is billed');
    await expect(page.getByText('2 of 7 steps · 29%')).toBeVisible();
    await expect(page.getByText('Not started')).toHaveCount(4);
    await expect(page.getByRole('region', { name: 'Request' })).toContainText('PriorityP1');
    await checkPage(page, 'workflow-failed');
    await button(page, 'Correct and Resume').click();
    await dialog.getByLabel('Kit ID').fill(wanted.kitId);
    await button(dialog, 'Resume').click();
    await expect(result(page)).toContainText('is active, with its kit attached');
    expect(madeFor(portal, wanted)).toEqual({ addresses: 1, lines: 1, attachments: 1 });
    expect(addresses(portal.store).all().at(-1).latitude).toBe(latitude);

    portal.faults.add({ path: /nickname$/, times: 1, effect: { refusal: 'Not now' } });
    const stuck = await runRequest(portal, activation(portal));
    await page.getByRole('link', { name: 'Automated Activations' }).click();
    await expect(page.getByRole('row', { name: /Not now/ })).toBeVisible();
    await checkPage(page, 'activations');
    await page.getByRole('searchbox').fill('pinned');
    await expect(button(page, 'All 1')).toBeVisible();
    await expect(page.getByRole('row').last()).toContainText('Pinned Site');
    await page.getByRole('searchbox').clear();
    await button(page, 'Failed 1').click();
    await expect(page.getByRole('row')).toHaveCount(2);
    await page.getByRole('link', { name: `View ${stuck.requestId}` }).click();
    await button(page, 'Cancel Request').click();
    await expect(button(dialog, 'Cancel Request')).toBeDisabled();
    await dialog.getByLabel('End the line now').check();
    await button(dialog, 'Cancel Request').click();
    await expect(result(page)).toContainText('was ended');
    expect(lines(portal.store).get(stuck.serviceLineNumber).active).toBe(false);

    const [moved, released] = portal.lines;
    await page.goto('/configs/automated-unlocking');
    await button(page, 'Request Unlocking').click();
    await dialog.getByLabel('Service Line Number').fill(released.serviceLineNumber);
    await expect(dialog).toContainText(released.nickname);
    await button(dialog, 'Submit Request').click();
    await expect(dialog.getByText('Action is required')).toBeVisible();
    await dialog.getByLabel('Action').selectOption('Release kit');
    await expect(dialog).toContainText('This cannot be undone');
    await button(dialog, 'Submit Request').click();
    await button(page, 'Approve').click();
    await button(dialog, 'Approve Release').click();
    await expect(result(page)).toContainText('free for another account');
    expect(terminalsOf(portal.store, released.serviceLineNumber)).toEqual([]);
    await page.getByRole('link', { name: 'Automated Unlocking' }).click();
    await expect(columnsOf(page)).toHaveText([
      'Service Line',
      'Action',
      'Reason',
      'Priority',
      'Status',
      'Created',
      'View',
    ]);

    await page.goto('/configs/automated-address-changes');
    await button(page, 'Change Address').click();
    await dialog.getByLabel('Service Line Number').fill(moved.serviceLineNumber);
    await dialog.getByLabel('Address').fill('5 New Street, Lusaka, Zambia');
    await button(dialog, 'Submit Request').click();
    await expect(result(page)).toContainText('is at its new address');
    expect(addresses(portal.store).get(moved.addressReferenceId).latitude).toBeCloseTo(-15.4, 1);
    await page.getByRole('link', { name: 'Automated Address Changes' }).click();
    await expect(columnsOf(page)).toHaveText([
      'Service Line',
      'New Address',
      'Priority',
      'Status',
      'Created',
      'View',
    ]);
  });
});
