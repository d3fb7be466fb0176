import { readFileSync } from 'node:fs';
import { beforeAll, describe, it } from 'vitest';
import {
  assignLines,
  assignUser,
  listClients,
  unassignLine,
  unassignUser,
} from '#shared/clients/contracts';
import { MINUTE, SECOND, toIso, DAY } from '#shared/time/durations';
import { checkPage, expect, signIn, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const MARKUP = '<img src=x onerror=alert(1)>';

const portal = usePortal({ lines: 16 });
const browser = useBrowser(portal);
const numberAt = (position) => portal.lines[position].serviceLineNumber;
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const card = (page, position) => page.getByRole('link', { name: numberAt(position) });
const dayAt = (days) => toIso(portal.clock.now() + days * DAY).slice(0, 10);
const withoutMap = (page) => page.route('**/fleet-map-canvas*', (route) => route.abort());

const refuse = (route) => route.fulfill({ status: 429, json: {} });

async function refuseNextWrite(page) {
  let isDone = false;
  await page.route(/api\/v1\/(clients\/|batches)/, (route) => {
    if (isDone || route.request().method() === 'GET') return route.fallback();
    isDone = true;
    return refuse(route);
  });
}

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
    const before = await portal.admin(listClients);
    const assigned = before.items.reduce((sum, client) => sum + client.lineCount, 0);
    const unassigned = portal.lines.length - assigned;
    const showingAll = (count) => `Showing 1-${count} of ${count} clients`;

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
    await page.getByLabel('Contact Email').fill('nobody');
    await page.getByLabel('Contact Phone').fill('call me');
    await button(page, 'Create Client').click();
    await expect(dialog).toContainText('Client name is required');
    await expect(dialog).toContainText('Invalid email format');
    await expect(dialog).toContainText('Invalid phone format');
    await expect(page.getByText('Please fix the form errors')).toBeVisible();
    await page.getByLabel('Contact Email').fill('desk@example.com');
    await page.getByLabel('Contact Phone').fill('+263 (24) 2000000');
    await dialog.getByLabel('Name').fill(' example LODGES');
    await button(page, 'Create Client').click();
    await expect(dialog).toContainText('A client with this name already exists');
    await dialog.getByLabel('Name').fill(MARKUP);
    await button(page, 'Create Client').click();
    await expectText(page.getByRole('table'));
    await expect(page.getByRole('columnheader')).toHaveText([
      'Name',
      'No. of Service Lines',
      'Actions',
    ]);

    await button(page, `Assign service lines to ${MARKUP}`).click();
    await expect(dialog).toContainText(`${unassigned} unassigned service lines`);
    await button(page, `Assign ${serviceLineNumber}`).click();
    await expect(page.getByText('Service line assigned successfully')).toBeVisible();
    await expect(dialog).toContainText(`${unassigned - 1} unassigned service lines`);
    await expect(dialog.getByRole('link', { name: 'Configure router' })).toHaveAttribute(
      'href',
      /router-config/,
    );
    await dialog.getByRole('searchbox').fill(numberAt(9));
    await expect(dialog.getByText('1 unassigned service line', { exact: true })).toBeVisible();
    await checkPage(page, 'assign-lines');
    await button(page, 'Done').click();
    await expect(page.getByText(`Assigned Service Lines (${assigned + 1})`)).toBeVisible();
    await checkPage(page, 'clients');

    const pageSize = page.getByLabel('Rows per page');
    await expect(pageSize).toHaveValue('25');
    await expect(pageSize.getByRole('option')).toHaveText(['10', '25', '50', '100']);
    await pageSize.selectOption('10');
    await page.getByRole('searchbox').fill('nobody');
    await expect(page.getByText('No clients found matching your search.')).toBeVisible();
    await expect(page).toHaveURL('/clients?pageSize=10&search=nobody');
    await page.goto('/clients?page=9');
    await expect(page.getByText(showingAll(before.total + 1))).toBeVisible();
    await expect(pageSize).toHaveValue('10');

    await button(page, 'Split view').click();
    await expect(page.getByText('Select a client to view details')).toBeVisible();
    await page.getByRole('searchbox').fill('+263 (24) 2');
    await expect(page.getByText('Showing 1-1 of 1 clients')).toBeVisible();
    await button(page, MARKUP).click();
    await expect(card(page, 0)).toBeVisible();
    await expect(page.getByRole('region', { name: MARKUP })).toContainText(
      /desk@example\.com.*Online.*KIT/,
    );
    await expect(page.getByRole('separator')).toHaveAttribute('aria-valuenow', '35');
    await expect(button(page, 'Back to full view')).toBeVisible();
    await checkPage(page, 'clients-split');

    await page.getByRole('link', { name: 'Open Client' }).click();
    await expectText(page.getByRole('heading', { level: 1 }));
    await button(page, 'Assign User').click();
    await refuseNextWrite(page);
    await button(page, 'Assign guest@example.com').click();
    await expect(page.getByText('Failed to assign user')).toBeVisible();
    await button(page, 'Assign guest@example.com').click();
    await expect(page.getByText('User assigned successfully')).toBeVisible();
    await button(page, 'Done').click();
    await expect(button(page, 'Unassign guest@example.com')).toBeVisible();
    await expect(page.getByText('1 on the map', { exact: true })).toBeVisible();
    await expect(async () => {
      await page.locator('canvas').click();
      await expect(dialog).toContainText(MARKUP, { timeout: 3000 });
    }).toPass();
    await expectText(dialog);
    await checkPage(page, 'client');
    await button(page, 'Refresh').click();
    await expect(page.getByText('Map data refreshed')).toBeVisible();
    await button(page, 'Edit').click();
    await page.getByLabel('Notes').fill('Pays yearly');
    await button(page, 'Save Changes').click();
    await expect(page.getByText('Client updated successfully')).toBeVisible();
    await expect(page.getByRole('region', { name: 'Contact Information' })).toContainText(
      /desk@example\.com.*\+263 \(24\) 2000000.*Pays yearly/,
    );

    await page.getByRole('link', { name: 'Back to Clients' }).click();
    await button(page, `Delete ${MARKUP}`).click();
    await expect(dialog).toContainText('Are you sure?This action cannot be undone');
    await expect(dialog).toContainText('Its 1 service line will become unassigned');
    await expect(dialog).toContainText('1 user will lose access');
    await refuseNextWrite(page);
    await button(dialog, 'Delete').click();
    await expect(dialog).toContainText('Error deleting client');
    await button(dialog, 'Delete').click();
    await expect(page.getByText('Client deleted successfully')).toBeVisible();
    await expect(page.getByText(showingAll(before.total))).toBeVisible();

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
    await expect(page.getByRole('row')).toHaveCount(5);
    await checkPage(page, 'audit-log');
    const entries = page.getByRole('table', { name: 'Audit log' }).getByRole('button');
    const noEntries = page.getByText('No entries match');
    await page.getByRole('searchbox').fill('client.updated');
    await expect(entries).toHaveText(['client.updated']);
    for (const [control, excluding, including] of [
      [(value) => page.getByLabel('Result').selectOption(value), 'Failed', 'Succeeded'],
      [(value) => page.getByLabel('From (UTC)').fill(value), dayAt(1), dayAt(-2)],
      [(value) => page.getByLabel('To (UTC)').fill(value), dayAt(-2), dayAt(0)],
    ]) {
      await control(excluding);
      await expect(noEntries).toBeVisible();
      await control(including);
      await expect(entries).toHaveText(['client.updated']);
    }

    await page.goto('/clients/gone');
    await expect(page.getByText('Client not found')).toBeVisible();

    await withoutMap(page);
    await portal.admin(assignUser, { clientId: mines.clientId, userId: user.userId });
    await portal.admin(assignLines, {
      clientId: mines.clientId,
      serviceLineNumbers: [numberAt(9)],
    });
    await page.goto(`/clients/${mines.clientId}`);
    const unassignGuest = () => button(page, 'Unassign guest@example.com').click();
    const unassignNinth = () => button(dialog, 'Unassign').click();
    await refuseNextWrite(page);
    await unassignGuest();
    await expect(page.getByText('Failed to unassign user')).toBeVisible();
    await unassignGuest();
    await expect(page.getByText('User unassigned successfully')).toBeVisible();
    await button(page, `Actions for ${numberAt(9)}`).click();
    await page.getByRole('menuitem', { name: 'Unassign' }).click();
    await refuseNextWrite(page);
    await unassignNinth();
    await expect(page.getByText('Failed to unassign service line')).toBeVisible();
    await unassignNinth();
    await expect(page.getByText('Service line unassigned successfully')).toBeVisible();
    await expect(page.getByRole('heading', { name: 'Service Lines (2)' })).toBeVisible();

    await button(page, 'Assign Service Line').click();
    await dialog.getByLabel('Effective date').fill(dayAt(-3));
    await button(page, `Assign ${numberAt(11)}`).click();
    await expect(page.getByText('Service line assigned successfully')).toBeVisible();
    await button(page, 'Done').click();
    await button(page, `Actions for ${numberAt(11)}`).click();
    await page.getByRole('menuitem', { name: 'Assignment Dates' }).click();
    await expect(dialog.getByRole('cell', { name: `${dayAt(-3)} 00:00` })).toBeVisible();
    await button(page, 'Change the assignment to Example Mines').click();
    await page.getByRole('menuitem', { name: 'Void' }).click();
    await expect(dialog).toContainText('The line becomes unassigned.');
    await button(dialog, 'Void Assignment').click();
    await expect(dialog).toContainText('This line has had no client');
    await button(dialog, 'Close').click();
    await expect(page.getByRole('heading', { name: 'Service Lines (2)' })).toBeVisible();

    await button(page, 'Assign Service Line').click();
    await refuseNextWrite(page);
    await button(page, `Assign ${numberAt(10)}`).click();
    await expect(page.getByText('Failed to assign service line:')).toBeVisible();
    await page.route(
      '**/clients/*/lines',
      async (route) => {
        await portal.addClient('Example Rivals', [portal.lines[10]]);
        await route.continue();
      },
      { times: 1 },
    );
    await button(page, `Assign ${numberAt(10)}`).click();
    await expect(page.getByText('it may already be assigned to another client')).toBeVisible();

    await page.route(/api\/v1\/(clients|lines)/, refuse);
    await dialog.getByRole('searchbox').fill('camp');
    await expect(dialog).toContainText('Failed to load service lines. Please try again later.');
    await button(page, 'Done').click();
    await button(page, 'Assign User').click();
    await expect(dialog).toContainText('Failed to fetch users');
    await button(page, 'Done').click();
    await button(page, 'Refresh').click();
    await expect(page.getByText('Failed to refresh map data')).toBeVisible();
    await page.reload();
    await expect(page.getByRole('alert')).toContainText('Failed to load client details');
    await page.getByRole('link', { name: 'Back to Clients' }).click();
    await expect(page.getByText('Error loading clients:')).toBeVisible();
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
    await expect(page.getByRole('button', { name: /Unassign|Actions for SL/ })).toHaveCount(0);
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

  it('follows assignments by polling where WebSockets are blocked', async () => {
    const { clientId } = await portal.addClient('Example Ferries', [portal.lines[12]]);
    const { email } = await portal.addUser('walled@example.com', 'client', [clientId]);
    const page = await browser.openAs(email, '/logo.svg');
    await withoutMap(page);
    let attempts = 0;
    await page.routeWebSocket(/./, (socket) => {
      attempts++;
      return socket.close();
    });
    await page.clock.install();
    await page.goto('/');
    await expect(card(page, 12)).toBeVisible();
    await expect.poll(() => attempts).toBeGreaterThan(0);

    await portal.admin(assignLines, { clientId, serviceLineNumbers: [numberAt(15)] });
    await portal.settle();
    await expect(card(page, 15)).toBeHidden();
    await page.clock.fastForward(30 * SECOND);
    await expect(card(page, 15)).toBeVisible();
    await expect(page.getByRole('alert').filter({ hasNotText: 'Error loading map' })).toHaveCount(
      0,
    );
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
    await expect(
      page.getByRole('group', { name: 'Example Mines' }).getByRole('listitem'),
    ).toHaveCount(1);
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
    await page.route('**/me/clients', refuse);
    await page.goto('/');
    await expect(page.getByRole('alert')).toContainText('No client data available');
    await page.unroute('**/me/clients');
    await button(page, 'Try Again').click();
    await expect(card(page, 1)).toBeVisible();
  });
});
