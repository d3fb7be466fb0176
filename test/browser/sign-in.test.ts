import { gzipSync } from 'node:zlib';
import { describe, it } from 'vitest';
import { inviteUser } from '#shared/users/contracts';
import { checkPage, expect, signIn, useBrowser } from '../support/browser';
import { authenticatorCode } from '../support/cognito';
import { lastMailTo } from '../support/mail';
import { ADMIN, PASSWORD, usePortal } from '../support/portal';

const portal = usePortal({ connected: false });
const browser = useBrowser(portal);

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const fill = (page, name, value) => page.getByLabel(name, { exact: true }).fill(value);
const expectSignedIn = (page, email) => expect(page.getByRole('banner')).toContainText(email);

const mainLinks = (page) => page.getByRole('navigation', { name: 'Main' }).getByRole('link');
const FIRST_LINKS = ['Dashboard', /^Needs Attention/, 'Fleet'];
const CLIENT_LINKS = [...FIRST_LINKS, 'Service Requests', 'Service Report', 'Activity'];
const STAFF_LINKS = [...FIRST_LINKS, 'Orders', 'Inventory', 'Clients', 'Analytics', 'Configs'];
const ADMIN_LINKS = [...STAFF_LINKS.toSpliced(6, 0, 'Billing'), 'User Management'];

async function openView(linkName) {
  const page = await browser.newPage();
  await page.goto('/auth');
  await page.getByRole('link', { name: linkName }).click();
  await expect(page.getByRole('link', { name: 'Back to sign in' })).toBeVisible();
  return page;
}

async function submitPassword(page, email, password) {
  await fill(page, 'Email', email);
  await fill(page, 'Password', password);
  await press(page, 'Sign in');
}

async function choosePassword(page, password, repeated = password) {
  await fill(page, 'New password', password);
  await fill(page, 'Confirm password', repeated);
}

async function expectMistypeRefused(page) {
  await choosePassword(page, PASSWORD, 'oops');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('Passwords do not match');
}

/** The scripts that a reload of the page fetches before `text` shows. */
async function scriptsUntil(page, text) {
  await expect(page.getByText(text)).toBeVisible();
  const bodies = [];
  page.on('response', (response) => {
    if (response.url().endsWith('.js')) bodies.push(response.body());
  });
  await page.reload();
  await expect(page.getByText(text)).toBeVisible();
  const scripts = await Promise.all(bodies);
  return {
    gzipped: scripts.reduce((total, body) => total + gzipSync(body).length, 0),
    hasForms: scripts.some((body) => body.includes('data-amplify-form')),
  };
}

