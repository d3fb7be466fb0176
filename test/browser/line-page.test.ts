import { it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { updateUser } from '#shared/users/contracts';
import { telemetrySteps } from '../../infra/demo/telemetry-steps';
import { silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { lines } from '../../infra/simulator/records';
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
  portal.starlinkCalls.length = 0;
  const now = portal.clock.now();
  silenceLine(portal.store, portal.lines[9].serviceLineNumber, now + 5 * MINUTE, now + 7 * MINUTE);
  silenceLine(portal.store, portal.lines[3].serviceLineNumber, now + MINUTE);
  await portal.passTime(15 * MINUTE);
  for (const step of telemetrySteps) await step.run(portal);

  const page = await browser.openAs(ADMIN, pathOf(9));
  await expect(
    page.getByText('The view of the sky is often blocked', { exact: true }),
  ).toBeVisible();
  await expect(stat(page, 'Latency')).toHaveText(/\d+ ms$/);
  await expect(
    page.getByRole('region', { name: 'User Terminal Telemetry' }).getByText(/Last updated/),
  ).toHaveText([/^Last updated \w{3} \d+, \d+:\d\d:\d\d [AP]M$/]);
  const [{ userTerminalId, kitSerialNumber }] = dishesOf(9);
  await expect(page.getByText(`Kit ID ${kitSerialNumber}`)).toBeVisible();
  for (const [name, value] of Object.entries({
    'Signal Quality': /\d+\.\d%/,
    'Terminal Uptime': /\dm/,
    'Software Version': /\d{4}\.\d\d/,
    'Kit Number': kitSerialNumber,
    'Starlink ID': userTerminalId,
    'Router Uptime': /\dm/,
    'Connected Clients': /Clients\d+$/,
    '2.4GHz Clients': /Clients\d+$/,
    '5GHz Clients': /Clients\d+$/,
    'Ethernet Clients': /Clients\d+$/,
    'WiFi Bypass Mode': /No$/,
  })) {
    await expect(stat(page, name)).toContainText(value);
  }
  await expect(stat(page, 'Time range').getByRole('button')).toHaveText([
    '15 minutes',
    '1 hour',
    '12 hours',
    '24 hours',
    '3 days',
    '7 days',
    '14 days',
    '30 days',
  ]);
  await expect(button(page, '15 minutes')).toHaveAttribute('aria-pressed', 'true');
  await expect(
    page.getByRole('region', { name: 'Router Information' }).getByRole('term'),
  ).toHaveText([
    'Router ID',
    'Config ID',
    'User Terminal ID',
    'Direct Link to Dish',
    'Last Synced',
    'Last Bonded',
  ]);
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

  await page.route('**/api/v1/lines/*/telemetry', async (route) => {
    const latest = await (await route.fetch()).json();
    for (const { reading } of latest.terminals)
      Object.assign(reading, { signal: 0.499, latency: 100 });
    await route.fulfill({ json: latest });
  });
  await page.route(/\/chart\?|api\/v1\/routers\//, (route) =>
    route.fulfill({ status: 429, json: {} }),
  );
  await page.goto(pathOf(2));
  await expect(stat(page, 'Signal Quality').getByText('49.9%')).toHaveClass(/text-bad/);
  await expect(stat(page, 'Latency').getByText('100 ms')).toHaveClass(/text-bad/);
  await expect(page.getByText('Error loading telemetry data')).toBeVisible();
  await expect(page.getByText('No router information available')).toBeVisible();
  await page.unrouteAll({ behavior: 'wait' });
  const second = dishesOf(2)
    .map((dish) => dish.userTerminalId)
    .sort()[1];
  await page.getByRole('tablist', { name: 'Terminals' }).getByRole('tab').nth(1).click();
  await expect(stat(page, 'Starlink ID')).toContainText(second);
  const dialog = page.getByRole('dialog');
  await button(page, 'Reboot').click();
  await button(dialog, 'Reboot').click();
  await expect(page.getByText('Terminal reboot initiated successfully.')).toBeVisible();
  expect(sent(/reboot/).map((call) => call.path)).toEqual([`/user-terminals/${second}/reboot`]);
  await button(stat(page, 'IP Policy'), 'Edit').click();
  await dialog.getByRole('radio', { name: 'Public IP' }).check();
  await button(dialog, 'Save').click();
  await expect(stat(page, 'IP Policy')).toContainText('Public IP');
  expect(lines(portal.store).get(portal.lines[2].serviceLineNumber).publicIp).toBe(true);

  await page.goto(pathOf(3));
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Unnamed Service Line');
  await expect(page.getByText('(Unassigned)')).toBeVisible();
  await expect(page.getByText('These are its last values').first()).toBeVisible();
  await expect(stat(page, 'Latency')).toContainText(/\d+ ms/);
  await expect(stat(page, 'Latency').locator('.text-good')).toHaveCount(0);

  await page.goto(pathOf(6));
  await expect(stat(page, 'Latency')).toHaveText('LatencyN/A');
  await expect(page.getByRole('tab', { name: /^Router - .{8} \(No data\)$/ })).toBeVisible();
  await expect(page.getByText('No telemetry data available for Router - ')).toBeVisible();
  for (const name of ['IPv4 Addresses', 'IPv6 UE', 'IPv6 CPE']) {
    await expect(stat(page, name)).toContainText('No IPv');
  }
  await button(page, 'Reboot').click();
  portal.faults.add({ times: 1, path: /reboot/, effect: { refusal: 'The terminal is offline' } });
  await button(page.getByRole('dialog'), 'Reboot').click();
  await expect(page.getByText('Failed to reboot terminal. Please try again.')).toBeVisible();
  await expect(page.getByText('The terminal is offline')).toBeVisible();
  await expect(button(page, 'Reboot')).toBeEnabled();

  await page.goto(pathOf(8));
  await expect(page.getByText('This terminal does not have any routers')).toBeVisible();

  await page.goto(pathOf(4));
  await expect(page.getByRole('region', { name: 'Terminal Data Unavailable' })).toContainText(
    /Incomplete DataService Line Active.*contact support/,
  );
});

