import { randomUUID } from 'node:crypto';
import { describe, it } from 'vitest';
import { listAccounts } from '#shared/accounts/contracts';
import { changePackage } from '#shared/catalog/contracts';
import { endService } from '#shared/line-actions/contracts';
import { createPriceItem } from '#shared/pricing/contracts';
import { draftStatements } from '#shared/statements/contracts';
import { setDefaultItem } from '#shared/statements/price-contracts';
import { DAY, toIso } from '#shared/time/durations';
import { setBilling } from '../../infra/simulator/billing/controls';
import { addDemoAccount } from '../../infra/simulator/demo/fleet';
import { addSpareKit } from '../../infra/simulator/demo/spare-kits';
import { cycleAt, findProduct, PRODUCTS } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { addClientOfOld } from '../support/reconciliation';
import { calculate, rowsOf } from '../support/statements';

const portal = usePortal({ lines: 3 });
const browser = useBrowser(portal);
const [, FIXED_1TB, FIXED_40GB] = PRODUCTS;
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

it('a line that is activated opted in is listed as having no ceiling', async () => {
  addSpareKit(portal.store, 'KIT72000001');
  const page = await browser.openAs(ADMIN, '/configs/automated-activations');
  await press(page, 'Activate Starlink');
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Opt in to overage')).not.toBeChecked();
  await expect(dialog).toContainText(/up to 30 minutes.*first allowance is partial/);
  // The dialog asks for the account only where there are several.
  if ((await portal.admin(listAccounts)).items.length > 1)
    await dialog.getByLabel('Starlink Account').selectOption(portal.accountNumber);
  await dialog.getByLabel('Service Line Name').fill('Unlimited Site');
  await dialog.getByLabel('Kit ID').fill('KIT72000001');
  await dialog.getByLabel('Product').selectOption({ label: FIXED_1TB.name });
  await dialog.getByLabel(/^Address/).fill('1 Test Street, Harare, Zimbabwe');
  await dialog.getByLabel('Latitude').fill('-17.8');
  await dialog.getByLabel('Longitude').fill('31.1');
  await dialog.getByLabel('Opt in to overage').check();
  await checkPage(page, 'activation-overage');
  await press(dialog, 'Submit Request');
  await expect(dialog).toBeHidden();
  await portal.settle();
  await page.goto('/attention?kind=no_ceiling');
  await expect(page.getByRole('listitem').filter({ hasText: 'No Ceiling' }).last()).toContainText(
    'Unlimited Site',
  );
});

it('a resume says that a downgrade stays pending, and keeps it', async () => {
  const { serviceLineNumber } = portal.lines[1];
  await portal.admin(changePackage, {
    serviceLineNumber,
    productId: FIXED_40GB.productReferenceId,
    recurringDataBlocks: [],
    applies: 'next_bill_date',
    changeId: randomUUID(),
  });
  await portal.admin(endService, { serviceLineNumber, endNow: false });
  const page = await browser.openAs(ADMIN, `/telemetry/${serviceLineNumber}`);
  await press(page, 'Line Actions');
  await page.getByRole('menuitem', { name: 'Resume Service' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('The change to Business Fixed 40 GB stays pending');
  await expect(dialog).toContainText('$70.00 a month');
  await checkPage(page, 'resume-pending');
  await press(dialog, 'Resume');
  await expect(dialog).toBeHidden();
  expect(lines(portal.store).get(serviceLineNumber)).toMatchObject({
    endDate: null,
    delayedProductId: FIXED_40GB.productReferenceId,
  });
});

it('deleting or retyping a price-list item says what uses it', async () => {
  const item = { productType: 'Services', name: 'Office', price: '300', currency: 'USD' };
  const { itemId } = await portal.admin(createPriceItem, item);
  await portal.admin(setDefaultItem, {
    productKey: `plan:${FIXED_1TB.productReferenceId}`,
    itemId,
  });
  const page = await browser.openAs(ADMIN, '/configs/platform-pricing');
  const dialog = page.getByRole('dialog');
  await press(page, 'Delete Office');
  await expect(dialog).toContainText('The price of Business Fixed 1 TB');
  await checkPage(page, 'item-uses');
  await press(dialog, 'Cancel');
  await press(page, 'Edit Office');
  await dialog.getByLabel('Billing').selectOption('one_off');
  await expect(dialog).toContainText('The price of Business Fixed 1 TB');
});

it('connecting an account names a refused product list', async () => {
  const second = addDemoAccount(portal.store, 'Second Reseller', 1, portal.clock.now());
  setBilling(portal.store, second.accountNumber, { refusesProducts: true });
  const page = await browser.openAs(ADMIN, '/configs/starlink-accounts');
  await press(page, 'Connect Account');
  await page.getByLabel('Client ID').fill(second.clientId);
  await page.getByLabel('API Key').fill(second.clientSecret);
  await press(page, 'Save Credentials');
  await expect(page.getByText('Starlink refuses the product list')).toBeVisible();
});

describe('an early end', () => {
  // Its clock is moved to the cycle's end.
  const other = usePortal({ lines: 1 });
  const otherBrowser = useBrowser(other);

  it('a client who is let off the rest of the cycle pays to the last day of service', async () => {
    const line = other.lines[0];
    await addClientOfOld(other, 'Leaving', [line]);
    const page = await otherBrowser.openAs(ADMIN, `/telemetry/${line.serviceLineNumber}`);
    await press(page, 'Line Actions');
    await page.getByRole('menuitem', { name: 'Cancel Service' }).click();
    const dialog = page.getByRole('dialog');
    await dialog.getByLabel('End it now').check();
    const choice = dialog.getByLabel('The client pays');
    await expect(choice).toContainText("As usual: to the cycle's end");
    await choice.selectOption({ label: 'To the last day of service' });
    await checkPage(page, 'cancel-client-pays');
    await press(dialog, 'End Service');
    await expect(dialog).toBeHidden();

    const { start, end } = cycleAt(line, other.clock.now());
    const daysServed = Math.ceil((other.clock.now() - start) / DAY);
    other.clock.set(end);
    const month = toIso(end - DAY).slice(0, 7);
    await calculate(other, draftStatements, month);
    expect((await rowsOf(other, month)).find((row) => row.kind === 'plan')).toMatchObject({
      daysCharged: daysServed,
      cost: { amount: findProduct(line.productReferenceId).price.toFixed(2) },
    });
  });
});
