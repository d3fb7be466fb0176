import { gzipSync } from 'node:zlib';
import { ADMIN, PASSWORD } from './metered-portal';
import { percentile, timed } from './tally';

const LOADS = 5;

export function lineRows(page) {
  return page.getByRole('main').getByRole('listitem');
}

/** A new profile on the overview. `prepare` gets the page before it loads anything. */
export async function signIn(browser, portal, email, prepare = undefined) {
  const viewport = { width: 1360, height: 900 };
  const page = await browser.newPage({ viewport, baseURL: portal.host.origin });
  page.setDefaultTimeout(120_000);
  await prepare?.(page);
  await page.goto('/auth');
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByRole('button', { name: 'Sign in', exact: true }).click();
  await lineRows(page).first().waitFor();
  return page;
}

/** The gzipped script that signs a user in and lists their lines. The map is kept from loading. */
export async function measureScript(browser, portal) {
  const scripts = new Map();
  const page = await signIn(browser, portal, ADMIN, async (blank) => {
    await blank.route('**/{fleet-map-canvas,use-base-map}*', (route) => route.abort());
    blank.on('response', (response) => {
      if (response.url().endsWith('.js')) scripts.set(response.url(), response.body());
    });
  });
  await page.getByText('Error loading map').waitFor();
  const bodies = await Promise.all(scripts.values());
  await page.context().close();
  return bodies.reduce((total, body) => total + gzipSync(body).length, 0) / 1000;
}

/** The median time from a navigation until the list shows its lines, with the map loading too. */
export async function measureLoad(browser, portal) {
  const page = await signIn(browser, portal, ADMIN);
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    await page.getByText(/\d on the map/).waitFor();
    await page.goto('about:blank');
    const open = async () => {
      await page.goto('/', { waitUntil: 'commit' });
      await page.waitForFunction(() => document.querySelector('main li a'));
    };
    times.push(await timed(open));
  }
  await page.context().close();
  return percentile(times, 0.5);
}
