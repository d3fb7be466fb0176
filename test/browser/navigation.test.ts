import { beforeAll, describe, expect as expectValue, it } from 'vitest';
import { renameLine } from '#shared/line-actions/contracts';
import { submitRequest } from '#shared/requests/contracts';
import { MINUTE } from '#shared/time/durations';
import { silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { paths } from '../../web/src/lib/paths';
import { checkPage, expect, holdNext, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { addBilledClient, invoice } from '../support/receivables';
import { lineRequest } from '../support/requests';

const portal = usePortal({ lines: 3 });
const browser = useBrowser(portal);
const PHONE = { viewport: { width: 375, height: 740 } };
const TECH = 'tech@example.com';
let issued;
let order;

beforeAll(async () => {
  const [dark, , sold] = portal.lines;
  await portal.admin(renameLine, { serviceLineNumber: dark.serviceLineNumber, nickname: 'Tete' });
  await portal.addClient('Imaginary Bank', [dark]);
  await portal.addUser(TECH, 'tech_admin');
  issued = await invoice(portal, await addBilledClient(portal, 'Pretend Mill'), '1250');
  order = lineRequest('unlocking', sold, { reason: 'Sold to a bakery' });
  await portal.admin(submitRequest, order);
  addSpareKit(portal.store, 'KIT55500001', portal.accountNumber);
  await portal.fire('telemetry');
  silenceLine(portal.store, dark.serviceLineNumber, portal.clock.now());
  await portal.passTime(20 * MINUTE);
});

const heading = (name) => (page) => page.getByRole('heading', { level: 1, name });
const dialog = (name) => (page) => page.getByRole('dialog', { name });

/** Each job, what is clicked to get there, and what must then be on the screen. */
const DAILY_JOBS = [
  ['See what is wrong', ['Needs Attention'], heading('Needs Attention')],
  ['Diagnose a line that is down', ['Needs Attention', 'Diagnose'], heading('Tete')],
  ['Act on many lines', ['Fleet'], heading('Fleet')],
  ['Follow an incident', ['Fleet pages', 'Incidents'], heading('Incidents')],
  ['Follow bulk work', ['Fleet pages', 'Batch History'], heading('Batch History')],
  ['Set top-up rules', ['Fleet pages', 'Data Rules'], heading('Data Rules')],
  ['Activate a line', ['New', 'New Activation'], dialog('Activate Starlink')],
  ['Move a line', ['New', 'New Address Change'], dialog('Change Address')],
  ['Release a kit', ['New', 'New Unlocking Request'], dialog('Request Unlocking')],
  ['Follow orders', ['Orders'], heading('Orders')],
  ['Answer a customer', ['Orders pages', 'Service Requests'], heading('Service Requests')],
  ['Follow a rollout', ['Orders pages', 'Rollouts'], heading('Rollouts')],
  ['Find a spare kit', ['Inventory'], heading('Kit Stock')],
  ['Book in kits', ['New', 'Add Kits'], heading('Add/Adopt Starlink')],
  ['Change WiFi', ['Inventory pages', 'Routers'], heading('Router Configurations')],
  ['Add a client', ['New', 'New Client'], dialog(/Client/)],
  ['Look up a client', ['Clients', 'Imaginary Bank'], heading('Imaginary Bank')],
  ['See revenue', ['Billing'], heading('Billing')],
  ['Close a month', ['Billing pages', 'Month End'], heading('Month End')],
  ['Read statements', ['Billing pages', 'Statements'], heading('Billing Cycles')],
  ['Issue an invoice', ['New', 'New Invoice'], dialog(/Invoice/)],
  ['Record a payment', ['New', 'Record Payment'], dialog(/Payment/)],
  ['Book a bank statement', ['Billing pages', 'Bank Import'], heading('Bank Import')],
  ['Chase debt', ['Billing pages', 'Aged Debt'], heading('Aged Debt')],
  ["Check Starlink's bill", ['Billing pages', 'Reconciliation'], heading('Reconciliation')],
  ['Report on uptime', ['Analytics'], heading('Analytics')],
  ['Invite a user', ['New', 'Invite User'], dialog(/Invite/)],
] as const;

/** The first click is in the navigation. The second is in the menu that it opened, or on the page. */
async function follow(page, [first, ...rest]) {
  const banner = page.getByRole('banner');
  const isMenu = first === 'New' || first.endsWith(' pages');
  await banner.getByRole(isMenu ? 'button' : 'link', { name: first }).click();
  for (const name of rest) {
    const target = isMenu
      ? page.getByRole('menuitem', { name, exact: true })
      : page.getByRole('main').getByRole('link', { name });
    await target.first().click();
  }
}

describe('the navigation', () => {
  it('reaches every daily job in at most two clicks', async () => {
    const page = await browser.openAs(ADMIN, paths.security);
    await page.evaluate(() => addEventListener('click', () => window.clicks++, true));
    for (const [job, steps, result] of DAILY_JOBS) {
      await page.evaluate(() => (window.clicks = 0));
      await follow(page, steps);
      await expect(result(page), job).toBeVisible();
      expectValue(await page.evaluate(() => window.clicks), job).toBeLessThanOrEqual(2);
      await page.keyboard.press('Escape');
      await expect(page.getByRole('dialog')).toBeHidden();
    }
  });

  it('marks the area of a page under Configs, and offers a role only what it may start', async () => {
    const page = await browser.openAs(TECH, paths.automatedActivations);
    const current = page.getByRole('navigation', { name: 'Main' }).locator('[aria-current=page]');
    await expect(current).toHaveText('Orders');
    await follow(page, ['New']);
    await expect(page.getByRole('menuitem', { name: 'New Client' })).toBeVisible();
    await expect(page.getByRole('menuitem', { name: /Activation|Invoice|Invite/ })).toHaveCount(0);
    await checkPage(page, 'new-menu');
  });

  it('opens a dialog again on the same page, and not on a reload', async () => {
    const page = await browser.openAs(ADMIN, paths.payments);
    for (let round = 0; round < 2; round++) {
      await page.keyboard.press('Escape');
      await follow(page, ['New', 'Record Payment']);
      await expect(page.getByRole('dialog')).toBeVisible();
      await expect(page).toHaveURL(paths.payments);
    }
    await page.reload();
    await expect(heading('Payments')(page)).toBeVisible();
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  it('reaches the areas and the Billing tabs on a phone', async () => {
    const page = await browser.openAs(ADMIN, paths.security, PHONE);
    await page.getByRole('button', { name: 'Menu', exact: true }).click();
    await checkPage(page, 'phone-menu');
    await follow(page, ['Billing pages', 'Invoices']);
    await expect(page.getByRole('navigation', { name: 'Main' })).toBeHidden();
    await page.getByRole('button', { name: 'Billing: Invoices' }).click();
    await checkPage(page, 'billing-tabs');
    await page.getByRole('menuitem', { name: 'Aged Debt' }).click();
    await expect(heading('Aged Debt')(page)).toBeInViewport();
  });
});

describe('Ctrl-K', () => {
  async function pasteAndEnter(page, text) {
    await page.getByRole('dialog').getByRole('combobox').fill(text);
    await page.keyboard.press('Enter');
  }

  it('opens whatever was pasted, with an Enter that comes before the results', async () => {
    const [{ serviceLineNumber }] = portal.lines;
    const [{ userTerminalId }] = terminalsOf(portal.store, serviceLineNumber);
    const page = await browser.openAs(ADMIN, paths.security);
    await expect(heading('Security')(page)).toBeVisible();
    for (const [pasted, address] of [
      [` ut${userTerminalId} `, paths.line(serviceLineNumber)],
      [issued.number, paths.invoice(issued.invoiceId)],
      ['bakery sold', `${paths.automatedUnlocking}/workflow/${order.requestId}`],
      ['kit55500001', `${paths.kitStock}?search=KIT55500001`],
      [TECH, `${paths.userManagement}?search=tech%40example.com`],
      ['Tete bank', paths.line(serviceLineNumber)],
      ['aged debt', paths.agedDebt],
      ['record payment', paths.payments],
    ]) {
      await page.keyboard.press('Control+k');
      await pasteAndEnter(page, pasted);
      await expect(page).toHaveURL(address);
      await expect(dialog('Search')(page)).toBeHidden();
    }
    await expect(dialog(/Payment/)(page)).toBeVisible();
  });

  it('keeps what is typed before its code has arrived', async () => {
    const page = await browser.openAs(ADMIN, paths.security);
    await expect(heading('Security')(page)).toBeVisible();
    const held = await holdNext(page, '**/search-dialog*');
    await page.keyboard.press('Control+k');
    const route = await held();
    await page.keyboard.type('bank tetee');
    await page.keyboard.press('Backspace');
    await page.keyboard.press('Enter');
    await route.continue();
    await expect(page).toHaveURL(paths.line(portal.lines[0].serviceLineNumber));
  });

  it('is one tap away on a phone, and stays open when nothing matches', async () => {
    const page = await browser.openAs(ADMIN, paths.security, PHONE);
    await page.getByRole('button', { name: 'Find anything' }).click();
    await pasteAndEnter(page, 'no such thing');
    await expect(page.getByText('Nothing matches')).toBeVisible();
    await checkPage(page, 'search-empty');
    await page.getByRole('combobox').fill('pretend');
    await expect(page.getByRole('option')).toHaveText([/Pretend Mill/, new RegExp(issued.number)]);
    await checkPage(page, 'search-found');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(paths.invoice(issued.invoiceId));
  });
});

describe('the staff home', () => {
  const figures = (page) => page.getByRole('list', { name: "Today's figures" }).getByRole('link');

  it('leads with figures that open their rows, above a list and a map that end together', async () => {
    const page = await browser.openAs(ADMIN);
    const figure = (name) => figures(page).filter({ hasText: name });
    await expect(figure(/^Billed this month/)).toContainText('$1,250.00');
    await expect(figure(/^Down/)).toContainText('Down 1 ');
    await expect(figure(/^Orders/)).toContainText('Orders waiting 1 ');
    await expect(page.getByRole('link', { name: /^Needs Attention \d+$/ })).toBeVisible();
    const bottomOf = async (locator) => {
      const { y, height } = await locator.boundingBox();
      return y + height;
    };
    const list = page.getByRole('group', { name: 'Imaginary Bank' }).locator('..');
    const map = page.getByRole('region', { name: 'Fleet map' });
    expectValue(await bottomOf(list)).toBe(await bottomOf(map));
    await checkPage(page, 'home');

    await figure(/^Down/).click();
    await expect(page.getByRole('link', { name: 'Diagnose' })).toHaveCount(1);
    await page.goBack();
    await figure(/^Orders/).click();
    await expect(page.getByRole('row').filter({ hasText: 'Pending approval' })).toHaveCount(1);
    await checkPage(page, 'orders');
  });

  it('keeps money and the checklist from a tech_admin', async () => {
    const page = await browser.openAs(TECH);
    await expect(figures(page)).toHaveText([/^Down 1/, /^Running out/, /^Orders waiting 1/]);
    await expect(page.getByText('Set up your portal')).toBeHidden();
  });

  it('has a checklist that leads to each open step, and can be hidden', async () => {
    const page = await browser.openAs(ADMIN);
    const checklist = page.getByRole('region', { name: 'Set up your portal' });
    await expect(checklist).toContainText('6 of 8 steps done');
    await expect(checklist.getByRole('link')).toHaveText([/outages/, /markup/]);
    await checklist.getByRole('link', { name: 'markup' }).click();
    await expect(heading('Subscription Plans')(page)).toBeVisible();
    await page.goBack();
    await checklist.getByRole('button', { name: 'Hide' }).click();
    await page.reload();
    await expect(figures(page).first()).toContainText('Down 1');
    await expect(checklist).toBeHidden();
  });
});
