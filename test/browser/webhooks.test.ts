import { it } from 'vitest';
import { checkPage, expect, useBrowser } from '../support/browser';
import { useReceiver } from '../support/notices';
import { ADMIN, usePortal } from '../support/portal';

const receiver = await useReceiver();
const portal = usePortal({ lines: 1, environment: { WEBHOOK_TEST_ORIGIN: receiver.origin } });
const browser = useBrowser(portal);

it('an admin adds a webhook, reads a failed attempt, and replays it', async () => {
  await portal.addClient('Acme');
  const page = await browser.openAs(ADMIN, '/configs/webhooks');
  const dialog = page.getByRole('dialog');
  const add = () => dialog.getByRole('button', { name: 'Add', exact: true }).click();

  await page.getByRole('button', { name: 'Add Webhook' }).click();
  await dialog.getByLabel('Address').fill(receiver.origin);
  await add();
  await expect(dialog).toContainText('Choose whose events it gets');
  await dialog.getByRole('radio', { name: 'One client' }).check();
  await dialog.getByRole('combobox').selectOption('Acme');
  await checkPage(page, 'add-event-webhook');
  await add();
  await expect(dialog).toContainText('whsec_');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await checkPage(page, 'event-webhooks');

  receiver.status = 500;
  await page.getByRole('row', { name: /Acme/ }).getByRole('link').click();
  await page.getByRole('button', { name: 'Send Test' }).click();
  await expect(page.getByRole('row', { name: /test Queued/ })).toBeVisible();
  await portal.fire('webhooks');
  await page
    .getByRole('row', { name: /Retrying/ })
    .getByRole('button')
    .click();
  await expect(dialog).toContainText('The receiver answered 500');
  await checkPage(page, 'webhook-message');

  receiver.status = 200;
  await dialog.getByRole('button', { name: 'Replay' }).click();
  await expect(dialog).toBeHidden();
  await portal.fire('webhooks');
  await expect(page.getByRole('row', { name: /test Delivered/ })).toBeVisible();
});

it('the API reference shows operations and events, and loads nothing from outside', async () => {
  const page = await browser.openAs(ADMIN, '/configs');
  const origins = new Set();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  await page.goto(`${portal.origin}/api-reference`);
  await page.getByText('POST /payments', { exact: true }).click();
  await expect(page.getByRole('region', { name: '/payments', exact: true })).toContainText(
    'paymentId',
  );

  await page.getByRole('searchbox', { name: 'Search operations' }).fill('listEvents');
  await expect(page.getByText('POST /payments', { exact: true })).toBeHidden();
  await page.getByText('GET /events', { exact: true }).click();
  await page.getByText('Fields of items').click();
  await page.getByText('outage.ended', { exact: true }).click();
  await page.getByText('Fields of data').click();
  await expect(page.getByText('endedAt')).toBeVisible();
  await checkPage(page, 'api-reference');
  expect([...origins]).toEqual([portal.origin]);
});