describe('signing in', () => {
  it('loads the forms within 350 KB of script, and not for someone signed in', async () => {
    const page = await browser.newPage();
    await page.goto('/auth');
    const signedOut = await scriptsUntil(page, 'Forgot your password?');
    expect(signedOut.hasForms).toBe(true);
    expect(signedOut.gzipped).toBeLessThanOrEqual(350_000);
    const home = await browser.openAs(ADMIN);
    const signedIn = await scriptsUntil(home, 'Connect your Starlink account');
    expect(signedIn.hasForms).toBe(false);
  });

  it('offers only the password where sign-up is off and there is no sender', async () => {
    const page = await browser.newPage();
    await page.route('**/api/v1/config', async (route) => {
      const settings = await (await route.fetch()).json();
      await route.fulfill({
        json: { ...settings, signUpEnabled: false, emailSignInEnabled: false },
      });
    });
    for (const view of ['sign_up', 'magic_link', 'verify_otp']) {
      await page.goto(`/auth?view=${view}`);
      await expect(page.getByRole('button', { name: 'Sign in', exact: true })).toBeVisible();
      await expect(page.getByRole('link')).toHaveText(['Forgot your password?']);
    }
  });

  it('signs up, confirms by the link, and arrives in the client portal', async () => {
    const email = 'walk+in@example.com';
    const page = await openView('Sign up');
    await fill(page, 'Email', email);
    await expectMistypeRefused(page);
    await checkPage(page, 'sign-up');
    await choosePassword(page, PASSWORD);
    await press(page, 'Sign up');
    await expect(page.getByRole('heading', { name: 'Check your email' })).toBeVisible();
    await page.goto(lastMailTo(portal, email).link);
    await expect(page.getByText('Confirm only if you signed up')).toBeVisible();
    await press(page, 'Confirm email');
    await press(page, 'Continue to Login');
    await submitPassword(page, email, 'not-the-password');
    await expect(page.getByRole('alert')).toHaveText('Incorrect username or password.');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Starlink Portal');
    await checkPage(page, 'sign-in');
    await submitPassword(page, email, PASSWORD);
    await expect(page.getByRole('banner')).toContainText('Client Portal');
    await expect(mainLinks(page)).toHaveText(CLIENT_LINKS);
    await expect(page.getByText('No clients assigned to your account')).toBeVisible();

    await page.setViewportSize({ width: 375, height: 800 });
    await expect(page.getByRole('navigation', { name: 'Main' })).toBeHidden();
    await press(page, 'Menu');
    await press(page, 'Sign Out');
    await expect(page.getByText('Signed out successfully')).toBeVisible();
    await expect(page).toHaveURL('/auth');
  });

  it('has an invited user choose a password, and returns to the page asked for', async () => {
    const email = 'invited@example.com';
    await portal.admin(inviteUser, { email, role: 'admin' });
    const page = await browser.newPage();
    await page.goto('/user-management?search=invited');
    await submitPassword(page, email, lastMailTo(portal, email).password);
    await expectMistypeRefused(page);
    await checkPage(page, 'first-password');
    await choosePassword(page, PASSWORD);
    await press(page, 'Update password');
    await expect(page).toHaveURL('/user-management?search=invited');
    await expectSignedIn(page, email);
    await expect(mainLinks(page)).toHaveText(ADMIN_LINKS);

    await page.getByRole('link', { name: 'Clients' }).click();
    await expect(page.getByText('No Clients Yet')).toBeVisible();
    await press(page, 'Add Your First Client');
    await fill(page, 'Name', 'First');
    await press(page, 'Create Client');
    await expect(page.getByText('Client created successfully')).toBeVisible();
    await press(page, 'Assign service lines to First');
    await expect(page.getByRole('dialog')).toContainText(
      'Please add your Starlink API credentials',
    );
  });

  it('resets a forgotten password by the link, and keeps a role off pages above it', async () => {
    const { email } = await portal.addUser('forgetful@example.com', 'tech_admin');
    const page = await openView('Forgot your password?');
    await fill(page, 'Email', email);
    await press(page, 'Send reset instructions');
    await expect(page.getByLabel('Code')).toBeVisible();
    await page.goto(lastMailTo(portal, email).link);
    await expect(page.getByLabel('Code')).toBeHidden();
    for (const [password, repeated, problem] of [
      ['brand-new', 'brand-old', 'Passwords do not match'],
      ['short', 'short', 'Password must be at least 6 characters long'],
    ]) {
      await choosePassword(page, password, repeated);
      await press(page, 'Update password');
      await expect(page.getByRole('alert')).toHaveText(`Failed to reset password${problem}`);
    }
    await checkPage(page, 'reset-password');
    await choosePassword(page, 'brand-new');
    await press(page, 'Update password');
    await page.waitForURL('/auth');
    await page.goto('/user-management');
    await submitPassword(page, email, 'brand-new');
    await expectSignedIn(page, email);
    await expect(page).toHaveURL('/');
    await expect(mainLinks(page)).toHaveText(STAFF_LINKS);
    await expect(page.getByText('Missing Starlink API Credentials')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Add Credentials' })).toBeVisible();
    await expect(page.getByLabel('API Key')).toBeHidden();
  });

  it('resets by a typed code, in a browser where someone is signed in', async () => {
    const { email } = await portal.addUser('typist@example.com', 'tech_admin');
    const asking = await openView('Forgot your password?');
    await press(asking, 'Send reset instructions');
    await expect(asking.getByRole('alert')).toHaveText('Please enter your email address');
    await checkPage(asking, 'forgotten-password');
    await fill(asking, 'Email', email);
    await press(asking, 'Send reset instructions');
    await expect(asking.getByLabel('Code')).toBeFocused();
    const { code } = lastMailTo(portal, email);

    const page = await browser.openAs(ADMIN, '/reset-password');
    await fill(page, 'Email', 'Typist@Example.com');
    await fill(page, 'Code', '1');
    await choosePassword(page, 'typed-anew');
    await press(page, 'Update password');
    await expect(page.getByRole('alert')).toHaveText(/^Failed to reset passwordInvalid/);
    await fill(page, 'Code', code);
    await press(page, 'Update password');
    await expect(page.getByText('Password updated.')).toBeVisible();
    await expectSignedIn(page, ADMIN);
    await signIn(asking, portal.origin, email, 'typed-anew');
    await expectSignedIn(asking, email);
  });

  it('leads an unconfirmed sign-up from the password to its code', async () => {
    const email = 'hasty@example.com';
    const page = await openView('Sign up');
    await fill(page, 'Email', 'Hasty@Example.com');
    await choosePassword(page, PASSWORD);
    await press(page, 'Sign up');
    await expect(page.getByText(`we sent to ${email}`)).toBeVisible();
    await page.getByRole('link', { name: 'Back to sign in' }).click();
    const resent = page.waitForResponse((reply) =>
      reply.request().headers()['x-amz-target']?.endsWith('ResendConfirmationCode'),
    );
    await submitPassword(page, email, PASSWORD);
    await resent;
    await fill(page, 'Code', lastMailTo(portal, email).code);
    await press(page, 'Confirm email');
    await expect(page.getByRole('heading', { name: 'Email Confirmed' })).toBeVisible();
  });

  it('takes a magic link once, and only on a click', async () => {
    const { email } = await portal.addUser('linked@example.com', 'tech_admin');
    const page = await openView('Send me a magic link');
    await press(page, 'Send magic link');
    await expect(page.getByRole('alert')).toHaveText('Please enter your email address');
    await fill(page, 'Email', email);
    await press(page, 'Send magic link');
    await expect(page.getByText('a link is on its way')).toBeVisible();
    const { link } = lastMailTo(portal, email);
    const scanner = await browser.newPage();
    await scanner.goto(link);
    await expect(scanner.getByText('Finish signing in')).toBeVisible();
    await page.goto(link);
    await press(page, 'Continue');
    await expectSignedIn(page, email);
    await press(scanner, 'Continue');
    await expect(scanner.getByRole('alert')).toContainText('already used');
  });

  it('takes an e-mailed code, then keeps the theme and session until the stored format changes', async () => {
    const { email } = await portal.addUser('coded@example.com', 'tech_admin');
    const page = await openView('Send me a code');
    await fill(page, 'Email', email);
    await press(page, 'Send code');
    await fill(page, 'Code', '1');
    await press(page, 'Verify');
    await expect(page.getByRole('alert')).toHaveText('This code is wrong or has expired.');
    await fill(page, 'Code', lastMailTo(portal, email).code);
    await press(page, 'Verify');
    await expectSignedIn(page, email);

    const root = page.locator('html');
    await expect(root).toHaveAttribute('data-theme', 'dark');
    await page.emulateMedia({ colorScheme: 'light' });
    await expect(root).toHaveAttribute('data-theme', 'light');
    await press(page, 'Switch to the dark theme');
    await page.route('**/api/v1/config', async (route) => {
      const settings = await (await route.fetch()).json();
      await route.fulfill({ json: { ...settings, logoUrl: '/no-such-logo.png' } });
    });
    const logo = page.waitForRequest('**/no-such-logo.png');
    await page.goto('/auth');
    await logo;
    await expect(page).toHaveURL('/');
    await expect(root).toHaveAttribute('data-theme', 'dark');
    await expect(page.getByRole('banner').locator('img')).toHaveAttribute('src', '/logo.svg');

    await page.evaluate(() => localStorage.setItem('auth-version', '0.9.0'));
    await page.reload();
    await expect(page).toHaveURL('/auth');
  });

  it('enrols an authenticator and changes the password, then asks for both', async () => {
    const { email } = await portal.addUser('careful@example.com', 'tech_admin');
    const page = await browser.newPage();
    await signIn(page, portal.origin, email);
    await page.getByRole('link', { name: 'Security' }).click();
    await press(page, 'Set up authenticator');
    const secret = await page.getByRole('code').textContent();
    await checkPage(page, 'authenticator');
    await fill(page, 'Authenticator code', authenticatorCode(portal, secret));
    await press(page, 'Verify');
    await expect(page.getByRole('button', { name: 'Remove authenticator' })).toBeVisible();
    await fill(page, 'Current password', 'not-the-password');
    await choosePassword(page, 'changed-again');
    await press(page, 'Update password');
    await expect(page.getByRole('alert')).toHaveText('Incorrect username or password.');
    await checkPage(page, 'change-password');
    await fill(page, 'Current password', PASSWORD);
    await press(page, 'Update password');
    await expect(page.getByText('Password updated')).toBeVisible();
    await expect(page.getByLabel('Current password')).toHaveValue('');

    await page.getByRole('button', { name: 'Sign Out' }).press('Enter');
    await submitPassword(page, email, 'changed-again');
    await fill(page, 'Authenticator code', '12345');
    await press(page, 'Verify');
    await expect(page.getByRole('alert')).toContainText('Invalid');
    await checkPage(page, 'authenticator-challenge');
    await fill(page, 'Authenticator code', authenticatorCode(portal, secret).replace(/.../, '$& '));
    await press(page, 'Verify');
    await expectSignedIn(page, email);
    await expect(page).toHaveURL('/');
  });
});
