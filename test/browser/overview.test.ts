import { gzipSync } from 'node:zlib';
import { describe, it, onTestFinished } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { silenceLine } from '../../infra/simulator/conditions';
import { ODD_LINES } from '../../infra/simulator/demo/fleet';
import { accounts, lines } from '../../infra/simulator/records';
import { checkPage, expect, holdNext, signIn, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const filter = (page, name) =>
  page.getByRole('group', { name: 'Status' }).getByRole('button', { name });
const card = (page, line) => page.getByRole('link', { name: line.serviceLineNumber });

describe('the overview of a new portal', () => {
  const portal = usePortal({ lines: 60, connected: false });
  const browser = useBrowser(portal);

  it('goes from an empty portal to the fleet, and shows a silenced line go offline', async () => {
    const page = await browser.openAs(ADMIN);
    const save = page.getByRole('button', { name: 'Save Credentials' });
    await save.click();
    await expect(page.getByText('Client ID is required')).toBeVisible();
    await expect(page.getByText('API Key is required')).toBeVisible();
    await expect(page.getByLabel('API Key')).toHaveAttribute('type', 'password');
    await expect(page.getByLabel('Account Number')).toBeVisible();
    await page.getByLabel('Client ID').fill(portal.credential.clientId);
    await page.getByLabel('API Key').fill('wrong');
    await save.click();
    await expect(page.getByRole('alert')).toContainText(
      /Error checking Starlink credentials.*Starlink rejected the Client ID or API Key/,
    );
    await checkPage(page, 'credentials');

    await page.getByLabel('API Key').fill(portal.credential.clientSecret);
    await page.route('**/api/v1/accounts', (route) => route.fulfill({ status: 429, json: {} }), {
      times: 1,
    });
    await save.click();
    await expect(page.getByRole('alert')).toContainText('Failed to save credentials');
    await save.click();
    await expect(
      page.getByText('Credentials saved successfully. Please sign in again'),
    ).toBeVisible();
    await page.waitForURL('**/auth');
    await signIn(page, portal.origin, ADMIN);
    await expect(filter(page, 'Online')).toHaveText('Online 54');
    await expect(page.getByText('59 on the map')).toBeVisible();

    const [line] = portal.lines;
    await portal.addClient('Example Lodges', [line]);
    silenceLine(portal.store, line.serviceLineNumber, portal.clock.now());
    await portal.passTime(6 * MINUTE);
    const sync = await holdNext(page, '**/fleet/sync');
    await page.getByRole('button', { name: 'Refresh' }).click();
    await expect(page.getByText('Refreshing map...')).toBeVisible();
    const progress = expect(page.getByText('Fetching latest data from Starlink...')).toBeVisible();
    await page.route('**/fleet/health', (route) => progress.then(() => route.continue()));
    await (await sync()).continue();
    await progress;
    await expect(page.getByText('Map and data refreshed successfully')).toBeVisible();
    await filter(page, 'Offline 7').click();
    await expect(page.getByRole('group', { name: 'Example Lodges' })).toContainText('Offline');
    await expect(page.getByText('7 on the map')).toBeVisible();
    await expect(page).toHaveURL(/status=offline/);
    await page.goBack();
    await expect(page.getByText('59 on the map')).toBeVisible();
    await expect(page.getByRole('group').getByRole('heading', { level: 2 }).first()).toHaveText(
      'Unassigned Service Lines',
    );
    await expect(page.getByRole('region', { name: 'Fleet map' })).toHaveCSS('height', '700px');
    await checkPage(page, 'overview');

    const cancelled = card(page, portal.lines[ODD_LINES.cancelled[0]]);
    await filter(page, 'Offline').click();
    await expect(page.getByText('7 on the map')).toBeVisible();
    await expect(cancelled).toContainText('Inactive');
    await page.getByLabel('Hide inactive').click();
    await expect(filter(page, 'All')).toHaveText('All 59');
    await expect(page.getByText('6 on the map')).toBeVisible();
    await expect(cancelled).toBeHidden();

    const { accountNumber } = portal;
    const account = accounts(portal.store).get(accountNumber);
    const banner = page.getByRole('alert').filter({ hasText: 'suspended' });
    accounts(portal.store).put(accountNumber, { ...account, activeSuspensions: ['Billing'] });
    await portal.sync();
    await expect(banner).toHaveText(`Starlink has suspended account ${accountNumber}Billing`);
    accounts(portal.store).put(accountNumber, account);
    await portal.sync();
    await expect(banner).toBeHidden();
  });
});

describe('the staff overview', () => {
  const portal = usePortal({ lines: 60 });
  const browser = useBrowser(portal);

  it('finds a line, keeps the map where it was moved to, and shows a name as text in the popup', async () => {
    const nickname = '<img src=x onerror=alert(1)>';
    const line = lines(portal.store).put(portal.lines[1].serviceLineNumber, {
      ...portal.lines[1],
      nickname,
    });
    await portal.sync();
    const page = await browser.openAs(ADMIN);
    await page.getByPlaceholder('Search...').fill('<IMG');
    await expect(card(page, line)).toHaveAttribute('href', `/telemetry/${line.serviceLineNumber}`);
    await expect(page.getByText('1 on the map', { exact: true })).toBeVisible();
    const canvas = page.locator('canvas');
    const { width, height } = await canvas.boundingBox();
    // One press pans by 100 px, which takes the only marker off the centre.
    await canvas.press('ArrowRight');
    await page.waitForFunction(() =>
      Object.values(localStorage).some((value) => value.includes('"zoom"')),
    );
    await page.reload();
    await expect(async () => {
      await canvas.click({ position: { x: width / 2 - 100, y: height / 2 } });
      await expect(page.getByRole('dialog')).toContainText(nickname, { timeout: 3000 });
    }).toPass();
    await page.getByRole('button', { name: 'Keys' }).click();
    await expect(page.getByRole('dialog', { name: 'Keys' })).toContainText('No service');
  });

  it('lists lines within 350 KB of script, even when the map cannot load', async () => {
    const page = await browser.newPage();
    await page.route('**/{fleet-map-canvas,use-base-map}*', (route) => route.abort());
    const scripts = new Map();
    page.on('response', (response) => {
      if (response.url().endsWith('.js')) scripts.set(response.url(), response.body());
    });
    await signIn(page, portal.origin, ADMIN);
    await expect(page.getByText('Error loading map')).toBeVisible();
    await page.getByRole('button', { name: 'Show more' }).click();
    await expect(page.getByRole('main').getByRole('group').getByRole('listitem')).toHaveCount(60);
    const sizes = (await Promise.all(scripts.values())).map((body) => gzipSync(body).length);
    expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(350_000);
  });

  it('shows the last known fleet, marked stale, while Starlink and the map are down', async () => {
    portal.faults.add({ effect: { status: 503 } });
    onTestFinished(async () => {
      portal.faults.clear();
      await portal.passTime(MINUTE);
      await portal.sync();
    });
    await portal.passTime(10 * MINUTE);
    const page = await browser.newPage({ colorScheme: 'light' });
    await page.route('**/{map/styles,fleet/health}', (route) =>
      route.fulfill({ status: 429, json: {} }),
    );
    await signIn(page, portal.origin, ADMIN);
    await expect(page.getByRole('alert')).toContainText('Error Loading Status');
    await page.route('**/fleet/health', (route) => route.continue());
    await page.getByRole('button', { name: 'Try Again' }).click();
    await expect(page.getByText('Failed to fetch map token')).toBeVisible();

    const style = `${portal.origin}/no-such-style.json`;
    let attempts = 0;
    await page.route('**/map/styles', (route) =>
      route.fulfill({ json: { dark: style, light: style } }),
    );
    await page.route(style, (route) => route.abort().then(() => attempts++));
    await page.getByRole('button', { name: 'Try Again' }).click();

    await page.getByRole('button', { name: 'Refresh' }).click();
    await expect(page.getByText('Failed to sync with Starlink API')).toBeVisible();
    await expect(page.getByText('Stale data')).toBeVisible();
    await expect(filter(page, 'All')).toHaveText('All 60');
    await expect(card(page, portal.lines[1])).toContainText('Unknown');
    await expect(page.getByText('Failed to initialize map')).toBeVisible();
    expect(attempts).toBe(3);
    await checkPage(page, 'overview-stale');

    await page.route('**/fleet/sync', (route) => route.fulfill({ status: 429, json: {} }));
    await page.getByRole('button', { name: 'Close toast' }).click();
    await page.getByRole('button', { name: 'Refresh' }).click();
    await expect(page.getByText('Failed to refresh data')).toBeVisible();

    await page.route('**/api/v1/accounts', (route) => route.fulfill({ status: 429, json: {} }));
    await page.goto('/configs/starlink-accounts');
    await expect(page.getByText('Failed to fetch accounts')).toBeVisible();
  });
});
