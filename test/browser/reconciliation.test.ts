import { it } from 'vitest';
import { draftStatements } from '#shared/statements/contracts';
import { setMarkup } from '#shared/statements/terms-contracts';
import { DAY } from '#shared/time/durations';
import * as starlink from '../../infra/simulator/billing/controls';
import { credentials } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import {
  addClientOfOld,
  BLOCK,
  LOCAL,
  openPool,
  readPools,
  syncInvoices,
} from '../support/reconciliation';
import { calculate, sell } from '../support/statements';

const LARGE = 'demo-business-fixed-2tb-usd';

const portal = usePortal({ lines: 3, connected: false });
const browser = useBrowser(portal);
let isConnected = false;

/** Two lines at $480 a month, of which one has a client, and one on a block plan. */
async function setUp() {
  const [sold, spare, onBlocks] = portal.lines.map((line) => line.serviceLineNumber);
  if (!isConnected) {
    const at = portal.clock.now() - 200 * DAY;
    const blocks = [{ productId: BLOCK, count: 1 }];
    starlink.restartLine(portal.store, sold, { productId: LARGE, at });
    starlink.restartLine(portal.store, spare, { productId: LARGE, at });
    starlink.restartLine(portal.store, onBlocks, { productId: LOCAL, blocks, at });
    await portal.connect();
    await addClientOfOld(portal, 'Acme', [portal.lines[0], portal.lines[2]]);
    isConnected = true;
  }
  return { sold, onBlocks };
}

it('an admin sees what was lost and where, and accepts a finding', async () => {
  const { sold } = await setUp();
  await sell(portal, `plan:${LARGE}`, 'Internet', '600');
  const { store, accountNumber } = portal;
  const { invoiceId } = starlink.invoicesOf(store, accountNumber, portal.clock.now()).at(-1);
  const repriced = { kind: 'repriced', serviceLineNumber: sold, unitPrice: 520 };
  starlink.plantInvoiceError(store, invoiceId, repriced);
  starlink.plantInvoiceError(store, invoiceId, { kind: 'extra', line: { unitPrice: 349 } });
  starlink.setInvoiceState(store, invoiceId, 'unpaid');

  const page = await browser.openAs(ADMIN, '/configs/reconciliation');
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  await click('Sync Invoices');
  const lost = page.getByRole('group', { name: /^Lost in/ });
  await expect(lost).toContainText('$520.00');
  await expect(page.getByText(/to Starlink is overdue/)).toBeVisible();
  await expect(page.getByText('Invoiced 1 × $520.00. Expected $480.00')).toBeVisible();
  await checkPage(page, 'reconciliation');

  await page.getByRole('button', { name: /^Lines with no client/ }).click();
  await expect(page.getByRole('button', { name: 'Accept', exact: true })).toHaveCount(1);
  await click('Accept');
  await page.getByLabel('Note').fill('Our own office');
  await click('Accept Finding');
  await expect(lost).toContainText('2 findings to review, with $40.00 of the loss');
  await page.getByRole('group', { name: 'State' }).getByText('Accepted').click();
  await expect(page.getByText(/Our own office/)).toBeVisible();

  await page.getByRole('tab', { name: 'Margin by Client' }).click();
  await expect(page.getByRole('row', { name: /Acme/ })).toContainText(/Invoiced.* cost/);
  await page.getByRole('link', { name: 'Open Invoice' }).click();
  await expect(page.getByRole('group', { name: 'In Findings' })).toContainText('$869.00');
});

it("a statement's margin follows an overcharge on Starlink's invoice", async () => {
  const { sold } = await setUp();
  const { store, accountNumber } = portal;
  const [before, newest] = starlink.invoicesOf(store, accountNumber, portal.clock.now()).slice(-2);
  const repriced = { kind: 'repriced', serviceLineNumber: sold, unitPrice: 495 };
  // An invoice is read again when its total changes.
  starlink.plantInvoiceError(store, before.invoiceId, repriced);
  await portal.admin(setMarkup, { percent: '25' });
  const month = new Date(Date.parse(newest.invoiceDate) - DAY).toISOString().slice(0, 7);
  await calculate(portal, draftStatements, month);
  await syncInvoices(portal);

  const page = await browser.openAs(ADMIN, `/configs/statements?month=${month}`);
  const stat = (name) => page.getByRole('group', { name, exact: true });
  await expect(stat('Starlink Cost')).toContainText('$15.00 more than expected');
  await expect(stat('Margin')).toContainText('Invoiced cost');
  await expect(page.getByRole('row', { name: /Acme/ })).toContainText('Invoiced cost');
  await checkPage(page, 'statements-invoiced');
  await page.getByRole('link', { name: 'Acme' }).click();
  await expect(page.getByRole('columnheader', { name: 'Expected Cost' })).toBeVisible();
  await expect(stat('Starlink Cost')).toContainText('$15.00 more than expected');
  await checkPage(page, 'statement-invoiced');
});

it('says which permission is missing, until it is given', async () => {
  await setUp();
  const { store, credential } = portal;
  const page = await browser.openAs(ADMIN, '/configs/reconciliation');
  const sync = () => page.getByRole('button', { name: 'Sync Invoices' }).click();
  const notice = page.getByText(/Financial, View permission/);
  credentials(store).put(credential.clientId, { ...credential, forbiddenPaths: ['/billing'] });
  try {
    await sync();
    await expect(notice).toContainText(portal.accountNumber);
  } finally {
    credentials(store).put(credential.clientId, credential);
  }
  await portal.settle();
  await sync();
  await expect(notice).toBeHidden();
});

it('pools show once the account has one, and an admin adds a line and turns on top-up', async () => {
  const { onBlocks } = await setUp();
  const page = await browser.openAs(ADMIN, '/configs');
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const card = page.getByRole('link', { name: /Data Pools/ });
  await expect(page.getByRole('link', { name: /Product Configurations/ })).toBeVisible();
  await expect(card).toHaveCount(0);

  openPool(portal, 'farms');
  await readPools(portal);
  await page.reload();
  await card.click();
  await page.getByRole('link', { name: 'Farms' }).click();
  await click('Add Line');
  await page.getByRole('radio', { name: onBlocks }).check();
  await click('Add to Pool');
  await expect(page.getByRole('row', { name: onBlocks })).toContainText('100.0%');

  await click('Turn On');
  await page.getByRole('dialog').getByRole('button', { name: 'Turn On' }).click();
  await expect(page.getByRole('button', { name: 'Turn Off' })).toBeVisible();
  await checkPage(page, 'pool');
});
