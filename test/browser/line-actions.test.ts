import { it } from 'vitest';
import { cycleAt, planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, PASSWORD, usePortal } from '../support/portal';

const portal = usePortal({ lines: 9 });
const browser = useBrowser(portal);

it('an admin sees the price and date of each line action, then does it', async () => {
  const { serviceLineNumber } = portal.lines[0];
  const simulated = () => lines(portal.store).get(serviceLineNumber);
  const page = await browser.newPage();
  await page.goto(`/telemetry/${serviceLineNumber}`);
  await page.getByLabel('Email').fill(ADMIN);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.getByLabel('Password').press('Enter');
  const dialog = page.getByRole('dialog');
  const open = async (name) => {
    await expect(dialog).toBeHidden();
    await page.getByRole('button', { name: 'Line Actions' }).click();
    await page.getByRole('menuitem', { name }).click();
  };
  const confirm = (name) => dialog.getByRole('button', { name, exact: true });
  const expectTerms = (price, effective) =>
    expect(dialog.getByRole('definition')).toHaveText([price, effective]);
  const billDate = new Date(cycleAt(simulated(), portal.clock.now()).end).toLocaleDateString(
    'en-US',
    { timeZone: 'UTC', dateStyle: 'medium' },
  );
  // $40 for access, with four blocks of 50 GB at $25 or one of 500 GB at $125.
  const [{ count }] = planOf(portal.store, simulated()).recurring[0].blocks;
  const monthly = count === 4 ? '$140.00' : '$165.00';

  await open('Top Up Data');
  await dialog.getByLabel('Blocks of 50 GB').fill('3');
  await expectTerms('$75.00 once, before tax, for 150 GB', `Now, until ${billDate}`);
  await checkPage(page, 'top-up');
  await confirm('Buy Top-Up').dblclick();
  await open('Change Recurring Data');
  expect(planOf(portal.store, simulated()).topUps).toMatchObject([{ count: 3 }]);
  await dialog.getByLabel(/^50 GB block/).fill('2');
  await dialog.getByLabel(/^500 GB block/).fill('');
  const change = `From ${monthly} to $90.00 a month, before tax`;
  await dialog.getByLabel('Apply to this cycle too').check();
  await expectTerms(
    change,
    `Added blocks now, charged for this cycle too. Removed ones on ${billDate}`,
  );
  await dialog.getByLabel('Apply to this cycle too').uncheck();
  await expectTerms(change, `On ${billDate}`);
  await confirm('Change Data').click();
  await open('Overage');
  await expectTerms('$25.00 for each 50 GB past the allowance', 'Now');
  await confirm('Opt In').click();
  await open('Rename');
  await dialog.getByLabel('Service Line Name').fill('Renamed Site');
  await expectTerms('No charge', 'Now');
  await confirm('Rename').click();
  await expect(page.getByRole('heading', { name: 'Renamed Site' })).toBeVisible();
  await open('Cancel Service');
  const saving = `Expect to pay for this cycle in full. It then saves ${monthly} a month, before tax.`;
  await expectTerms(saving, `At the cycle's end, on ${billDate}`);
  await confirm('End Service').click();
  await expect(page.getByText(/^Ends on/)).toBeVisible();
  await open('Resume Service');
  await expectTerms(
    'Local Priority: $90.00 a month, before tax',
    `Now: it will no longer end on ${billDate}`,
  );
  await confirm('Resume').click();
  await expect(page.getByText(/^Ends on/)).toBeHidden();
  expect(simulated()).toMatchObject({
    active: true,
    endDate: null,
    optInProductId: expect.any(String),
  });

  await open('Cancel Service');
  await dialog.getByLabel('End it now').check();
  await expectTerms(saving, 'Now');
  await expect(dialog).toContainText('The site loses its connection at once.');
  await confirm('End Service').click();
  await expect(dialog).toBeHidden();
  expect(simulated().active).toBe(false);

  // A link from elsewhere led here through sign-in, so the portal has no previous page.
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(page).toHaveURL('/');
});

it('refuses a purchase whose dialog shows a price that is out of date', async () => {
  const { serviceLineNumber } = portal.lines[8];
  const held = () => planOf(portal.store, lines(portal.store).get(serviceLineNumber));
  const before = structuredClone(held());
  const page = await browser.openAs(ADMIN, `/telemetry/${serviceLineNumber}`);
  await page.route('**/command-previews', async (route) => {
    const preview = await (await route.fetch()).json();
    preview.items[0].plan.price[0].amount = '1.00';
    await route.fulfill({ json: preview });
  });
  const dialog = page.getByRole('dialog');
  for (const [action, button, refusal] of [
    ['Top Up Data', 'Buy Top-Up', 'This would cost 25.00 USD, not 1.00 USD'],
    ['Change Recurring Data', 'Change Data', 'Nothing was changed'],
  ]) {
    await page.getByRole('button', { name: 'Line Actions' }).click();
    await page.getByRole('menuitem', { name: action }).click();
    await dialog.getByRole('button', { name: button, exact: true }).click();
    await expect(dialog).toContainText(refusal);
    await dialog.getByRole('button', { name: 'Cancel', exact: true }).click();
    await expect(dialog).toBeHidden();
  }
  expect(held()).toEqual(before);
});
