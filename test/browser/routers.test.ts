import { beforeAll, it, onTestFinished } from 'vitest';
import { unassignLine } from '#shared/clients/contracts';
import { renameLine } from '#shared/line-actions/contracts';
import {
  assignRouterConfig,
  getRouterSettings,
  removeRouterConfig,
  saveRouterSettings,
} from '#shared/routers/contracts';
import { MINUTE, SECOND } from '#shared/time/durations';
import { routerConfigs } from '../../infra/simulator/router-endpoints';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { simulatedRouters } from '../support/routers';

const portal = usePortal({ lines: 26 });
const browser = useBrowser(portal);
const { routerAt, routersAt, configAt, documentAt } = simulatedRouters(portal);
const CLIENT = 'client@example.com';
const button = (scope, name) => scope.getByRole('button', { name, exact: true });

const headers = (page, name) =>
  page.getByRole('table', { name, exact: true }).getByRole('columnheader');
const LONG_NAME = 'Victoria Falls Ranger Post Number Seven';

beforeAll(async () => {
  await portal.admin(renameLine, {
    serviceLineNumber: portal.lines[24].serviceLineNumber,
    nickname: LONG_NAME,
  });
  const { clientId } = await portal.addClient('Example Lodges', [
    portal.lines[12],
    portal.lines[24],
  ]);
  await portal.addClient('Example Clinics', [portal.lines[13]]);
  await portal.addUser(CLIENT, 'client', [clientId]);
});

