import { randomUUID } from 'node:crypto';
import { beforeAll, it } from 'vitest';
import { refreshAdvice } from '#shared/adviser/contracts';
import { createAsk } from '#shared/asks/contracts';
import { MINUTE } from '#shared/time/durations';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { activation, madeFor, outcomeOf, PRODUCT_ID } from '../support/requests';
import { startOnBlocks, use } from '../support/rules';
import { addCustomer, priceLocalPlan } from '../support/self-service';

const portal = usePortal({ lines: 4, connected: false });
const browser = useBrowser(portal);
const PHONE = { viewport: { width: 375, height: 740 } };

const numberOf = (position) => portal.lines[position].serviceLineNumber;
const lineAt = (position) => `/telemetry/${numberOf(position)}`;
const simulated = (position) => lines(portal.store).get(numberOf(position));
const ordersAt = (position) => planOf(portal.store, simulated(position)).topUps.length;
const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const press = (page, name) => button(page.getByRole('dialog'), name).click();
const fixOf = (page) => page.getByRole('group', { name: 'Fix' });
const conversationOf = (page) => page.getByRole('region', { name: 'Conversation' });

async function lineAction(page, name) {
  await button(page, 'Line Actions').click();
  await page.getByRole('menuitem', { name }).click();
}

beforeAll(async () => {
  for (const position of [0, 2, 3]) startOnBlocks(portal, numberOf(position), 2);
  for (const position of [0, 2]) use(portal, numberOf(position), { 1: 100 });
  startOnBlocks(portal, numberOf(1), 8);
  use(portal, numberOf(1), { 25: 390, 55: 380, 85: 370 });
  await portal.connect();
  await priceLocalPlan(portal);
  await portal.passTime(MINUTE);
});

it('a manager on a phone buys within the limit that an admin set, and asks above it', async () => {
  const { clientId, email } = await addCustomer(portal, 'Buyer', [portal.lines[0]]);
  const admin = await browser.openAs(ADMIN, `/purchases?client=${clientId}`);
  await button(admin, 'Set Limits').click();
  await admin.getByLabel('Monthly limit').fill('50');
  await checkPage(admin, 'buying-limits');
  await press(admin, 'Save Limits');
  await expect(admin.getByText('Managers may buy up to $50.00 a month')).toBeVisible();

  const page = await browser.openAs(email, lineAt(0), PHONE);
  await button(fixOf(page), 'Buy Data').click();
  await expect(page.getByRole('dialog')).toContainText('$33.00 once');
  await checkPage(page, 'buy-data');
  await press(page, 'Buy for $33.00');
  await expect(page.getByText('Data bought for $33.00')).toBeVisible();
  expect(ordersAt(0)).toBe(1);

  await lineAction(page, 'Buy Data');
  await expect(page.getByRole('dialog')).toContainText('monthly spending limit');
  await checkPage(page, 'buy-data-above-limit');
  await press(page, 'Send Request');
  await expect(conversationOf(page)).toBeVisible();
  expect(ordersAt(0)).toBe(1);

  await admin.goto('/service-requests');
  const link = admin.getByRole('row').filter({ hasText: 'Buyer' }).getByRole('link');
  await expect(link).toBeVisible();
  await checkPage(admin, 'requests');
  await link.click();
  await button(admin, 'Approve').click();
  await expect(admin.getByRole('dialog')).toContainText(/\$25\.00.*\$33\.00/);
  await checkPage(admin, 'approve-top-up');
  await press(admin, 'Approve and Order');
  await expect(conversationOf(admin)).toContainText('The data has been added.');
  expect(ordersAt(0)).toBe(2);

  await page.goto('/purchases');
  await expect(page.getByText('$66.00 counted against the limit')).toBeVisible();
  await expect(page.locator('main')).not.toContainText('$25');
  await checkPage(page, 'purchases');
});

it('a manager on a phone sets an automatic top-up, and takes the recommended plan', async () => {
  const { email } = await addCustomer(portal, 'Planner', [portal.lines[1]], {});
  await portal.admin(refreshAdvice);
  await portal.settle();
  const page = await browser.openAs(email, lineAt(1), PHONE);
  const card = page.getByRole('region', { name: 'Extra Data and Plan' });
  await button(card, 'Set Automatic Top-Up').click();
  await page.getByLabel('Most blocks').fill('2');
  await expect(page.getByRole('dialog')).toContainText('at most $66.00 a cycle');
  await checkPage(page, 'own-rule');
  await press(page, 'Save');
  await expect(card).toContainText('Tops up at 90%, up to 2 blocks a cycle at $33.00 each');
  await expect(card).toContainText('saves about $40.00 a month');
  await checkPage(page, 'offer-card');

  await button(card, 'Review').click();
  await checkPage(page, 'advice');
  await press(page, 'Change Plan');
  await expect(page.getByText('New plan ordered at $260.00 a month')).toBeVisible();
  await button(card, 'Turn Off').click();
  await expect(card).toContainText('Automatic top-up is off.');
});

