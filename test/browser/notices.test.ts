import { beforeAll, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { silenceLine } from '../../infra/simulator/conditions';
import { checkPage, expect, useBrowser } from '../support/browser';
import { runChecks, useReceiver } from '../support/notices';
import { ADMIN, usePortal } from '../support/portal';

const receiver = await useReceiver();
const portal = usePortal({ lines: 12, environment: { WEBHOOK_TEST_ORIGIN: receiver.origin } });
const browser = useBrowser(portal);

beforeAll(async () => {
  const own = portal.lines.filter((_, position) => ![4, 10, 11].includes(position));
  const { clientId } = await portal.addClient('Acme', own);
  await portal.addUser('acme@example.com', 'client', [clientId]);
  await portal.passTime(MINUTE);
  silenceLine(portal.store, portal.lines[0].serviceLineNumber, portal.clock.now());
  await portal.passTime(11 * MINUTE);
});

it('an admin adds recipients, reads what was sent, and mutes a line', async () => {
  const page = await browser.openAs(ADMIN, '/configs/notices');
  const dialog = page.getByRole('dialog');
  const add = () => dialog.getByRole('button', { name: 'Add', exact: true }).click();

  await page.getByRole('button', { name: 'Add E-mail' }).click();
  await dialog.getByLabel('E-mail address').fill('it@example.com');
  await add();
  await expect(dialog).toContainText('Choose staff or a client');
  await dialog.getByLabel('Lines').selectOption('Acme');
  await checkPage(page, 'add-recipient');
  await add();
  await expect(page.getByRole('row', { name: /it@example.com Acme/ })).toBeVisible();

  await page.getByRole('button', { name: 'Add Webhook' }).click();
  await dialog.getByLabel('Webhook address').fill('not an address');
  await dialog.getByLabel('Lines').selectOption('All (staff)');
  await add();
  await expect(dialog.getByRole('alert')).toContainText('Enter an address');
  await dialog.getByLabel('Webhook address').fill(receiver.origin);
  await add();
  await expect(dialog).toContainText('whsec_');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await checkPage(page, 'recipients');

  await runChecks(portal, 0, 2);
  await page.getByRole('tab', { name: 'Deliveries' }).click();
  const sent = page.getByRole('row', { name: /it@example.com.*Delivered/ });
  await sent.getByRole('button').click();
  await expect(dialog).toContainText(portal.lines[0].serviceLineNumber);

  await page.goto(`${portal.origin}/telemetry/${portal.lines[0].serviceLineNumber}`);
  await page.getByRole('button', { name: 'Mute Notices' }).click();
  await dialog.getByRole('button', { name: 'Mute', exact: true }).click();
  await expect(page.getByRole('button', { name: /^Muted until/ })).toBeVisible();
  await page.goto(`${portal.origin}/configs/notices?tab=muted`);
  await page.getByRole('button', { name: 'Unmute' }).click();
  await expect(page.getByText('No muted lines')).toBeVisible();
});

it('staff work through what needs attention, and a client sees their part', async () => {
  const rowsOf = (page) =>
    page.getByRole('list', { name: 'Needs attention' }).getByRole('listitem');
  const page = await browser.openAs(ADMIN, '/attention');
  const dialog = page.getByRole('dialog');
  const down = rowsOf(page)
    .filter({ hasText: portal.lines[0].serviceLineNumber })
    .filter({ hasText: 'Diagnose' });
  await expect(rowsOf(page).filter({ hasText: 'No Terminal' })).toContainText(/\$[\d.]+ a month/);
  await checkPage(page, 'attention');

  await down.getByRole('button', { name: 'Acknowledge' }).click();
  await dialog.getByLabel('Note').fill('Technician on the way');
  await expect(dialog.getByLabel('Snooze')).toHaveValue('0');
  await dialog.getByLabel('Snooze').selectOption('30 days');
  await dialog.getByRole('button', { name: 'Acknowledge' }).click();
  await expect(dialog).toBeHidden();
  await expect(down).toBeHidden();

  const unassigned = rowsOf(page)
    .filter({ hasText: portal.lines[11].serviceLineNumber })
    .filter({ hasText: 'Assign Client' });
  await unassigned.getByRole('button', { name: 'Assign Client' }).click();
  await dialog.getByLabel('Client', { exact: true }).selectOption('Acme');
  await dialog.getByRole('button', { name: 'Assign', exact: true }).click();
  await expect(dialog).toBeHidden();
  await expect(unassigned).toBeHidden();
  await page.getByRole('button', { name: 'Snoozed 1' }).click();
  await expect(down).toContainText('Technician on the way');
  await down.getByRole('button', { name: 'Edit Note' }).click();
  await expect(dialog.getByLabel('Snooze')).toHaveValue('unchanged');
  await dialog.getByRole('button', { name: 'Acknowledge' }).click();
  await expect(dialog).toBeHidden();

  const clientPage = await browser.openAs('acme@example.com', '/attention');
  await expect(rowsOf(clientPage).first()).toContainText(portal.lines[0].serviceLineNumber);
  await expect(clientPage.getByRole('main')).not.toContainText(
    /\$|Technician|Acknowledge|Throttled/,
  );

  await down.getByRole('button', { name: 'Reopen' }).click();
  await expect(page.getByText('Nothing matches')).toBeVisible();

  const { serviceLineNumber } = portal.lines[4];
  await page.goBack();
  await page.getByRole('link', { name: 'Add Terminal' }).click();
  await expect(page).toHaveURL(`/configs/subscriptions?search=${serviceLineNumber}`);
  await expect(page.getByRole('table')).toContainText(serviceLineNumber);

  await portal.addUser('tech@example.com', 'tech_admin');
  const techPage = await browser.openAs('tech@example.com', '/attention');
  await rowsOf(techPage)
    .filter({ hasText: 'No Terminal' })
    .getByRole('link', { name: 'Review Line' })
    .click();
  await expect(techPage.getByRole('region', { name: 'Terminal Data Unavailable' })).toBeVisible();
  await expect(techPage).toHaveURL(`/telemetry/${serviceLineNumber}`);
});

it('shows every row when the address names an unknown kind', async () => {
  const page = await browser.openAs(ADMIN, '/attention?kind=nonsense');
  await expect(page.getByRole('list', { name: 'Needs attention' })).toContainText('No Terminal');
  await expect(page).toHaveURL('/attention');
});
