import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, it } from 'vitest';
import { saveOrganisation } from '#shared/organisation/contracts';
import { checkPage, expect, useBrowser } from '../support/browser';
import { BRAND, MONTH_PORTAL, setUpMonth } from '../support/client-month';
import { storeIncident } from '../support/incidents';
import { invoiceFor } from '../support/invoices';
import { usePortal } from '../support/portal';

const portal = usePortal(MONTH_PORTAL);
const browser = useBrowser(portal);
const MANAGER = 'alpha@example.com';
const LOGO =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
/** What a link of 1 Mbps carries in 2.8 seconds. */
const BUDGET_BYTES = 350_000;
let alpha, depot, invoice;

beforeAll(async () => {
  ({ alpha, depot } = await setUpMonth(portal));
  await portal.admin(saveOrganisation, { ...BRAND, logo: LOGO });
  invoice = await invoiceFor(portal, alpha, '100');
}, 120_000);

const figure = (page, name) => page.getByRole('group', { name, exact: true });

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), 'latin1') };
}

it('answers within 350 KB, and fetches no map, chart or logo before that', async () => {
  const page = await browser.openAs(MANAGER, 'about:blank');
  const bodies = new Map();
  page.on('response', (response) =>
    bodies.set(
      response,
      response.body().catch(() => ''),
    ),
  );
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  let release;
  const isReleased = new Promise((resolve) => (release = resolve));
  await page.route('**/clients/*/home', async (route) => {
    await isReleased;
    await route.continue();
  });
  await page.goto('/');
  await expect(page.getByRole('link', { name: /Hill Clinic/ })).toBeVisible();
  await expect(page.getByRole('link', { name: BRAND.supportPhone })).toBeVisible();
  await page.evaluate(() => document.fonts.ready);
  const isHeavy = (url) => /map|chart|brand\/logo/i.test(url);
  expect(asked.filter(isHeavy)).toEqual([]);

  const needed = [...bodies.values()];
  const answer = page.waitForResponse('**/clients/*/home');
  release();
  await expect(figure(page, 'Sites up')).toContainText('1 of 2');
  const all = await Promise.all([...needed, (await answer).body()]);
  const bytes = all.reduce((sum, body) => sum + gzipSync(body).length, 0);
  expect(bytes).toBeLessThanOrEqual(BUDGET_BYTES);
  await expect(page.locator('canvas')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Your provider' }).locator('img')).toBeVisible();
  expect(asked.filter(isHeavy)).not.toEqual([]);
});

it("leads with the state of the sites, in the reseller's brand", async () => {
  await storeIncident(portal, depot.serviceLineNumber);
  const page = await browser.openAs(MANAGER);
  await expect(page.getByRole('link', { name: 'Open Incident' })).toBeVisible();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Alpha Mining');
  await expect(page.getByRole('region', { name: 'Your provider' })).toContainText(BRAND.legalName);
  await expect(figure(page, 'Data used')).toContainText('95.00 GB');
  await expect(figure(page, 'Balance')).toContainText('$115.00');
  await expect(page.getByRole('region', { name: 'Down Now' })).toContainText('River Depot');
  await expect(page.getByRole('region', { name: 'Running Out of Data' })).toContainText(
    /Hill Clinic.*May run out on Mar 12, 2027 · 90 of 100 GB/,
  );
  await checkPage(page, 'client-home');
  await page.emulateMedia({ colorScheme: 'light' });
  await checkPage(page, 'client-home-light');
});

it('shows an operator no balance and no invoices', async () => {
  await portal.addUser('operator@example.com', 'client', [alpha]);
  const page = await browser.openAs('operator@example.com', '/invoices');
  await expect(figure(page, 'Sites up')).toBeVisible();
  await expect(figure(page, 'Balance')).toHaveCount(0);
  await expect(page.getByRole('link', { name: 'Invoices' })).toHaveCount(0);
});

it('tells a manager how to pay, and gives the statement of account', async () => {
  const page = await browser.openAs(MANAGER);
  await page.getByRole('link', { name: 'How to pay' }).click();
  await expect(page.getByRole('link', { name: `Pay ${invoice.number}` })).toHaveAttribute(
    'href',
    `https://pay.example.com/${invoice.number}?a=115.00`,
  );
  await expect(page.getByRole('region', { name: 'How to Pay' })).toContainText('000 111 222');
  const card = page.getByRole('region', { name: 'Statement of Account' });
  const statement = await download(page, card.getByRole('button', { name: 'Download PDF' }));
  expect(statement.name).toBe('Statement-Alpha-Mining-Ltd-2027-03-11.pdf');
  await checkPage(page, 'client-invoices');
});

it("shows a month's report, saves it, and turns its e-mail on", async () => {
  const page = await browser.openAs(MANAGER, '/service-report');
  await expect(page.getByRole('table', { name: 'Cost centres' })).toContainText(/Health.*30\.50/);
  await page.getByRole('switch', { name: 'E-mail me this report each month' }).click();
  await expect(page.getByText('The next is for March 2027')).toBeVisible();
  await checkPage(page, 'service-report');
  await page.getByLabel('Month', { exact: true }).selectOption('January 2027');
  await expect(figure(page, 'Data used')).toContainText('7.00 GB');
  const csv = await download(page, page.getByRole('button', { name: 'Download CSV' }));
  expect(csv.text).toContain('2027-01,Health,Hill Clinic');
});
