import { beforeAll, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { setJourney } from '../../infra/simulator/telemetry/journeys';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { Site } from '../support/verdict-scenarios';

const CUSTOMER = 'customer@example.com';
const portal = usePortal({ lines: 1, connected: false });
const browser = useBrowser(portal);
const sites = {};

const pathOf = (site) => `/telemetry/${site.serviceLineNumber}`;
const cardOn = (page) => page.getByRole('region', { name: 'Position', exact: true });

beforeAll(async () => {
  const site = (name, stops) => {
    const made = new Site(portal, { name, latitude: -17.83, longitude: 31.05 });
    setJourney(portal.store, made.terminalId, {
      stops: stops.map(([minute, latitude, longitude]) => ({
        at: made.time(minute),
        place: { latitude, longitude },
      })),
    });
    return made;
  };
  sites.truck = site('Example Truck', [
    [2, -17.83, 31.05],
    [12, -18.33, 29.92],
    [20, -19.45, 29.82],
  ]);
  sites.taken = site('Sample Farm', [[0, -18.97, 32.6]]);
  await portal.connect();
  const { clientId } = await portal.addClient('Fictional Freight', [sites.truck]);
  await portal.addUser(CUSTOMER, 'client', [clientId]);
  await portal.passTime(22 * MINUTE);
});

it('shows a customer their vehicle where it last reported, and then its track', async () => {
  const page = await browser.openAs(CUSTOMER, '/');
  const map = page.getByRole('region', { name: 'Fleet map' });
  await expect(map).toContainText('1 on the map, 1 approximate');
  // The map centres on its only marker.
  await expect(async () => {
    await map.locator('canvas').click();
    await expect(map.getByRole('dialog')).toBeVisible({ timeout: 2000 });
  }).toPass();
  await expect(map).toContainText('Approximate position, reported');
  await map.getByRole('link', { name: 'View details' }).click();

  const card = cardOn(page);
  await expect(card).toContainText(/within about 10 km of 19\.[345]\d° S, 29\.[789]\d° E/);
  await expect(card.getByText('Approximate', { exact: true })).toBeVisible();
  await expect(card.getByText('Last reported', { exact: true })).toBeVisible();
  await expect(card.getByRole('listitem').first()).toContainText(/19\.[345]\d° S/);
  await expect(card.getByRole('button', { name: 'Fixed or Moving' })).toBeHidden();
  await checkPage(page, 'position-track');
});

it('leads staff from a far dish in Needs Attention to saying that it moves', async () => {
  const page = await browser.openAs(ADMIN, '/attention?kind=far_from_address');
  await page.getByRole('link', { name: /See Position/ }).click();
  await expect(page).toHaveURL(pathOf(sites.taken));
  const card = cardOn(page);
  await expect(card).toContainText(/About (19|20|21)\d km from its address/);
  await expect(card.getByText('Address', { exact: true })).toBeVisible();
  await checkPage(page, 'position-away');

  await card.getByRole('button', { name: 'Fixed or Moving' }).click();
  await page.getByRole('radio', { name: /A vessel or vehicle/ }).check();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(card).not.toContainText('from its address');
  await expect(card).toContainText('Approximate');
});
