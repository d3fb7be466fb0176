import { beforeAll, it } from 'vitest';
import {
  getRouterSettings,
  removeRouterConfig,
  saveRouterSettings,
} from '#shared/routers/contracts';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { simulatedRouters } from '../support/routers';

const portal = usePortal({ lines: 26 });
const browser = useBrowser(portal);
const { routerAt, configAt, documentAt } = simulatedRouters(portal);
const CLIENT = 'client@example.com';
const button = (scope, name) => scope.getByRole('button', { name, exact: true });

beforeAll(async () => {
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
  await page.getByLabel('Primary DNS').fill('192.0.2.53');
  await button(page, 'Add DNS Address').click();
  await checkPage(page, 'router-settings');
  await save.click();
  await button(page, 'Done').click();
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
  await expect(page.getByRole('alert')).toContainText('Someone else changed this configuration');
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
  await checkPage(page, 'router-section');

  await page.goto(`/router-config/Router-${routerAt(24)}`);
  await button(page, 'Create New Router Config').click();
  await expect(page.getByRole('dialog')).toContainText('will be replaced');
  await page.getByLabel('Router Nickname').fill('x'.repeat(31));
  await expect(page.getByText('Current length: 31')).toBeVisible();
  await page.getByLabel('Router Nickname').fill('Bush camp');
  await page.getByLabel('WiFi Password').fill('camp secret');
  await checkPage(page, 'router-create');
  await button(page, 'Create Configuration').click();
  await expect(save).toBeVisible();
  expect(configAt(24).nickname).toBe('Bush camp');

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
  for (const position of [14, 15]) await row(position).getByRole('checkbox').check();
  await button(page, 'Assign Config to Selected').click();
  const dialog = page.getByRole('dialog');
  await expect(button(dialog, 'Assign Configuration')).toBeDisabled();
  await button(dialog.getByRole('row', { name: 'Spare for events' }), 'Select').click();
  await expect(button(dialog, 'Refresh Configs')).toBeEnabled();
  await checkPage(page, 'router-assign');
  portal.faults.add({ path: /assign/, times: 1, effect: { refusal: 'Router is busy' } });
  await button(dialog, 'Assign Configuration').click();
  await expect(page.getByText('Starlink refused: Router is busy')).toBeVisible();
  await button(dialog, 'Assign Configuration').click();
  for (const position of [14, 15]) await expect(row(position)).toContainText('Spare for events');

  await act(16, 'Remove Config');
  await button(dialog, 'Remove Config').click();
  await expect(row(16)).toContainText('None');
  await portal.admin(removeRouterConfig, { routerId: routerAt(17) });
  await expect(row(17)).toContainText('None');
  await button(page, 'Show').click();
  await expect(page.getByRole('table', { name: 'Router configurations' })).toBeVisible();
  await checkPage(page, 'routers');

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
  await page.reload();
  await expect(bypass).toBeDisabled();

  await page.goto('/configs/all-router-configs');
  await button(page, 'Fetch Latest Configs').click();
  await expect(page.getByText(/^Retrieved \d+ router configurations\.$/)).toBeVisible();
  await page.goto('/configs/terminals');
  await expect(page.getByText('Total Terminals: 26')).toBeVisible();
  await button(page, 'Service Active').click();
  await expect(page.getByRole('row').nth(1)).toContainText('Inactive');
  await checkPage(page, 'terminals');
  await page.getByRole('searchbox').fill('no such dish');
  await expect(page.getByText('No matching terminals found.')).toBeVisible();
});