it('a customer on a phone asks for a new site, and follows it to the end', async () => {
  const { email } = await addCustomer(portal, 'Grower', []);
  const { address, kitId } = activation(portal);
  const page = await browser.openAs(email, '/service-requests', PHONE);
  await button(page, 'Request a New Site').click();
  await page.getByLabel('Site name').fill('<b>Depot</b>');
  await page.getByLabel('Address').fill(address);
  await checkPage(page, 'new-site');
  await press(page, 'Send Request');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('New site: <b>Depot</b>');
  await page.getByLabel('Reply').fill('The roof is flat');
  await button(page, 'Send Reply').click();
  await expect(page.getByLabel('Reply')).toHaveValue('');

  const admin = await browser.openAs(ADMIN, page.url());
  await expect(conversationOf(admin)).toContainText('The roof is flat');
  await checkPage(admin, 'request');
  await button(admin, 'Approve').click();
  await admin.getByLabel('Kit ID').fill(kitId);
  await admin.getByRole('combobox', { name: 'Product' }).selectOption(PRODUCT_ID);
  await admin.getByLabel('Latitude').fill('-17.8');
  await admin.getByLabel('Longitude').fill('31.1');
  await checkPage(admin, 'approve-new-site');
  await press(admin, 'Approve and Activate');
  const workflow = await admin
    .getByRole('link', { name: 'Open the workflow' })
    .getAttribute('href');
  await outcomeOf(portal, { requestId: workflow.split('/').at(-1) });
  await portal.settle();

  await page.reload();
  await expect(conversationOf(page)).toContainText('The work is complete.');
  await checkPage(page, 'request-done');
  expect(madeFor(portal, { address }).lines).toBe(1);
});

it('a tech_admin asks an admin from the verdict, and is told why not', async () => {
  await portal.addUser('tech@example.com', 'tech_admin');
  await portal.passTime(MINUTE);
  const page = await browser.openAs('tech@example.com', lineAt(2), PHONE);
  await button(fixOf(page), 'Ask an Admin').click();
  await expect(page.getByRole('combobox', { name: 'Request' })).toHaveValue('top_up');
  await checkPage(page, 'ask-an-admin');
  await press(page, 'Send Request');
  await expect(page.getByText('Staff only')).toBeVisible();

  const admin = await browser.openAs(ADMIN, page.url());
  await button(admin, 'Decline').click();
  await admin.getByLabel('Reason').fill('Nobody pays for this line');
  await press(admin, 'Decline');
  await expect(conversationOf(page)).toContainText('Nobody pays for this line');
  expect(ordersAt(2)).toBe(0);
});

it('an admin picks the package for a plan change, and a customer withdraws a fault report', async () => {
  const { call, email } = await addCustomer(portal, 'Changer', [portal.lines[3]]);
  const { askId } = await call(createAsk, {
    requestId: randomUUID(),
    kind: 'plan_change',
    serviceLineNumber: numberOf(3),
    note: 'About 1 TB',
  });
  const admin = await browser.openAs(ADMIN, `/service-requests/${askId}`);
  await button(admin, 'Approve').click();
  await admin.getByRole('combobox', { name: 'Package' }).selectOption(PRODUCT_ID);
  await expect(admin.getByRole('dialog')).toContainText('$249.90 a month');
  await press(admin, 'Approve and Order');
  await expect(conversationOf(admin)).toContainText('The new plan starts on');
  expect(simulated(3).delayedProductId).toBe(PRODUCT_ID);

  const page = await browser.openAs(email, lineAt(3), PHONE);
  await lineAction(page, 'Report a Fault');
  await page.getByLabel('What is wrong?').fill('Slow since noon');
  await press(page, 'Send Request');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('What the portal saw');
  await checkPage(page, 'fault-report');
  await button(page, 'Withdraw').click();
  await press(page, 'Withdraw');
  await expect(conversationOf(page)).toContainText('Withdrawn');
});
