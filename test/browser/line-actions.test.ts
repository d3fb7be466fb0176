import { it } from 'vitest';
import { planOf } from '../../infra/simulator/plans';
import { lines } from '../../infra/simulator/records';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, PASSWORD, usePortal } from '../support/portal';

const portal = usePortal({ lines: 2 });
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

  await open('Top Up Data');
  await dialog.getByLabel('Blocks of 50 GB').fill('3');
  await expect(dialog).toContainText(/\$75\.00 once.*Now, until \w{3} \d+, \d{4}/);
  await checkPage(page, 'top-up');
  await confirm('Buy Top-Up').dblclick();
  await open('Change Recurring Data');
  expect(planOf(portal.store, simulated()).topUps).toMatchObject([{ count: 3 }]);
  await dialog.getByLabel(/^50 GB block/).fill('2');
  await dialog.getByLabel(/^500 GB block/).fill('');
  await expect(dialog).toContainText('$90.00 a month');
  await confirm('Change Data').click();
  await open('Overage');
  await confirm('Opt In').click();
  await open('Rename');
  await dialog.getByLabel('Service Line Name').fill('Renamed Site');
  await confirm('Rename').click();
  await expect(page.getByRole('heading', { name: 'Renamed Site' })).toBeVisible();
  await open('Cancel Service');
  await confirm('End Service').click();
  await expect(page.getByText(/^Ends on/)).toBeVisible();
  await open('Resume Service');
  await confirm('Resume').click();
  await expect(page.getByText(/^Ends on/)).toBeHidden();
  expect(simulated()).toMatchObject({
    active: true,
    endDate: null,
    optInProductId: expect.any(String),
  });

  // A link from elsewhere led here through sign-in, so the portal has no previous page.
  await page.getByRole('button', { name: 'Back' }).click();
  await expect(page).toHaveURL('/');
});
