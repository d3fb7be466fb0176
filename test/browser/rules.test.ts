import { beforeAll, it } from 'vitest';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';
import { startOnBlocks, use } from '../support/rules';

const portal = usePortal({ lines: 2, connected: false });
const browser = useBrowser(portal);
const numberOf = (position) => portal.lines[position].serviceLineNumber;
const clicker = (page) => (name) => page.getByRole('button', { name, exact: true }).click();

beforeAll(async () => {
  startOnBlocks(portal, numberOf(0), 2);
  use(portal, numberOf(0), { 1: 95, 25: 170 });
  startOnBlocks(portal, numberOf(1), 8);
  use(portal, numberOf(1), { 25: 390, 55: 380, 85: 370, 115: 360, 145: 390, 175: 380 });
  await portal.connect();
});

it('an admin previews a rule, saves it, pauses it, and sees on the line what it bought', async () => {
  const page = await browser.openAs(ADMIN, '/configs/data-rules');
  const click = clicker(page);
  await click('Add Rule');
  await expect(page.getByRole('table', { name: 'Last three cycles' })).toContainText('$75.00');
  await checkPage(page, 'rule-dialog');
  await click('Save Rule');
  await expect(page.getByText('Top up at 90%, up to 2 blocks a cycle')).toBeVisible();
  await portal.fire('data-rule-watch');

  await click('Pause All Rules');
  await expect(page.getByText('Every data rule is paused')).toBeVisible();
  await checkPage(page, 'data-rules');
  await page.goto(`/telemetry/${numberOf(0)}`);
  const section = page.getByRole('region', { name: 'Data Rule' });
  await expect(section).toContainText('Bought 1 block for $25.00.');
});

it("an admin reviews the adviser's evidence and applies its advice", async () => {
  const page = await browser.openAs(ADMIN, '/configs/plan-adviser');
  const click = clicker(page);
  await click('Refresh');
  const row = page.getByRole('row').filter({ hasText: '8 × 50 GB' });
  await expect(row).toContainText('$75.00');
  await checkPage(page, 'plan-adviser');
  await row.getByRole('button', { name: 'Review' }).click();
  await expect(page.getByRole('table', { name: 'Evidence' })).toContainText('$165.00');
  await checkPage(page, 'advice-evidence');
  await click('Apply');
  await click('Apply at Next Cycle');
  await expect(page.getByRole('region', { name: 'Applied' })).toContainText('1 × 500 GB');
});
