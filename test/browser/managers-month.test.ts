import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { beforeAll, it } from 'vitest';
import { approveAsk, listAsks } from '#shared/asks/contracts';
import { issueMonth } from '#shared/invoices/contracts';
import { setBuyingLimits } from '#shared/purchases/contracts';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { MONTH_PORTAL, setUpMonth } from '../support/client-month';
import { closeMonth } from '../support/invoices';
import { lastMailTo } from '../support/mail';
import { hasPoppler, pagesOf } from '../support/pdf';
import { usePortal } from '../support/portal';
import { priceLocalPlan } from '../support/self-service';

const portal = usePortal(MONTH_PORTAL);
const browser = useBrowser(portal);
const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true };
let alpha, clinic;

// The reseller has set its prices and the client's limits, and has invoiced last month.
beforeAll(async () => {
  ({ alpha, clinic } = await setUpMonth(portal));
  await priceLocalPlan(portal);
  const limits = { monthlyAmount: '100', currency: 'USD', blocksPerLine: 3, offersAdvice: false };
  await portal.admin(setBuyingLimits, { clientId: alpha, isOn: true, ...limits });
  await closeMonth(portal, '2027-02');
  await portal.admin(issueMonth, { month: '2027-02', requestId: randomUUID() });
  await portal.settle();
}, 180_000);

const button = (scope, name) => scope.getByRole('button', { name, exact: true });
const region = (page, name) => page.getByRole('region', { name });
const confirm = (page, name) => button(page.getByRole('dialog'), name).tap();

async function openFromMenu(page, name) {
  await button(page, 'Menu').tap();
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name }).tap();
}

async function readPdf(page, scope) {
  const saved = page.waitForEvent('download');
  await button(scope, 'Download PDF').tap();
  const bytes = readFileSync(await (await saved).path());
  return pagesOf(bytes).join('');
}

async function buyWhatIsRunningOut(page) {
  const low = region(page, 'Running Out of Data');
  await expect(low).toContainText(/Hill Clinic.*90 of 100 GB/);
  await button(low, 'Buy Data').tap();
  await confirm(page, 'Buy for $33.00');
  await expect(page.getByText('Data bought for $33.00')).toBeVisible();
  const { topUps } = planOf(portal.store, lines(portal.store).get(clinic.serviceLineNumber));
  expect(topUps).toHaveLength(1);
  await expect(low).toContainText('90 of 150 GB');
}

async function reportFault(page) {
  await button(region(page, 'Down Now'), 'Report a Fault').tap();
  await page.getByLabel('What is wrong?').fill('No lights on the router');
  await confirm(page, 'Send Request');
  await expect(region(page, 'Conversation')).toContainText('No lights on the router');

  const [{ askId }] = (await portal.admin(listAsks)).items;
  await portal.admin(approveAsk, { askId, note: 'A new power supply is on its way' });
  await expect(region(page, 'Conversation')).toContainText('A new power supply is on its way');
}

async function inviteColleague(page) {
  await openFromMenu(page, 'Team');
  await button(page, 'Invite').tap();
  await page.getByRole('dialog').getByLabel('Email').fill('colleague@example.com');
  await confirm(page, 'Send Invitation');
  await expect(page.getByRole('row', { name: /colleague@example.com/ })).toBeVisible();
  await portal.settle();
  expect(lastMailTo(portal, 'colleague@example.com').link).toContain(portal.origin);
}

it.skipIf(!hasPoppler)(
  'an IT manager gets through a month on a phone, and staff only approve',
  { timeout: 300_000 },
  async () => {
    const page = await browser.openAs('alpha@example.com', '/', PHONE);
    await expect(button(page, 'Buy Data')).toBeVisible();
    await checkPage(page, 'month-on-a-phone');
    await buyWhatIsRunningOut(page);
    await reportFault(page);
    await inviteColleague(page);

    await openFromMenu(page, 'Invoices');
    const invoice = await readPdf(page, region(page, 'Invoices and Credit Notes'));
    expect(invoice).toMatch(/Alpha Mining Ltd[^]*Account 000 111 222[^]*Hill Clinic/);

    await openFromMenu(page, 'Service Report');
    await expect(region(page, 'By Cost Centre')).toBeVisible();
    expect(await readPdf(page, page)).toMatch(/February 2027[^]*Health 30\.50 99\.845%/);
  },
);
