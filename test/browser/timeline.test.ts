import { randomUUID } from 'node:crypto';
import { beforeAll, it } from 'vitest';
import { assignLines } from '#shared/clients/contracts';
import { topUpLine } from '#shared/line-actions/contracts';
import { addClientNote } from '#shared/notes/contracts';
import { MINUTE } from '#shared/time/durations';
import { refreshLineUsage } from '#shared/usage/contracts';
import { silenceLine } from '../../infra/simulator/conditions';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { addBilledClient, invoice, pay } from '../support/receivables';

const portal = usePortal({ lines: 8 });
const { openAs } = useBrowser(portal);
const CUSTOMER = 'customer@example.com';
const numberAt = (position) => portal.lines[position].serviceLineNumber;
const button = (within, name) => within.getByRole('button', { name, exact: true });
const timelineOn = (page) => page.getByRole('region', { name: 'Timeline' });
let clientId;

beforeAll(async () => {
  clientId = await addBilledClient(portal, 'Example Mines');
  await portal.admin(assignLines, { clientId, serviceLineNumbers: [0, 1, 6].map(numberAt) });
  await portal.addUser(CUSTOMER, 'client', [clientId]);
  await portal.addUser('tech@example.com', 'tech_admin');
  await portal.passTime(MINUTE);
  silenceLine(portal.store, numberAt(0), portal.clock.now(), portal.clock.now() + 8 * MINUTE);
  await portal.passTime(10 * MINUTE);
  await portal.admin(topUpLine, {
    serviceLineNumber: numberAt(0),
    purchaseId: randomUUID(),
    count: 1,
  });
  await portal.admin(refreshLineUsage, { serviceLineNumber: numberAt(1) });
  await invoice(portal, clientId, '1200');
  await pay(portal, clientId, '450');
});

it('takes a note on a line, which its client reads only while it is shared', async () => {
  const text = '<b>Cable</b> replaced';
  const page = await openAs(ADMIN, `/telemetry/${numberAt(0)}`);
  const dialog = page.getByRole('dialog');
  await button(page, 'Add Note').click();
  await button(dialog, 'Add Note').click();
  await expect(dialog.getByText('Write a note')).toBeVisible();
  await dialog.getByLabel('Note', { exact: true }).fill(text);
  await checkPage(page, 'add-note');
  await button(dialog, 'Add Note').click();
  const entry = timelineOn(page).getByRole('listitem').filter({ hasText: text });
  await expect(entry).toContainText('Internal');
  await expect(timelineOn(page)).toContainText('Offline for 8 min');
  await checkPage(page, 'line-timeline');

  const theirs = timelineOn(await openAs(CUSTOMER, `/telemetry/${numberAt(0)}`));
  await expect(theirs).toContainText('Top-up of 50 GB');
  await expect(theirs).not.toContainText(/Cable|price|Add Note/);
  const choose = async (name) => {
    await entry.getByRole('button').click();
    await page.getByRole('menuitem', { name }).click();
  };
  await choose('Share with the Client');
  await button(dialog, 'Share').click();
  await expect(theirs).toContainText(text);
  await choose('Delete');
  await button(dialog, 'Delete').click();
  await expect(entry).toHaveCount(0);
  await expect(theirs).not.toContainText('Cable');
});

it("leads a client's page with its figures and problems, and opens its lines from them", async () => {
  const page = await openAs(ADMIN, `/clients/${clientId}`);
  const figure = (name) => page.getByRole('group', { name, exact: true });
  await expect(figure('Balance')).toContainText('$750.00');
  await expect(figure('Revenue')).toContainText('$1,200.00');
  await expect(figure('Uptime')).toContainText('2 outages');
  await expect(page.getByRole('region', { name: 'Open Problems' })).toContainText('Down');
  await expect(timelineOn(page)).toContainText('3 lines assigned');
  await checkPage(page, 'client-hub');

  await button(timelineOn(page), 'Billing').click();
  await expect(timelineOn(page).getByRole('listitem')).toHaveText([/Payment of/, /Invoice/]);
  await page.reload();
  await expect(timelineOn(page).getByRole('listitem')).toHaveCount(2);
  await page.getByRole('link', { name: 'Uptime by site' }).click();
  await expect(page.getByRole('table', { name: 'Fleet' }).getByRole('row')).toHaveCount(4);
});

it('shows a tech_admin no money, and older entries on request', async () => {
  const caller = await portal.addClient('Example Callers');
  for (let count = 1; count <= 16; count++) {
    await portal.admin(addClientNote, {
      clientId: caller.clientId,
      requestId: randomUUID(),
      text: `Call ${count}.`,
    });
  }
  const page = await openAs('tech@example.com', `/clients/${caller.clientId}?timeline=note`);
  await expect(timelineOn(page)).toContainText('Call 16.');
  await expect(timelineOn(page)).not.toContainText('Call 1.');
  await button(page, 'Show Older').click();
  await expect(timelineOn(page)).toContainText('Call 1.');

  await page.goto(`/clients/${clientId}?timeline=note`);
  await button(timelineOn(page), 'Everything').click();
  await expect(timelineOn(page)).toContainText('Top-up of 50 GB');
  await expect(page.getByRole('group', { name: 'Uptime', exact: true })).toContainText('outages');
  await expect(page.getByRole('main')).not.toContainText(/\$|Balance|Margin/);
});

it("gives a customer their client's activity, with the notes that were shared", async () => {
  const write = (text, isShared) =>
    portal.admin(addClientNote, { clientId, requestId: randomUUID(), text, isShared });
  await write('We visit on Monday.', true);
  await write('Slow to pay.', false);
  const page = await openAs(CUSTOMER, '/activity');
  await expect(timelineOn(page)).toContainText('We visit on Monday.');
  await expect(timelineOn(page)).not.toContainText(/Slow to pay|Invoice|\$/);
  await checkPage(page, 'activity');
});

it("opens a client's and a plan's lines from the usage report", async () => {
  const page = await openAs(ADMIN, '/analytics?report=usage');
  await page.getByRole('link', { name: 'Example Mines' }).click();
  const rows = page.getByRole('table', { name: 'Fleet' }).getByRole('row');
  await expect(rows).toHaveCount(4);

  await page.goto('/analytics?report=usage&by=plan');
  const plan = page.getByRole('table', { name: 'Usage' }).getByRole('link').first();
  const name = await plan.innerText();
  await checkPage(page, 'usage-by-plan');
  await plan.click();
  await expect(rows.nth(1)).toContainText(name);
  await expect(rows.filter({ hasNotText: name })).toHaveCount(1);
});
