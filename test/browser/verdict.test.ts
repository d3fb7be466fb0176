import { beforeAll, it } from 'vitest';
import { updateLineDetails } from '#shared/fleet-table/contracts';
import { MINUTE } from '#shared/time/durations';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { Site } from '../support/verdict-scenarios';

const AGENT = 'agent@example.com';
const CUSTOMER = 'customer@example.com';
const portal = usePortal({ lines: 1, connected: false });
const browser = useBrowser(portal);
const sites = {};

const pathOf = (site) => `/telemetry/${site.serviceLineNumber}`;
const verdictOn = (page) => page.getByRole('region', { name: 'Verdict' });
const fixOn = (page) => verdictOn(page).getByRole('group', { name: 'Fix' });
const button = (scope, name) => scope.getByRole('button', { name, exact: true });

beforeAll(async () => {
  const site = (name, longitude) => new Site(portal, { name, latitude: -17, longitude });
  const throttled = (name, longitude) =>
    site(name, longitude).used(200).alerts('data_overage_rate_limited');
  sites.dark = site('Example Valley District Clinic', 20).silent(2).among(9);
  sites.slow = throttled('Sample Lodge', 22);
  sites.bought = throttled('Sample Camp', 24);
  sites.moved = site('Demo Mine', 26).alerts('disabled_too_far_from_service_address');
  await portal.connect();
  const { clientId } = await portal.addClient('Example Health Services', Object.values(sites));
  await portal.addUser(AGENT, 'tech_admin');
  await portal.addUser(CUSTOMER, 'client', [clientId]);
  const { serviceLineNumber } = sites.dark;
  await portal.admin(updateLineDetails, {
    serviceLineNumber,
    siteContact: 'Duty desk, +1 555 555 0142',
  });
  await portal.passTime(12 * MINUTE);
});

it.each([
  [1280, 800],
  [375, 667],
])(
  'shows an agent the verdict and its fix two actions after Ctrl-K, at %i×%i',
  async (width, height) => {
    const page = await browser.openAs(AGENT, '/', { viewport: { width, height } });
    await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
    for (const [site, headline, fix] of [
      [
        sites.dark,
        'Probably site power: dish and router stopped together, and 9 lines within 50 km are up',
        'Call the Site',
      ],
      [sites.slow, 'Slowed: the priority data is used up', 'Ask an Admin'],
    ]) {
      await page.keyboard.press('Control+k');
      await page.getByRole('dialog').getByRole('combobox').fill(site.serviceLineNumber);
      await page.keyboard.press('Enter');

      const whole = { ratio: 1 };
      await expect(verdictOn(page).getByRole('heading', { name: headline })).toBeInViewport(whole);
      await expect(fixOn(page).getByText(fix)).toBeInViewport(whole);
      expect(await page.evaluate(() => scrollY)).toBe(0);
    }
    await expect(page.getByText('Online, throttled')).toBeVisible();
    await checkPage(page, `verdict-throttled-${width}`);

    await page.goto(`/fleet?search=${page.url().split('/').at(-1)}`);
    await expect(page.getByRole('cell', { name: 'Throttled' })).toBeVisible();
  },
);

it('lets an admin buy the top-up from the verdict, which then offers no second', async () => {
  const page = await browser.openAs(ADMIN, pathOf(sites.bought));
  await expect(page.getByRole('group', { name: 'Plan', exact: true })).toContainText(
    'Local Priority',
  );
  await button(fixOn(page), 'Top Up Data').click();
  await button(page.getByRole('dialog'), 'Buy Top-Up').click();
  await expect(verdictOn(page)).toContainText('Topped up: waiting for Starlink');
  await expect(button(page, 'Top Up Data')).toBeHidden();
  const simulated = lines(portal.store).get(sites.bought.serviceLineNumber);
  expect(planOf(portal.store, simulated).topUps).toMatchObject([{ count: 1 }]);
});

it('opens Move from the verdict, and Change Package from Line Actions, on this line', async () => {
  const page = await browser.openAs(ADMIN, pathOf(sites.moved));
  const dialog = page.getByRole('dialog');
  await button(fixOn(page), 'Move the Service').click();
  await expect(dialog).toContainText('Demo Mine');
  await checkPage(page, 'verdict-move');
  await button(dialog, 'Cancel').click();

  await button(page, 'Line Actions').click();
  await expect(
    page.getByRole('menuitem', { name: /^(Change Package|Replace Dish|Move)$/ }),
  ).toHaveCount(3);
  await page.getByRole('menuitem', { name: 'Change Package' }).click();
  await expect(dialog.getByRole('radio', { name: /Local Priority Current/ })).toBeVisible();
});
