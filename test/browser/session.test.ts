import { describe, it } from 'vitest';
import { DAY, MINUTE, SECOND } from '#shared/time/durations';
import { resetAuthenticator, updateUser } from '#shared/users/contracts';
import { checkPage, expect, holdNext, signIn, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ connected: false });
const browser = useBrowser(portal);

const button = (page, name) => page.getByRole('button', { name, exact: true });
const storedToken = (page) =>
  page.evaluate(
    () => Object.entries(localStorage).find(([key]) => key.endsWith('accessToken'))?.[1],
  );

async function openBrokenPage(page) {
  // React logs the error that the boundary catches.
  await page.evaluate(() => void (console.error = () => {}));
  await page.route('**/users-page*', (route) => route.abort());
  await page.getByRole('link', { name: 'User Management' }).click();
}

describe('a session', () => {
  it("lasts in three tabs across a token's expiry, and ends in all with one sign-out", async () => {
    const first = await browser.openAs(ADMIN, '/user-management');
    const context = first.context();
    const tabs = [first, await context.newPage(), await context.newPage()];
    await Promise.all(tabs.slice(1).map((tab) => tab.goto('/user-management')));
    const searchInAll = (search) =>
      Promise.all(
        tabs.map(async (tab) => {
          const answered = tab.waitForResponse(
            (reply) => reply.url().includes(`/api/v1/users?search=${search}`) && reply.ok(),
          );
          await tab.getByRole('searchbox').fill(search);
          await answered;
          await expect(tab.getByRole('table')).toContainText(ADMIN);
        }),
      );
    await searchInAll('admin');
    const tokens = [await storedToken(first)];

    // First only the server knows that the token has expired, then the browser knows too.
    portal.clock.advance(16 * MINUTE);
    await searchInAll('example');
    tokens.push(await storedToken(first));
    portal.clock.advance(16 * MINUTE);
    await context.clock.setSystemTime(portal.clock.now());
    await searchInAll('com');
    tokens.push(await storedToken(first));
    expect(new Set(tokens).size).toBe(3);

    const revocation = await holdNext(first, '**/cognito');
    await button(first, 'Sign Out').click();
    await expect(button(first, 'Signing Out...')).toBeDisabled();
    await (await revocation()).continue();
    await expect(first.getByText('Successfully signed out')).toBeVisible();
    for (const tab of tabs) await expect(tab).toHaveURL('/auth');
    expect(await storedToken(first)).toBeUndefined();
    const headers = { authorization: `Bearer ${tokens.at(-1)}` };
    expect((await fetch(`${portal.origin}/api/v1/me`, { headers })).status).toBe(401);
  });

  it('is signed out on an open page when its authenticator is reset', async () => {
    const { email, userId } = await portal.addUser('lost-phone@example.com', 'admin');
    const page = await browser.openAs(email, '/user-management');
    await expect(page.getByRole('table')).toBeVisible();
    await portal.admin(resetAuthenticator, { userId });
    await expect(page).toHaveURL('/auth');
  });

  it('reloads by itself when a deployment has removed the page that it opens', async () => {
    const page = await browser.openAs(ADMIN, '/security');
    await expect(page.getByRole('link', { name: 'User Management' })).toBeVisible();
    await page.evaluate(() => {
      console.error = () => {};
      document.querySelector('script[type="module"]').setAttribute('src', '/assets/earlier.js');
    });
    await page.route('**/users-page*', (route) => route.abort(), { times: 1 });
    await page.getByRole('link', { name: 'User Management' }).click();
    await expect(page.getByRole('table')).toContainText(ADMIN);
  });

  it('follows a demotion and a disabled account on an open page', async () => {
    const { email, userId } = await portal.addUser('second@example.com', 'admin');
    const page = await browser.openAs(email, '/user-management');
    await expect(page.getByRole('table')).toBeVisible();
    await portal.admin(updateUser, { userId, role: 'tech_admin' });
    await expect(page).toHaveURL('/');
    await expect(page.getByRole('link', { name: 'User Management' })).toBeHidden();
    await portal.admin(updateUser, { userId, enabled: false });
    await expect(page.getByRole('alert')).toContainText('This account is disabled');
    await checkPage(page, 'auth-error');
    await button(page, 'Return to Login').click();
    await expect(page).toHaveURL('/auth');
  });

  it('offers to clear a token that the API refuses, or half a session', async () => {
    const page = await browser.openAs(ADMIN, '/security');
    await page.route('**/api/v1/me', (route) => route.fulfill({ status: 401, json: {} }));
    await page.reload();
    await expect(button(page, 'Clear Cache & Login')).toBeVisible();
    await page.unrouteAll();

    await page.evaluate(() => {
      localStorage.removeItem(
        Object.keys(localStorage).find((key) => key.endsWith('refreshToken')),
      );
    });
    await page.clock.setSystemTime(Date.now() + 20 * MINUTE);
    await page.reload();
    await expect(page.getByRole('heading', { name: 'Authentication Cache Error' })).toBeVisible();
    await button(page, 'Clear Cache & Reload').click();
    await expect(page).toHaveURL('/auth');
    expect(await storedToken(page)).toBeUndefined();
  });

  it('leaves a broken page for sign-in when asked to, or when the session is gone', async () => {
    const page = await browser.openAs(ADMIN);
    await openBrokenPage(page);
    const reloaded = page.waitForEvent('load');
    await button(page, 'Return to Login').click();
    await reloaded;
    await expect(page).toHaveURL('/auth');
    expect(await storedToken(page)).toBeUndefined();

    await signIn(page, portal.origin, ADMIN);
    await expect(page.getByLabel('API Key')).toBeVisible();
    // A tab gets no storage event for a change of its own.
    await page.evaluate(() => localStorage.clear());
    await openBrokenPage(page);
    await expect(page).toHaveURL('/auth');
  });

  it('survives a broken page, a slow link and a time-out, but not its own end', async () => {
    const page = await browser.openAs(ADMIN);
    await expect(page.getByLabel('API Key')).toBeVisible();
    const recheck = page.waitForResponse('**/api/v1/me');
    await openBrokenPage(page);
    await recheck;
    await expect(page.getByRole('heading', { name: 'An unexpected error occurred' })).toBeVisible();
    await page.unrouteAll();

    await page.clock.install();

    const profile = await holdNext(page, '**/api/v1/me');
    await button(page, 'Reload Page').click();
    await profile();
    await expect(page.getByText('Loading your dashboard...')).toBeVisible();
    await page.clock.fastForward(16 * SECOND);
    await expect(page.getByText('This is taking longer than expected...')).toBeVisible();
    await (await profile()).abort();
    await expect(page.getByText('Failed to fetch user profile')).toBeVisible();

    const renewal = await holdNext(page, '**/cognito');
    await page.clock.setSystemTime(Date.now() + 20 * MINUTE);
    await button(page, 'Refresh Authentication').click();
    await renewal();
    await expect(button(page, 'Refreshing authentication...')).toBeVisible();
    await page.clock.fastForward(11 * SECOND);
    await expect(page.getByText('Authentication timeout. Please refresh the page.')).toBeVisible();
    await button(page, 'Reload Page').click();
    await expect(page.getByRole('table')).toContainText(ADMIN);

    portal.clock.advance(31 * DAY);
    await page.clock.fastForward(20 * MINUTE);
    await expect(page).toHaveURL('/auth');
    await expect(page.getByText('Authentication data needs to be refreshed')).toBeVisible();
  });
});
