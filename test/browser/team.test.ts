import { beforeAll, expect as expectValue, it } from 'vitest';
import { getTeam } from '#shared/team/contracts';
import { paths } from '../../web/src/lib/paths';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 3 });
const browser = useBrowser(portal);
const MANAGER = 'manager@example.com';
let clientId;

beforeAll(async () => {
  ({ clientId } = await portal.addClient('Example Clinics', portal.lines.slice(0, 2)));
  await portal.addUser(MANAGER, 'client', [clientId], 'manager');
});

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const rowOf = (page, text) => page.getByRole('row').filter({ hasText: text });

async function invite(page, email, level) {
  await press(page, 'Invite');
  await page.getByLabel('Email').fill(email);
  await page.getByRole('radio', { name: level }).check();
  await checkPage(page, 'team-invite');
  await press(page, 'Send Invitation');
  await expect(page.getByRole('dialog')).toBeHidden();
}

it('lets a manager bring in a colleague, choose their notices and level, and remove them', async () => {
  const email = 'nurse@example.com';
  const page = await browser.openAs(MANAGER);
  await page.getByRole('link', { name: 'Team', exact: true }).click();
  await invite(page, email, /^Viewer/);
  await expect(rowOf(page, email)).toContainText('Invited');
  await checkPage(page, 'team-people');

  portal.setPassword(email);
  const guest = await browser.openAs(email);
  await expect(guest.getByText('Join Example Clinics?')).toBeVisible();
  await checkPage(guest, 'team-guest');
  await press(guest, 'Accept');
  await expect(guest.getByText('Join Example Clinics?')).toBeHidden();
  await expect(guest.getByText(portal.lines[0].nickname).first()).toBeVisible();
  await expect(guest.getByRole('link', { name: 'Team', exact: true })).toHaveCount(0);
  await guest.close();

  await expect(rowOf(page, email)).toContainText('Member');
  await press(page, `Actions for ${email}`);
  await page.getByRole('menuitem', { name: 'Change Level' }).click();
  await page.getByRole('radio', { name: /^Operator/ }).check();
  await press(page, 'Save');
  await expect(rowOf(page, email)).toContainText('Operator');

  await page.goto(`${paths.team}?client=${clientId}&tab=notices`);
  await press(page, `Choose notices for ${email}`);
  await page.getByRole('checkbox', { name: 'Offline' }).check();
  await press(page, 'Save');
  await expect(rowOf(page, email)).toContainText('Offline for 10 min');
  await checkPage(page, 'team-notices');

  await page.getByRole('tab', { name: 'People' }).click();
  await press(page, `Actions for ${email}`);
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await press(page.getByRole('dialog'), 'Remove');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(rowOf(page, email)).toHaveCount(0);

  await page.getByRole('tab', { name: 'Activity' }).click();
  await expect(rowOf(page, `Removed ${email}`)).toContainText(MANAGER);
  await checkPage(page, 'team-activity');
});

it('lets a manager rename and tag a site', async () => {
  const page = await browser.openAs(MANAGER, paths.line(portal.lines[1].serviceLineNumber));
  await press(page, 'Edit site details');
  await expect(page.getByLabel('External ID')).toHaveCount(0);
  await page.getByLabel('Tags').fill('Clinic, North');
  await press(page, 'Save');
  await expect(page.getByText('Clinic, North')).toBeVisible();
  await press(page, 'Rename');
  await page.getByLabel('Site Name').fill('North Clinic');
  await press(page.getByRole('dialog'), 'Rename');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('North Clinic');
});

it("lets staff invite and assign from the client's page", async () => {
  const page = await browser.openAs(ADMIN, paths.client(clientId));
  await invite(page, 'director@example.com', /^Manager/);
  await page.getByRole('link', { name: 'Levels, notices and activity' }).click();
  await expect(rowOf(page, 'director@example.com')).toContainText('Manager');
  expectValue((await portal.admin(getTeam, { clientId })).invitations).toEqual([]);
});

it.each([
  [ADMIN, 'Sales CRM', 6],
  [MANAGER, 'Monitoring', 3],
])('lets %s make an API key, copy its secret and revoke it', async (email, name, scopeCount) => {
  const page = await browser.openAs(email, paths.apiKeys);
  await press(page, 'New Key');
  await page.getByLabel('Name', { exact: true }).fill(name);
  await expect(page.getByRole('checkbox')).toHaveCount(scopeCount);
  await page.getByRole('checkbox', { name: 'Operate' }).check();
  if (email === ADMIN) await checkPage(page, 'keys-new');
  await press(page, 'Make Key');
  const secret = await page.getByText(/^spk_/).textContent();
  await press(page, 'Done');
  const status = async () => (await portal.request({ secret }, 'GET', '/lines')).status;
  expectValue(await status()).toBe(200);
  await expect(rowOf(page, name)).toContainText('Read, Operate');
  if (email === ADMIN) await checkPage(page, 'keys');

  await press(page, `Revoke ${name}`);
  await press(page.getByRole('dialog'), 'Revoke');
  await expect(page.getByText('No keys yet')).toBeVisible();
  expectValue(await status()).toBe(401);
});
