import { readFileSync } from 'node:fs';
import { beforeAll, describe, it } from 'vitest';
import { assignLines, assignUser, unassignLine, unassignUser } from '#shared/clients/contracts';
import { MINUTE, toIso, DAY } from '#shared/time/durations';
import { checkPage, expect, signIn, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const MARKUP = '<img src=x onerror=alert(1)>';

const portal = usePortal({ lines: 16 });
const browser = useBrowser(portal);
const numberAt = (position) => portal.lines[position].serviceLineNumber;
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const card = (page, position) => page.getByRole('link', { name: numberAt(position) });
const withoutMap = (page) => page.route('**/fleet-map-canvas*', (route) => route.abort());

let lodges, mines, user;

beforeAll(async () => {
  lodges = await portal.addClient('Example Lodges', portal.lines.slice(1, 3));
  mines = await portal.addClient('Example Mines', portal.lines.slice(3, 5));
  user = await portal.addUser('guest@example.com', 'client', [lodges.clientId]);
});

describe('the clients pages', () => {
  it('take a client from creation to deletion, with its name as text throughout', async () => {
    const serviceLineNumber = numberAt(0);
    const earlier = { clientId: mines.clientId, effectiveAt: toIso(portal.clock.now() - 9 * DAY) };
    await portal.admin(assignLines, { ...earlier, serviceLineNumbers: [serviceLineNumber] });
    await portal.admin(unassignLine, { clientId: mines.clientId, serviceLineNumber });

    const page = await browser.newPage();
    const hideMap = (route) => route.abort();
    await page.route('**/fleet-map-canvas*', hideMap);
    await signIn(page, portal.origin, ADMIN);
    await page.goto('/clients');
    await page.unroute('**/fleet-map-canvas*', hideMap);
    const dialog = page.getByRole('dialog').last();
    const expectText = async (scope) => {
      await expect(scope).toContainText(MARKUP);
      await expect(page.locator('img[src=x]')).toHaveCount(0);
    };

    await button(page, 'Add Client').click();
    await page.getByLabel('Contact Phone').fill('call me');
    await button(page, 'Create Client').click();
    await expect(dialog).toContainText('Client name is required');
    await expect(dialog).toContainText('Invalid phone format');
    await page.getByLabel('Contact Phone').fill('+263 (24) 2000000');
    await dialog.getByLabel('Name').fill(' example LODGES');
    await button(page, 'Create Client').click();
    await expect(dialog).toContainText('A client with this name already exists');
    await dialog.getByLabel('Name').fill(MARKUP);
    await button(page, 'Create Client').click();
    await expectText(page.getByRole('table'));

    await button(page, `Assign service lines to ${MARKUP}`).click();
    await expect(dialog).toContainText('12 unassigned service lines');
    await button(page, `Assign ${serviceLineNumber}`).click();
    await expect(dialog).toContainText('11 unassigned service lines');
    await expect(dialog.getByRole('link', { name: 'Configure router' })).toHaveAttribute(
      'href',
      /router-config/,
    );
    await checkPage(page, 'assign-lines');
    await button(page, 'Done').click();
    await expect(page.getByText('Assigned Service Lines (5)')).toBeVisible();
    await checkPage(page, 'clients');

    await button(page, 'Split view').click();
    await expect(page.getByText('Select a client to view details')).toBeVisible();
    await page.getByRole('searchbox').fill('+263 (24) 2');
    await expect(page.getByText('Showing 1-1 of 1 clients')).toBeVisible();
    await button(page, MARKUP).click();
    await expect(card(page, 0)).toBeVisible();
    await checkPage(page, 'clients-split');

    await page.getByRole('link', { name: 'Open Client' }).click();
    await expectText(page.getByRole('heading', { level: 1 }));
    await button(page, 'Assign User').click();
    await button(page, 'Assign guest@example.com').click();
    await button(page, 'Done').click();
    await expect(button(page, 'Unassign guest@example.com')).toBeVisible();
    await expect(page.getByText('1 on the map', { exact: true })).toBeVisible();
    await expect(async () => {
      await page.locator('canvas').click();
      await expect(dialog).toContainText(MARKUP, { timeout: 3000 });
    }).toPass();
    await expectText(dialog);
    await checkPage(page, 'client');

    await page.getByRole('link', { name: 'Back to Clients' }).click();
    await button(page, `Delete ${MARKUP}`).click();
    await expect(dialog).toContainText('Its 1 service line will become unassigned');
    await expect(dialog).toContainText('1 user will lose access');
    await button(dialog, 'Delete').click();
    await expect(page.getByText('Showing 1-2 of 2 clients')).toBeVisible();

    await page.goto(`/configs/service-line-history?search=${serviceLineNumber}`);
    const events = page.getByRole('list', { name: 'History' }).getByRole('listitem');
    await expect(events).toHaveCount(4);
    await expectText(events.first());
    await checkPage(page, 'history');
    await events.first().getByRole('button').click();
    await button(page, 'Change the assignment to Example Mines').click();
    await page.getByRole('menuitem', { name: 'Correct Dates' }).click();
    await page.getByLabel('From (UTC)').fill('2025-03-01T08:30');
    await button(page, 'Save').click();
    await expect(page.getByRole('cell', { name: '2025-03-01 08:30' })).toBeVisible();
    await button(page, 'Close').click();
    await page.getByLabel('Event type').selectOption('Subscriptions Only');
    await expect(
      page.getByText('No service line history matches your current filters.'),
    ).toBeVisible();
    await button(page, 'Clear Filters').click();
    await expect(events.first()).toContainText('Assignment Corrected');

    await page.goto('/configs/audit-log');
    await button(page, 'client.deleted').click();
    await expectText(dialog);
    await button(page, 'Show All for This Subject').click();
    await expect(page.getByRole('row')).toHaveCount(4);
    await checkPage(page, 'audit-log');

    await page.goto('/clients/gone');
    await expect(page.getByRole('alert')).toContainText('Client not found');
  });
});

describe('the client dashboard', () => {
  it('follows assignments without polling, through a lost connection too', async () => {
    const page = await browser.newPage();
    await withoutMap(page);
    // With no intervals there is no polling, so only a hint can bring a change.
    await page.addInitScript(() => (window.setInterval = () => 0));
    const socket = page.waitForEvent('websocket');
    await signIn(page, portal.origin, 'guest@example.com');
    await socket;
    await expect(card(page, 1)).toBeVisible();
    await expect(page.getByRole('combobox')).toHaveCount(0);
    await expect
      .poll(async () => (await portal.storedItems('SOCKETS')).map((each) => each.userId))
      .toContain(user.userId);

    const assign = (position) =>
      portal.admin(assignLines, {
        clientId: lodges.clientId,
        serviceLineNumbers: [numberAt(position)],
      });
    await assign(13);
    await expect(card(page, 13)).toBeVisible();

    await portal.restart();
    await assign(14);
    await expect(card(page, 14)).toBeVisible();

    await portal.admin(unassignUser, { clientId: lodges.clientId, userId: user.userId });
    await expect(page.getByText('No clients assigned to your account')).toBeVisible();
    await expect(card(page, 1)).toHaveCount(0);
  });

  it('remembers the selected client and the search for 30 minutes', async () => {
    const { userId } = await portal.addUser('both@example.com', 'client', [mines.clientId]);
    await portal.admin(assignUser, { clientId: lodges.clientId, userId });
    const page = await browser.newPage();
    await withoutMap(page);
    await signIn(page, portal.origin, 'both@example.com');
    await expect(card(page, 1)).toBeVisible();
    await page.getByRole('combobox', { name: 'Client' }).selectOption('Example Mines');
    await page.getByRole('searchbox').fill(numberAt(4));
    await expect(page.getByRole('main').getByRole('listitem')).toHaveCount(1);
    await button(page, 'Refresh').click();
    await expect(page.getByText('Data refreshed successfully')).toBeVisible();
    await checkPage(page, 'client-dashboard');
    const download = page.waitForEvent('download');
    await button(page, 'Export CSV').click();
    const csv = readFileSync(await (await download).path(), 'utf8');
    expect(csv.trim().split('\n').slice(1)).toEqual([expect.stringContaining(numberAt(4))]);

    await page.goto('/clients');
    await expect(page.getByRole('searchbox')).toHaveValue(numberAt(4));
    await expect(card(page, 4)).toBeVisible();

    await page.goto('/logo.svg');
    await page.clock.setSystemTime(Date.now() + 31 * MINUTE);
    await page.goto('/');
    await expect(card(page, 1)).toBeVisible();
  });
});
