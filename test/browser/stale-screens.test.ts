import { it } from 'vitest';
import { getClient, unassignUser, updateClient } from '#shared/clients/contracts';
import { getLine } from '#shared/fleet/contracts';
import { endService } from '#shared/line-actions/contracts';
import { listRequests, submitRequest } from '#shared/requests/contracts';
import { MINUTE } from '#shared/time/durations';
import { silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { activation, lineRequest, runRequest } from '../support/requests';
import { paths } from '../../web/src/lib/paths';

const portal = usePortal({ lines: 16 });
const browser = useBrowser(portal);
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const lineAt = (position) => ({ serviceLineNumber: portal.lines[position].serviceLineNumber });

it('offers the pin that fits, drops it with the address, and reads pasted ones', async () => {
  const { clientId } = await portal.addClient('Example Farms');
  const { requestId } = await runRequest(portal, activation(portal, { clientId, latitude: 17.8 }));
  const page = await browser.openAs(ADMIN, `/configs/automated-activations/workflow/${requestId}`);
  const dialog = page.getByRole('dialog');
  const [latitude, longitude] = ['Latitude', 'Longitude'].map((name) => dialog.getByLabel(name));
  const address = dialog.getByRole('textbox', { name: 'Address' });
  await expect(page.getByRole('region', { name: 'Request' })).toContainText(
    /Example Farms.*Business Fixed 1 TB/,
  );
  await button(page, 'Correct and Resume').click();
  await button(dialog, 'Use -17.8, 31.1').click();
  await expect(latitude).toHaveValue('-17.8');

  await address.fill('3 Test Street, Bulawayo, Zimbabwe');
  await expect(latitude).toHaveValue('');
  await checkPage(page, 'pin-removed');
  await button(dialog, 'Put It Back').click();
  await expect(latitude).toHaveValue('-17.8');
  await latitude.fill(`20°9'S 28°34.8'E`);
  await address.focus();
  await expect(latitude).toHaveValue('-20.15');
  await expect(longitude).toHaveValue('28.58');
  await button(dialog, 'Resume').click();
  await expect(page.getByText('is active, with its kit attached')).toBeVisible();
});

it('opens no line on Enter', async () => {
  const wanted = activation(portal);
  const page = await browser.openAs(ADMIN, '/configs/automated-activations');
  const dialog = page.getByRole('dialog');
  await button(page, 'Activate Starlink').click();
  await dialog.getByLabel('Service Line Name').fill('Entered Site');
  await dialog.getByLabel('Kit ID').fill(wanted.kitId);
  await dialog.getByLabel('Product').selectOption({ label: 'Business Fixed 1 TB' });
  await dialog.getByLabel('Address').fill(wanted.address);
  await dialog.getByLabel('Address').press('Enter');
  await button(dialog, 'Find on Map').click();
  await expect(dialog.getByLabel('Latitude')).toHaveValue(/^-17/);
  const search = { type: 'activation', search: 'Entered Site' };
  expect((await portal.admin(listRequests, search)).total).toBe(0);
});

it('prices a resume, and names the kits of a release', async () => {
  await portal.admin(endService, { ...lineAt(12), endNow: true });
  await portal.addClient('Example Mines', [lineAt(13)]);
  const release = await portal.admin(submitRequest, lineRequest('unlocking', lineAt(13)));
  const page = await browser.openAs(ADMIN, '/configs/automated-unlocking');
  const dialog = page.getByRole('dialog');
  await expect(page.getByRole('row').last()).toContainText('Example Mines');
  await checkPage(page, 'unlockings');
  await button(page, 'Request Unlocking').click();
  await dialog.getByLabel('Service Line Number').fill(lineAt(12).serviceLineNumber);
  await dialog.getByLabel('Action').selectOption('Resume service');
  await expect(dialog).toContainText(/Monthly price, before tax \D*[1-9]/);
  await checkPage(page, 'resume-price');
  await button(dialog, 'Submit Request').click();
  await expect(page.getByRole('region', { name: 'Result' })).toContainText('is active');

  await page.goto(`/configs/automated-unlocking/workflow/${release.requestId}`);
  await button(page, 'Approve').click();
  const [{ kitSerialNumber }] = terminalsOf(portal.store, lineAt(13).serviceLineNumber);
  await expect(dialog.getByRole('heading')).toHaveText(`Release ${kitSerialNumber}?`);
});

it("keeps another's edit of a client, and acts on no half-typed date", async () => {
  const client = await portal.addClient('Example Clinics', [lineAt(14)]);
  const page = await browser.openAs(ADMIN, paths.client(client.clientId));
  const dialog = page.getByRole('dialog');
  await page.getByRole('button', { name: /^Edit/ }).click();
  await dialog.getByLabel('Notes').fill('Gate 2');
  await portal.admin(updateClient, { ...client, contactPhone: '555 0100' });
  await button(dialog, 'Save Changes').click();
  await expect(dialog).toBeHidden();
  expect(await portal.admin(getClient, client)).toMatchObject({
    contactPhone: '555 0100',
    notes: 'Gate 2',
  });

  await button(page, 'Assign Service Line').click();
  await dialog.getByLabel('Effective date').pressSequentially('03');
  await expect(dialog.getByText('Finish the date, or clear it')).toBeVisible();
  await expect(button(dialog, `Assign ${lineAt(15).serviceLineNumber}`)).toBeDisabled();
  await dialog.getByLabel('Effective date').pressSequentially('012025');
  await expect(dialog.getByLabel('Effective date')).toHaveValue('2025-03-01');
  await expect(button(dialog, `Assign ${lineAt(15).serviceLineNumber}`)).toBeEnabled();
  await button(dialog, 'Done').click();

  await button(page, `Actions for ${lineAt(14).serviceLineNumber}`).click();
  await page.getByRole('menuitem', { name: 'Unassign' }).click();
  await dialog.getByLabel('Effective date').pressSequentially('03');
  await button(dialog, 'Unassign').click();
  await expect(dialog.getByText('Finish the date, or clear it')).toBeVisible();
  expect((await portal.admin(getLine, lineAt(14))).clientId).toBe(client.clientId);
});

it('forgets the lines of a client that a user has lost', async () => {
  const { clientId } = await portal.addClient('Example Lodges', [lineAt(1)]);
  const { userId } = await portal.addUser('lodge@example.com', 'client', [clientId]);
  const page = await browser.openAs('lodge@example.com', '/');
  const link = page.getByRole('link', { name: lineAt(1).serviceLineNumber });
  await link.click();
  await expect(button(page, 'Reboot')).toBeVisible();
  await portal.admin(unassignUser, { clientId, userId });
  await expect(button(page, 'Reboot')).toBeHidden();
  await page.waitForLoadState('networkidle');
  // The list's refetch never ends, so only what was kept could be shown.
  await page.route('**/me/clients', () => {});
  await page.goBack();
  await expect(page.getByRole('heading', { name: 'Service Lines' })).toBeVisible();
  expect(await link.count()).toBe(0);
});

it('promises no restart of a silent dish, and calls no lost reply a failure', async () => {
  const { serviceLineNumber } = lineAt(0);
  silenceLine(portal.store, serviceLineNumber, portal.clock.now());
  await portal.passTime(6 * MINUTE);
  const page = await browser.openAs(ADMIN, paths.line(serviceLineNumber));
  const reboot = async () => {
    await button(page, 'Reboot').click();
    await button(page.getByRole('dialog'), 'Reboot').click();
  };
  portal.faults.add({ path: /reboot/, times: 1, effect: 'reply-lost' });
  await reboot();
  await expect(page.getByText('Not confirmed: check before trying again')).toBeVisible();
  await reboot();
  await expect(
    page.getByText('the terminal is not reporting and may not receive it'),
  ).toBeVisible();
});

it('calls no write a failure whose reply is lost on the way to the browser', async () => {
  const page = await browser.openAs(ADMIN, paths.line(lineAt(1).serviceLineNumber));
  await page.route('**/reboot', (route) => route.fetch().then(() => route.abort()));
  await button(page, 'Reboot').first().click();
  await button(page.getByRole('dialog'), 'Reboot').click();
  await expect(page.getByText('Not confirmed: check before trying again')).toBeVisible();
  await expect(page.getByText('The portal did not answer')).toBeVisible();
});
