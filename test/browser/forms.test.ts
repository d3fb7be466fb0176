import { it } from 'vitest';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 3 });
const browser = useBrowser(portal);

/** The bodies of the writes that the page sends to paths with this ending. */
function watchWrites(page, ending) {
  const bodies = [];
  page.on('request', (request) => {
    const isWrite = ['POST', 'PUT'].includes(request.method());
    if (isWrite && request.url().endsWith(ending)) bodies.push(request.postDataJSON());
  });
  return bodies;
}

async function openLineAction(page, name) {
  await page.getByRole('button', { name: 'Line Actions' }).click();
  await page.getByRole('menuitem', { name }).click();
  return page.getByRole('dialog');
}

it("checks by the contract, places the server's refusal, and submits on Enter", async () => {
  const page = await browser.openAs(ADMIN, '/configs/notices');
  const sent = watchWrites(page, '/webhooks');
  await page.getByRole('button', { name: 'Add Webhook' }).click();
  const dialog = page.getByRole('dialog');
  const address = dialog.getByLabel('Webhook address');
  const minutes = dialog.getByLabel('Minutes offline');
  await dialog.getByLabel('Lines').selectOption('All (staff)');
  await address.fill('not an address');
  await minutes.fill('2');
  await address.press('Enter');
  await expect(minutes).toHaveAccessibleDescription(/5.*1,?440/);
  await expect(minutes).toBeFocused();
  expect(sent).toEqual([]);

  await minutes.fill('15');
  await minutes.press('Enter');
  await expect(address).toHaveAccessibleDescription(/Enter an address/);
  await expect(address).toBeFocused();
  await expect(dialog.getByRole('alert')).toHaveCount(1);
  expect(sent).toMatchObject([{ address: 'not an address', offlineMinutes: 15 }]);
  await checkPage(page, 'form-refused');

  await address.fill('another');
  await expect(dialog.getByRole('alert')).toHaveCount(0);
});

it('renames on Enter, but buys and cancels only by the button', async () => {
  const page = await browser.openAs(ADMIN, `/telemetry/${portal.lines[0].serviceLineNumber}`);
  const topUps = watchWrites(page, '/top-ups');
  const cancellations = watchWrites(page, '/cancellation');

  const dialog = await openLineAction(page, 'Cancel Service');
  await dialog.getByLabel('Reason').press('Enter');
  await dialog.getByRole('button', { name: 'Cancel', exact: true }).click();

  await openLineAction(page, 'Top Up Data');
  await dialog.getByLabel('Blocks of').press('Enter');
  await dialog.getByLabel('Blocks of').fill('2');
  await dialog.getByRole('button', { name: 'Buy Top-Up' }).click();
  await expect(page.getByText('Top-up bought')).toBeVisible();

  await openLineAction(page, 'Rename');
  await dialog.getByLabel('Service Line Name').fill('Example Quarry');
  await dialog.getByLabel('Service Line Name').press('Enter');
  await expect(page.getByRole('heading', { name: 'Example Quarry' })).toBeVisible();
  expect(topUps).toMatchObject([{ count: 2 }]);
  expect(cancellations).toEqual([]);
});
