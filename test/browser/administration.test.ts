import { describe, it } from 'vitest';
import { getMe } from '#shared/users/contracts';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { checkPage, expect, useBrowser } from '../support/browser';
import { lastMailTo } from '../support/mail';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 4, connected: false });
const browser = useBrowser(portal);

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

describe('an admin', () => {
  it('invites a user, limits, promotes and disables them', async () => {
    const email = 'newcomer@example.com';
    const page = await browser.openAs(ADMIN, '/user-management');
    await expect(page.getByLabel(`Role of ${ADMIN}`)).toBeDisabled();
    await expect(page.getByRole('columnheader')).toContainText([
      'Email',
      'Current Role',
      'Change Role',
    ]);
    await press(page, 'Invite User');
    await press(page, 'Send Invitation');
    await expect(page.getByText('Invalid email format')).toBeVisible();
    await page.getByRole('dialog').getByLabel('Email').fill(email);
    await press(page, 'Send Invitation');
    await page.getByRole('switch', { name: email }).click();
    await expect(page.getByText('can now only view')).toBeVisible();
    expect(lastMailTo(portal, email).password).toBeDefined();
    expect(await portal.as(email)(getMe)).toMatchObject({ role: 'client', viewOnly: true });
    await checkPage(page, 'users');

    await expect(page.getByRole('row', { name: email })).toContainText('Invitation pending');
    await page.getByLabel(`Role of ${email}`).press('ArrowDown');
    await expect(page.getByRole('dialog')).toContainText('from Client to Tech Admin?');
    await press(page.getByRole('dialog'), 'Cancel');
    await expect(page.getByLabel(`Role of ${email}`)).toHaveValue('client');
    expect((await portal.as(email)(getMe)).role).toBe('client');
    await page.getByLabel(`Role of ${email}`).selectOption('Tech Admin');
    await press(page, 'Make Tech Admin');
    await expect(page.getByText('User role updated successfully')).toBeVisible();
    await page.getByRole('searchbox').fill('tech_admin');
    await expect(page.getByText('Showing 1-1 of 1 users')).toBeVisible();
    for (const [item, confirmation, toast] of [
      ['Reset authenticator', 'Reset', 'Authenticator reset'],
      ['Disable', 'Disable', 'User disabled'],
    ]) {
      await press(page, `Actions for ${email}`);
      await page.getByRole('menuitem', { name: item }).click();
      await press(page.getByRole('dialog'), confirmation);
      await expect(page.getByText(toast)).toBeVisible();
    }
    await expect(page.getByRole('table')).toContainText('Disabled');
    await expect(portal.as(email)(getMe)).rejects.toMatchObject({ code: 'user_disabled' });
  });

  it('connects a second Starlink account, and tests and replaces credentials', async () => {
    const page = await browser.openAs(ADMIN, '/configs/starlink-accounts');
    await expect(page.getByText('No Starlink account is connected yet')).toBeVisible();
    await portal.connect();
    const second = addDemoAccount(portal.store, 'Second Reseller', 3, portal.clock.now());
    const save = async ({ clientId, clientSecret }) => {
      await page.getByLabel('Client ID').fill(clientId);
      await page.getByLabel('API Key').fill(clientSecret);
      await press(page, 'Save Credentials');
    };
    await press(page, 'Connect Account');
    await save(second);
    await expect(page.getByRole('region', { name: 'Second Reseller' })).toContainText(
      /Lines3 \(.*Last Syncedjust now/,
    );

    const card = page.getByRole('region', { name: 'Test Reseller' });
    portal.faults.add({ effect: { status: 401 } });
    await press(card, 'Test Credentials');
    await expect(card).toContainText('These credentials do not work');
    portal.faults.clear();
    await checkPage(page, 'accounts');

    await press(card, 'Replace Credentials');
    await save(second);
    await expect(page.getByRole('dialog')).toContainText(
      `belong to account ${second.accountNumber}`,
    );
    await save(portal.credential);
    await press(card, 'Test Credentials');
    await expect(card).toContainText('Starlink accepts these credentials.');
  });
});
