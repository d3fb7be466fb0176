import { beforeAll, expect as expectValue, it } from 'vitest';
import { createAsk } from '#shared/asks/contracts';
import { addPool } from '../../infra/simulator/billing/controls';
import { paths } from '../../web/src/lib/paths';
import { expect, useBrowser } from '../support/browser';
import { storeIncident } from '../support/incidents';
import { invoiceFor, setUpBilling } from '../support/invoices';
import { ADMIN, usePortal } from '../support/portal';

// One line with one router, so that its page links to the router without a choice of tab.
const portal = usePortal({ lines: 1, connected: false });
const browser = useBrowser(portal);

// Some pages are linked only where there is something for them to show.
beforeAll(async () => {
  const blocks = [{ productId: 'demo-local-priority-500gb-block-usd', count: 1 }];
  const pool = { dataPoolId: 'DP-1', blocks, from: portal.clock.now() };
  addPool(portal.store, portal.accountNumber, pool);
  await portal.connect();
  await storeIncident(portal, portal.lines[0].serviceLineNumber);
  const { clientId } = await portal.addClient('Example Debtor');
  await setUpBilling(portal, clientId);
  await invoiceFor(portal, clientId, '100');
});

const FIXED_PATHS = Object.values(paths).filter((path) => typeof path === 'string');

/** A page with an id in its address is visited once, as `/clients/ID`. */
const patternOf = (path) => (FIXED_PATHS.includes(path) ? path : path.replace(/[^/]+$/, 'ID'));

const SIGNED_OUT = [paths.auth, paths.resetPassword, paths.emailConfirmed];
const CLIENTS_ONLY = [paths.activity, paths.ownInvoices, paths.serviceReport];
const ALL_PAGES = Object.values(paths)
  .map((path) => (typeof path === 'string' ? path : path('ID')))
  .filter((path) => !SIGNED_OUT.includes(path));

const STAFF_PAGES = ALL_PAGES.filter((path) => !CLIENTS_ONLY.includes(path));

const ADMIN_ONLY = [
  paths.userManagement,
  paths.products,
  paths.billing,
  paths.subscriptions,
  paths.activations,
  paths.dataUsage,
  paths.statements,
  paths.accounts,
  paths.health,
  paths.auditLog,
  paths.webhooks,
  paths.pools,
  paths.kitStock,
  paths.purchases,
  paths.reconciliation,
  paths.subscriptionPlans,
  ...ALL_PAGES.filter((path) => path.startsWith(paths.billingHome)),
];
const FOR_CLIENTS = [
  paths.home,
  paths.fleet,
  paths.security,
  paths.attention,
  paths.asks,
  paths.ask('ID'),
  paths.serviceReport,
  paths.incidents,
  paths.incident('ID'),
  paths.activity,
  paths.line('ID'),
  paths.routerConfig('ID'),
];

/** Clicks each link to a page not seen yet, depth first, and goes Back after each. */
async function tour(page, seen) {
  const here = new URL(page.url()).pathname;
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.getByRole('status').filter({ hasText: /^Loading/ })).toHaveCount(0);
  await expect(page.getByRole('alert')).toHaveCount(0);
  // An admin's hub gains this card only once it has heard that there are pools.
  const linkTo = (path) => page.getByRole('main').locator(`a[href="${path}"]`);
  if (here === paths.configs && (await linkTo(paths.auditLog).isVisible()))
    await expect(linkTo(paths.pools)).toBeVisible();

  const links = await page
    .locator('a[href^="/"]:not([target]):visible')
    .evaluateAll((all) => all.map((link) => link.getAttribute('href')));
  for (const href of links) {
    const { pathname } = new URL(href, portal.origin);
    // Other tests cover the details that have no entry in `paths`, such as one batch.
    if (seen.has(patternOf(pathname)) || !ALL_PAGES.includes(patternOf(pathname))) continue;
    seen.add(patternOf(pathname));
    const heading = await page.getByRole('heading', { level: 1 }).elementHandle();
    await page.locator(`a[href="${href}"]:visible`).first().click();
    await heading.waitForElementState('hidden');
    await tour(page, seen);
    expectValue(new URL(page.url()).pathname).toBe(pathname);
    await page.goBack();
    await page.waitForURL((url) => url.pathname === here);
  }
  return seen;
}

/** Tours on from each page that only an area's menu leads to. */
async function tourMenus(page, seen) {
  const buttons = page.getByRole('navigation', { name: 'Main' }).getByRole('button');
  for (const button of await buttons.all()) {
    for (;;) {
      await button.click();
      const items = page.getByRole('menuitem');
      await expect(items.first()).toBeVisible();
      const hrefs = await items.evaluateAll((all) => all.map((item) => item.getAttribute('href')));
      const href = hrefs.find((each) => ALL_PAGES.includes(each) && !seen.has(each));
      if (!href) break;
      seen.add(href);
      const heading = await page.getByRole('heading', { level: 1 }).elementHandle();
      await items.nth(hrefs.indexOf(href)).click();
      await heading.waitForElementState('hidden');
      await tour(page, seen);
    }
    await page.keyboard.press('Escape');
  }
}

it.each([
  ['admin', STAFF_PAGES],
  ['tech_admin', STAFF_PAGES.filter((path) => !ADMIN_ONLY.includes(path))],
  ['client', FOR_CLIENTS],
])('a user with the role %s reaches exactly their pages by clicking', async (role, pages) => {
  const { clientId } = await portal.addClient(
    `Example ${role}`,
    role === 'client' ? [portal.lines[0]] : [],
  );
  const email = role === 'admin' ? ADMIN : `${role}@example.com`;
  if (role !== 'admin') await portal.addUser(email, role, role === 'client' ? [clientId] : []);
  const site = { clientId, siteName: 'Example Site', address: '1 Example Street' };
  await portal.as(email)(createAsk, { requestId: 'first-site', kind: 'new_site', ...site });
  const page = await browser.openAs(email);
  const seen = await tour(page, new Set([paths.home]));
  await tourMenus(page, seen);
  expectValue([...seen].sort()).toEqual(pages.toSorted());

  for (const path of ALL_PAGES.filter((each) => !pages.includes(each)).slice(0, 2)) {
    await page.goto(path);
    await page.waitForURL(`${portal.origin}/`);
  }
});
