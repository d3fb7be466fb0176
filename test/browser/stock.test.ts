import { it } from 'vitest';
import { DAY, SECOND, toIso } from '#shared/time/durations';
import { terminalsOf } from '../../infra/simulator/conditions';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { countsOf } from '../support/requests';
import { site } from '../support/rollouts';

const portal = usePortal({ lines: 4, environment: { STARLINK_MAX_WAIT_MS: '0' } });
const browser = useBrowser(portal);
const button = (page, name) => page.getByRole('button', { name, exact: true });

it('swaps a dish from Line Actions, and shows the old one as faulty', async () => {
  const { serviceLineNumber } = portal.lines[0];
  const [old] = terminalsOf(portal.store, serviceLineNumber);
  addSpareKit(portal.store, 'KIT72000001', portal.accountNumber);
  const page = await browser.openAs(ADMIN, `/telemetry/${serviceLineNumber}`);
  await button(page, 'Line Actions').click();
  await page.getByRole('menuitem', { name: 'Replace Dish' }).click();
  await page.getByLabel('New Kit').fill('KIT72000001');
  await checkPage(page, 'replace-dish');
  await button(page, 'Replace').click();
  await expect(page.getByText('KIT72000001 is on the line').first()).toBeVisible();
  expect(terminalsOf(portal.store, serviceLineNumber)[0].kitSerialNumber).toBe('KIT72000001');

  await page.goto(`/configs/kit-stock?search=${old.kitSerialNumber}`);
  await expect(page.getByRole('table')).toContainText('Faulty');
  await checkPage(page, 'kit-stock');
});

it('takes 60 sites from a file to online with one click after choosing it', async () => {
  const rows = Array.from({ length: 60 }, (_, at) => {
    const { name, address, kitId, product } = site(portal, at + 2);
    return [name, address, kitId, product, `-17,${700 + at}`, `31,${(at * 37) % 100}`].join(';');
  });
  const buffer = Buffer.from(['Site;Address;Kit;Package;Lat;Lng', ...rows].join('\r\n'));
  const page = await browser.openAs(ADMIN, '/configs/rollouts');
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'Schools.csv', mimeType: 'text/csv', buffer });
  await expect(button(page, 'Activate 60 Sites')).toBeVisible();
  await checkPage(page, 'rollout-dry-run');
  await button(page, 'Activate 60 Sites').click();
  await expect(page.getByText('0 of 60 online')).toBeVisible();
  await checkPage(page, 'rollout');

  // Sixty activations take several minutes of Starlink's request budget.
  for (let minute = 0; minute < 30; minute++) {
    await portal.fire('requests');
    if ((await countsOf(portal, 'activation')).completed === 60) break;
    portal.clock.advance(70 * SECOND);
  }
  await portal.passTime(70 * SECOND);
  await page.reload();
  await expect(page.getByText('60 of 60 online')).toBeVisible();
});

it('warns of a site without a client, and keeps the go-live date when one is chosen', async () => {
  await portal.addClient('Example Farms');
  const { name, address, kitId, product } = site(portal, 70);
  const row = [name, address, kitId, product, '-17,5', '31,5'].join(';');
  const buffer = Buffer.from(`Site;Address;Kit;Package;Lat;Lng\r\n${row}`);
  const page = await browser.openAs(ADMIN, '/configs/rollouts');
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'Farms.csv', mimeType: 'text/csv', buffer });
  await expect(page.getByText('No client for 1 ready site')).toBeVisible();
  const goLiveDate = toIso(portal.clock.now() + 30 * DAY).slice(0, 10);
  await page.getByLabel('Go-live Date').fill(goLiveDate);
  await page.getByLabel('Client', { exact: true }).selectOption({ label: 'Example Farms' });
  await expect(page.getByText('No client for')).toBeHidden();
  await button(page, 'Schedule 1 Site').click();
  await expect(page.getByText(/^Goes live on \w{3} \d+, \d{4}$/)).toBeVisible();
});