it('lets a client user take over shared WiFi, survive a clash, and set up a bare router', async () => {
  const shared = configAt(13);
  const page = await browser.openAs(CLIENT, `/telemetry/${portal.lines[12].serviceLineNumber}`);
  await page.getByRole('tab', { name: /^Router - / }).click();
  const network = page.getByRole('region', { name: 'Network Configuration' });
  await expect(network).toContainText('Field WiFi');
  await expect(network).toContainText('Managed by your provider');
  await page.getByRole('link', { name: 'Configure' }).click();

  await button(page, 'Use Another Config').click();
  await expect(page.getByText('No configurations available. Please create')).toBeVisible();
  await expect(page.getByRole('dialog')).toHaveCSS('width', '700px');
  await button(page, 'Cancel').click();

  const save = button(page, 'Save Configuration');
  const split = page.getByRole('switch', { name: 'Split' });
  await page.getByLabel('WiFi SSID').fill('📡'.repeat(9));
  await save.click();
  await expect(page.getByText('SSID must be at most 32 characters')).toBeVisible();
  await expect(page.getByText('Password must be at least 8 characters')).toBeVisible();
  await page.getByLabel('WiFi SSID').fill('a'.repeat(28));
  await split.click();
  await expect(page.getByLabel('5GHz SSID')).toHaveAccessibleDescription(
    'SSID must be at most 32 characters',
  );
  await split.click();
  await page.getByLabel('WiFi SSID').fill('Café’s WiFi');
  await page.getByLabel('New Password').fill('our own secret');
  await page.getByLabel('Content Filtering').selectOption('custom');
  await expect(page.getByText('Primary DNS address is required')).toBeVisible();
  await page.getByLabel('Primary DNS').fill('192.0.2');
  await expect(page.getByText('Please enter a valid IPv4 or IPv6 address')).toBeVisible();
  await page.getByLabel('Primary DNS').fill('192.0.2.53');
  for (let added = 0; added < 3; added++) await button(page, 'Add DNS Address').click();
  await expect(button(page, 'Add DNS Address')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Remove address' })).toHaveCount(3);
  await button(page, 'Remove address 4').click();
  await page.getByLabel('Landing Page URL').fill('welcome');
  await expect(page.getByText('Please enter a full web address')).toBeVisible();
  await page.getByLabel('Landing Page URL').clear();
  await checkPage(page, 'router-settings');
  await save.click();
  await expect(page.getByRole('dialog')).toContainText('typically takes 1-2 minutes');
  await button(page, 'Done').click();
  expect(documentAt(12).nameservers).toEqual(['192.0.2.53']);
  expect(documentAt(12).networks[0].basicServiceSets[1]).toMatchObject({ ssid: 'Café’s WiFi' });
  expect(configAt(13)).toEqual(shared);

  await page.getByLabel('WiFi SSID').fill('Typed second');
  const routerId = routerAt(12);
  const { version, settings } = (await portal.admin(getRouterSettings, { routerId })).config;
  await portal.admin(saveRouterSettings, {
    routerId,
    version,
    settings: { ...settings, hiddenSsid: true },
  });
  await save.click();
  await expect(page.getByRole('alert')).toContainText(
    'Failed to update router configurationSomeone else changed this configuration',
  );
  await expect(page.getByLabel('WiFi SSID')).toHaveValue('Typed second');
  await button(page, 'Load latest and keep my edits').click();
  await expect(page.getByRole('switch', { name: 'Hidden SSID' })).toBeChecked();
  await save.click();
  await button(page, 'Done').click();
  expect(documentAt(12).networks[0].basicServiceSets[0]).toMatchObject({
    ssid: 'Typed second',
    hidden: true,
  });

  await button(page, 'Back').click();
  await page.getByRole('tab', { name: /^Router - / }).click();
  await button(network, 'Show password').click();
  await expect(network).toContainText('our own secret');
  await button(network, 'Hide password').click();
  await expect(network).toContainText(/Password•+Content FilteringCustom DNS servers/);
  await checkPage(page, 'router-section');

  await page.goto(`/router-config/Router-${routerAt(24)}`);
  // Until the router has loaded, Back does not know its line.
  await expect(button(page, 'Assign Router Config')).toBeVisible();
  await button(page, 'Back').click();
  await expect(network).toContainText('No network configuration available');
  await page.getByRole('link', { name: 'Configure' }).click();
  await button(page, 'Assign Router Config').click();
  const assigning = page.getByRole('dialog', { name: 'Assign Router Configuration' });
  await expect(assigning).toContainText('Router nicknames are limited to 30 characters');
  await button(assigning, 'Create New Router Config').click();
  const creating = page.getByRole('dialog', { name: 'Create Router Configuration' });
  const nickname = creating.getByLabel('Router Nickname');
  await expect(creating).toContainText('will be replaced');
  await expect(creating).toHaveCSS('width', '425px');
  await expect(nickname).toHaveValue('Victoria Falls Ranger Post');
  await expect(creating.getByText('26/30')).toHaveClass(/text-warn/);
  await expect(creating.getByLabel('WiFi SSID')).toHaveValue('STARLINK');
  await nickname.fill('x'.repeat(31));
  await expect(page.getByText('Current length: 31')).toBeVisible();
  await expect(creating.getByText('31/30')).toHaveClass(/text-bad/);
  await creating.getByLabel('WiFi SSID').clear();
  await creating.getByLabel('WiFi Password').fill('x'.repeat(64));
  await button(page, 'Create Configuration').click();
  await expect(creating.getByRole('alert')).toHaveText([
    'Nickname must be at most 30 characters',
    'SSID is required',
    'Password must be at most 63 characters',
  ]);
  await nickname.clear();
  await expect(creating).toContainText('Nickname is required');
  await button(creating, 'Use this').click();
  await creating.getByLabel('WiFi SSID').fill('Bush camp');
  await page.getByLabel('WiFi Password').fill('camp secret');
  await checkPage(page, 'router-create');
  portal.faults.add({ method: 'POST', path: /configs$/, times: 1, effect: { refusal: 'Not now' } });
  await button(page, 'Create Configuration').click();
  await expect(page.getByText(/^Error creating router config: .*Not now/)).toBeVisible();
  await page.getByLabel('Close toast').click();
  await expect(page.getByText('Failed to create router configuration')).toBeHidden();
  await button(page, 'Create Configuration').click();
  await expect(
    page.getByText('Router configuration created successfully. Config ID:'),
  ).toBeVisible();
  await expect(save).toBeVisible();
  expect(configAt(24).nickname).toBe('Victoria Falls Ranger Post');

  await page.goto(`/router-config/${routerAt(13)}`);
  await expect(page.getByText('Router Not Found')).toBeVisible();
});

it('lets staff assign to many routers, edit one of them, and browse the lists', async () => {
  const page = await browser.openAs(ADMIN, '/configs/routers');
  const row = (position) => page.getByRole('row').filter({ hasText: routerAt(position) });
  const act = async (position, name) => {
    await row(position).getByRole('button', { name: 'Actions' }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  await expect(page.getByText(/^Total Routers: \d+$/)).toBeVisible();
  await expect(headers(page, 'Routers')).toHaveText([
    '',
    'Service Line Nickname',
    'Router ID',
    'Router Nickname',
    'Config ID',
    'Status',
    'Actions',
  ]);
  for (const position of [14, 15]) await row(position).getByRole('checkbox').check();
  await button(page, 'Assign Config to Selected').click();
  const dialog = page.getByRole('dialog');
  await expect(button(dialog, 'Assign Configuration')).toBeDisabled();
  await expect(dialog.getByRole('columnheader')).toHaveText([
    'Router Nickname',
    'Config ID',
    'Action',
  ]);
  await expect(dialog).toContainText('Unnamed Config');
  await expect(button(dialog, 'Refresh Configs')).toBeEnabled();
  await page.route(/api\/v1\/router-configs/, (route) => route.fulfill({ status: 429, json: {} }));
  await button(dialog, 'Refresh Configs').click();
  await expect(
    page.getByText('Failed to sync router configurations in the background.'),
  ).toBeVisible();
  await dialog.getByRole('searchbox').fill('refused');
  await expect(dialog).toContainText('Error Loading Configurations');
  await page.unrouteAll();
  await dialog.getByRole('searchbox').fill('no such config');
  await expect(dialog).toContainText('No matching configurations found.');
  await dialog.getByRole('searchbox').fill('SPARE');
  await expect(dialog.getByRole('row').nth(1)).toContainText(/Spare for events.*Truncated/);
  await button(dialog, 'Select').click();
  await button(dialog, 'Selected').click();
  await expect(button(dialog, 'Assign Configuration')).toBeDisabled();
  await button(dialog, 'Select').click();
  await checkPage(page, 'router-assign');
  portal.faults.add({ path: /assign/, times: 1, effect: { refusal: 'Router is busy' } });
  await button(dialog, 'Assign Configuration').click();
  await expect(page.getByText('Failed to assign router configuration')).toBeVisible();
  await expect(page.getByText('Starlink refused: Router is busy')).toBeVisible();
  await button(dialog, 'Assign Configuration').click();
  await expect(page.getByText('Router configuration assigned successfully.')).toBeVisible();
  for (const position of [14, 15]) await expect(row(position)).toContainText('Spare for events');

  await act(16, 'Remove Config');
  await button(dialog, 'Remove Config').click();
  await expect(row(16)).toContainText('None');
  await row(16).getByRole('button', { name: 'Actions' }).click();
  await expect(page.getByRole('menuitem', { disabled: true })).toHaveText([
    'Edit Router Config',
    'Remove Config',
  ]);
  await page.keyboard.press('Escape');
  await portal.admin(removeRouterConfig, { routerId: routerAt(17) });
  await expect(row(17)).toContainText('None');
  await button(page, 'Show').click();
  await expect(headers(page, 'Router configurations')).toHaveText([
    'Config ID',
    'Nickname',
    'Account Number',
    'Last Synced',
    'Networks',
    'Owner',
    'Routers',
  ]);
  await checkPage(page, 'routers');
  await page.getByRole('searchbox').fill('no such router');
  await expect(page.getByText('No matching routers found.')).toBeVisible();
  await page.getByRole('searchbox').clear();

  await act(14, 'Edit Router Config');
  await expect(page.getByText('This configuration is on 2 routers.')).toBeVisible();
  const bypass = page.getByRole('switch', { name: 'Bypass Mode' });
  await bypass.click();
  await button(page, 'Save Configuration').click();
  await expect(dialog).toContainText('can take a site visit');
  await dialog.getByLabel('Only this router').check();
  await button(dialog, 'Save Changes').click();
  await expect(dialog).toContainText('The setting is locked during this time.');
  expect([documentAt(14).bypassMode, documentAt(15).bypassMode]).toEqual([true, undefined]);
  await page.clock.install();
  await page.reload();
  await expect(bypass).toBeDisabled();
  await expect(bypass).toHaveAccessibleDescription(/being configured.* \d:\d\d left/);
  await page.clock.fastForward(3 * MINUTE);
  await expect(page.getByText('Bypass mode setting is now available for changes')).toBeVisible();
  await expect(bypass).toBeEnabled();

  let loads = 0;
  await page.route('**/routers/*/config', (route) => route.abort().then(() => loads++));
  await page.goto(`/router-config/${routerAt(1)}`);
  await expect(page.getByText('Loading Configuration...')).toBeVisible();
  await expect(async () => {
    await page.clock.fastForward(3 * SECOND);
    await expect(page.getByText('Configuration Error')).toBeVisible({ timeout: 100 });
  }).toPass({ intervals: [0] });
  expect(loads).toBe(4);
  await page.unrouteAll();
  await button(page, 'Retry').click();
  const mesh = page.getByRole('group', { name: 'Router Selection' }).getByRole('button');
  await expect(mesh).toHaveCount(routersAt(1).length);
  const { routerId } = routersAt(1)[1];
  await page.getByLabel('5GHz SSID').fill('Typed');
  await page.getByRole('link', { name: 'Clients', exact: true }).click();
  await button(page.getByRole('dialog', { name: 'Discard your changes?' }), 'Cancel').click();
  await mesh.filter({ hasText: routerId.slice(-8) }).click();
  await button(page.getByRole('dialog', { name: 'Discard your changes?' }), 'Cancel').click();
  await expect(page.getByLabel('5GHz SSID')).toHaveValue('Typed');
  await mesh.filter({ hasText: routerId.slice(-8) }).click();
  await button(page, 'Discard Changes').click();
  await expect(page).toHaveURL(`/router-config/${routerId}`);
  await expect(page.getByLabel('5GHz SSID')).toHaveValue('Main Site_5GHz');
  await button(page, 'Back').click();
  await expect(page).toHaveURL(`/telemetry/${portal.lines[1].serviceLineNumber}`);

  await page.getByRole('tab', { name: routerId.slice(-8) }).click();
  await page.getByRole('link', { name: 'Configure' }).click();
  await page.getByLabel('5GHz SSID').fill('Typed');
  await page.evaluate(() => history.back());
  await button(page.getByRole('dialog', { name: 'Discard your changes?' }), 'Cancel').click();
  await expect(page).toHaveURL(`/router-config/${routerId}`);
  await expect(page.getByLabel('5GHz SSID')).toHaveValue('Typed');
  await page.evaluate(() => history.back());
  await button(page, 'Discard Changes').click();
  await expect(page).toHaveURL(new RegExp(`/telemetry/${portal.lines[1].serviceLineNumber}`));

  await page.goto('/configs/all-router-configs');
  await button(page, 'Fetch Latest Configs').click();
  await expect(page.getByText(/^Retrieved \d+ router configurations\.$/)).toBeVisible();
  await expect(page.getByText(/^Last updated: \w{3} \d/)).toBeVisible();
  await page.getByRole('searchbox').fill(
    routerConfigs(portal.store)
      .all()
      .find(({ nickname }) => !nickname).configId,
  );
  await expect(page.getByRole('row', { name: 'Unnamed' })).toContainText('No networks');

  await page.goto('/configs/terminals');
  await expect(headers(page, 'Terminals')).toHaveText([
    'Service Line Nickname',
    'Terminal ID',
    'Kit Number',
    'Service Active',
    'Terminal Status',
  ]);
  await expect(page.getByText('Total Terminals: 26')).toBeVisible();
  await button(page, 'Service Active').click();
  await expect(page.getByRole('row').nth(1)).toContainText('Inactive');
  await checkPage(page, 'terminals');
  await page.getByRole('searchbox').fill('no such dish');
  await expect(page.getByText('No matching terminals found.')).toBeVisible();
});

it("removes the last client's networks, saves a whole mesh, and warns of another's config", async () => {
  const [handedOver, mesh] = portal.lines;
  const { clientId } = await portal.addClient('Example Farms', [handedOver]);
  await portal.admin(unassignLine, { serviceLineNumber: handedOver.serviceLineNumber, clientId });
  await portal.addClient('Example Mines', [handedOver]);
  await portal.addClient('Example Schools', [mesh]);
  const { configId } = configAt(1);
  const routerIds = routersAt(1).map((router) => router.routerId);
  onTestFinished(async () => {
    await portal.admin(assignRouterConfig, { configId, routerIds });
  });

  const page = await browser.openAs(ADMIN, `/router-config/${routerAt(0)}`);
  await expect(page.getByLabel('Remove Head Office Guests')).toBeChecked();
  await page.getByLabel('New Password').fill('mine secret');
  await checkPage(page, 'router-other-networks');
  await button(page, 'Save Configuration').click();
  await expect(page.getByRole('dialog')).toContainText('will be removedHead Office Guests');
  await button(page, 'Save Changes').click();
  await button(page, 'Done').click();
  expect(documentAt(0).networks).toHaveLength(1);

  await page.goto(`/router-config/${routerAt(1)}`);
  await button(page, 'Save Configuration').click();
  await expect(page.getByLabel(`All ${routersAt(1).length} routers at this site`)).toBeChecked();
  await checkPage(page, 'router-mesh');
  await button(page, 'Cancel').click();

  await button(page, 'Use Another Config').click();
  await button(page.getByRole('row', { name: 'Head office' }), 'Select').click();
  await button(page, 'Assign Configuration').click();
  await expect(page.getByText('has been used by Example Mines')).toBeVisible();
  expect(configAt(1)).not.toEqual(configAt(0));
  await button(page, 'Assign Anyway').click();
  await expect(page.getByText('Router configuration assigned successfully.')).toBeVisible();
  for (const router of routersAt(1)) expect(router.configId).toBe(configAt(0).configId);
});
