import { it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { telemetrySteps } from '../../infra/demo/telemetry-steps';
import { silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 10 });
const browser = useBrowser(portal);

const pathOf = (position) => `/telemetry/${portal.lines[position].serviceLineNumber}`;
const dishesOf = (position) => terminalsOf(portal.store, portal.lines[position].serviceLineNumber);
const stat = (page, name) => page.getByRole('group', { name, exact: true });
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const sent = (pattern) => portal.starlinkCalls.filter((call) => pattern.test(call.path));

it('shows staff what a line is doing and has done, in each of its states', async () => {
  const now = portal.clock.now();
  silenceLine(portal.store, portal.lines[9].serviceLineNumber, now + 5 * MINUTE, now + 7 * MINUTE);
  silenceLine(portal.store, portal.lines[3].serviceLineNumber, now + MINUTE);
  await portal.passTime(15 * MINUTE);
  for (const step of telemetrySteps) await step.run(portal);

  const page = await browser.openAs(ADMIN, pathOf(9));
  await expect(page.getByText('The view of the sky is often blocked')).toBeVisible();
  await expect(stat(page, 'Latency')).toContainText(
    /\d+ msLast updated \w{3} \d+, \d+:\d\d:\d\d [AP]M/,
  );
  await expect(stat(page, 'Starlink ID')).toContainText(dishesOf(9)[0].userTerminalId);
  await expect(
    page.getByRole('figure', {
      name: /^(Throughput|Latency|Packet loss|Obstruction|Signal) chart$/,
    }),
  ).toHaveCount(5);
  const latencyLine = page
    .getByRole('figure', { name: 'Latency chart' })
    .locator('.recharts-area-curve');
  await expect(latencyLine).toHaveAttribute('d', /^M[^M]+M[^M]+$/);
  await checkPage(page, 'line');

  const update = page.waitForRequest(/chart\?.*since=/);
  await button(page, 'Refresh Data').first().click();
  await update;
  await button(page, '30 days').click();
  await expect
    .poll(async () => (await latencyLine.getAttribute('d')).split('L').length)
    .toBeGreaterThan(700);
  await expect(page).toHaveURL(/range=30d/);
  await checkPage(page, 'line-30-days');

  await page.goto(pathOf(2));
  const second = dishesOf(2)
    .map((dish) => dish.userTerminalId)
    .sort()[1];
  await page.getByRole('tablist', { name: 'Terminals' }).getByRole('tab').nth(1).click();
  await expect(stat(page, 'Starlink ID')).toContainText(second);

  await page.goto(pathOf(3));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Unnamed Service Line');
  await expect(page.getByText('(Unassigned)')).toBeVisible();
  await expect(page.getByText('These are its last values').first()).toBeVisible();
  await expect(stat(page, 'Latency')).toContainText(/\d+ ms/);
  await expect(stat(page, 'Latency').locator('.text-good')).toHaveCount(0);

  await page.goto(pathOf(6));
  await expect(stat(page, 'Latency')).toHaveText('LatencyN/A');
  await expect(page.getByRole('tab', { name: /^Router - .{8} \(No data\)$/ })).toBeVisible();
  await button(page, 'Reboot').click();
  portal.faults.add({ times: 1, path: /reboot/, effect: { refusal: 'The terminal is offline' } });
  await button(page.getByRole('dialog'), 'Reboot').click();
  await expect(page.getByText('Failed to reboot terminal. Please try again.')).toBeVisible();
  await expect(page.getByText('The terminal is offline')).toBeVisible();
  await expect(button(page, 'Reboot')).toBeEnabled();

  await page.goto(pathOf(4));
  await expect(page.getByRole('region', { name: 'Terminal Data Unavailable' })).toContainText(
    'Service Line Active',
  );
});

it('lets a client user reboot and switch the IP policy, on their own line only', async () => {
  const { clientId } = await portal.addClient('Example Lodges', [portal.lines[1]]);
  await portal.addUser('lodge@example.com', 'client', [clientId]);
  const page = await browser.openAs('lodge@example.com', pathOf(1));
  const dialog = page.getByRole('dialog');
  await expect(page.getByText('(Example Lodges)')).toBeVisible();

  await button(stat(page, 'IP Policy'), 'Edit').click();
  await dialog.getByRole('radio', { name: 'Public IP' }).check();
  portal.faults.add({ times: 1, path: /public-ip/, effect: { refusal: 'Not on this plan' } });
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText(
    /Failed to update IP policy.*Not on this plan/,
  );
  await checkPage(page, 'ip-policy');
  await button(dialog, 'Save').click();
  await expect(page.getByText('IP policy updated successfully')).toBeVisible();
  await expect(stat(page, 'IP Policy')).toContainText('Public IP');
  await portal.passTime(MINUTE);
  await button(page, 'Refresh Data').first().click();
  await expect(stat(page, 'IPv4 Addresses')).toContainText('203.0.113.');

  const [dish] = dishesOf(1);
  const { routerId } = dish.routers[1];
  await expect(page.getByText('Please Select a Router...')).toBeVisible();
  await page.getByRole('tab', { name: `Router - ${routerId.slice(-8)}` }).click();
  await expect(stat(page, 'WiFi Repeater Mode')).toContainText('Yes');
  await button(page, 'Reboot Router').click();
  await expect(dialog).toContainText('3-5 minutes');
  await button(dialog, 'Reboot Router').click();
  await expect(button(page, 'Rebooting...')).toBeDisabled();
  await expect(page.getByText('Router reboot initiated successfully.')).toBeVisible();
  expect(sent(/routers.*reboot/).map((call) => call.path)).toEqual([`/routers/${routerId}/reboot`]);

  await button(page, 'Reboot').click();
  await button(dialog, 'Reboot').click();
  await expect(page.getByText('Terminal reboot initiated successfully.')).toBeVisible();
  expect(sent(new RegExp(`${dish.userTerminalId}/reboot`))).toHaveLength(1);
  await expect(button(page, 'Reboot Router')).toBeEnabled();

  await page.goto(pathOf(0));
  await expect(page.getByText('Service line not found')).toBeVisible();
});