it('lets a client user reboot and switch the IP policy, on their own line and unless view-only', async () => {
  const { clientId } = await portal.addClient('Example Lodges', [portal.lines[1]]);
  const { userId } = await portal.addUser('lodge@example.com', 'client', [clientId]);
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
  await expect(page.getByRole('tab', { name: /^Router - .{8} \(Main\)$/ })).toHaveCount(1);
  await page.getByRole('tab', { name: `Router - ${routerId.slice(-8)} (Mesh)` }).click();
  await expect(stat(page, 'WiFi Repeater Mode')).toContainText('Yes');
  await expect(page.getByRole('region', { name: 'Network Configuration' })).toContainText(
    /2\.4GHz SSIDMain Site5GHz SSIDMain Site_5GHzPassword•+Content FilteringMalware protection/,
  );
  await button(page, 'Refresh').click();
  await expect(
    page.getByText('Router configuration data has been updated from Starlink.'),
  ).toBeVisible();
  // A client's users may refresh a router once a minute.
  await portal.passTime(MINUTE);
  portal.faults.add({ times: 1, path: /routers\//, effect: { refusal: 'Not now' } });
  await button(page, 'Refresh').click();
  await expect(page.getByText('Could not refresh router configuration data.')).toBeVisible();
  portal.faults.add({ times: 1, path: /reboot/, effect: { refusal: 'The router is busy' } });
  await button(page, 'Reboot Router').click();
  await button(dialog, 'Reboot Router').click();
  await expect(page.getByText('Failed to reboot router. Please try again.')).toBeVisible();
  portal.starlinkCalls.length = 0;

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

  const controls = page
    .getByRole('button', { name: /^(Reboot|Reboot Router|Edit|Refresh|Show password)$/ })
    .or(page.getByRole('link', { name: 'Configure' }))
    .or(button(page.getByRole('region', { name: 'Data Usage' }), 'Refresh Data'));
  await expect(controls).toHaveCount(7);
  await button(page, 'Line Actions').click();
  await expect(page.getByRole('menuitem')).toHaveText([
    'Ask for Data',
    'Report a Fault',
    'Request a Plan Change',
    'Request a Move',
    'Request Cancellation',
  ]);
  await page.keyboard.press('Escape');
  await portal.admin(updateUser, { userId, viewOnly: true });
  await expect(page.getByText('View only')).toBeVisible();
  await expect(stat(page, 'Router Uptime')).toBeVisible();
  await expect(controls).toHaveCount(0);
  await expect(button(page, 'Line Actions')).toBeHidden();

  await page.goto(`/router-config/${routerId}`);
  await expect(page).toHaveURL('/');
  await page.goto(pathOf(0));
  await expect(page.getByText('Service line not found')).toBeVisible();
});
