import { readFileSync } from 'node:fs';
import { beforeAll, describe, it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { getLineUsage, refreshLineUsage } from '#shared/usage/contracts';
import { lines } from '../../infra/simulator/records';
import { setUsage, setUsageFault } from '../../infra/simulator/usage/controls';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

// The browser's clock is the real one, so the portal's stays within this month and the last.
const today = new Date();
const monthStart = (months) =>
  new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + months));
const isoDay = (date) => date.toISOString().slice(0, 10);
const written = (date) =>
  date.toLocaleDateString('en-US', { timeZone: 'UTC', dateStyle: 'medium' });

const stat = (page, name) => page.getByRole('group', { name, exact: true });

describe('the Data Usage page', () => {
  // It counts the lines of a first round that is under way, which any refresh would change.
  const portal = usePortal({
    lines: 30,
    connected: false,
    environment: { USAGE_BATCH_SIZE: '20', USAGE_BATCHES_PER_TICK: '1' },
  });
  const browser = useBrowser(portal);

  beforeAll(async () => {
    setUsageFault(portal.store, portal.lines[1].serviceLineNumber, 'garbled');
    await portal.connect();
  });

  it('follows a round, retries a line, resets, and syncs one line', async () => {
    const { serviceLineNumber } = portal.lines[1];
    const page = await browser.openAs(ADMIN, '/configs/data-usage');
    const estimate = page.getByRole('region', { name: 'Batch-Based ETC' });
    await expect(stat(page, 'Pending')).toContainText('10');
    await expect(estimate).toContainText('240 lines per hour, 4 per minute');
    await expect(estimate).toContainText(/Round1.*Time remaining\d+mEstimated completion\d\d:\d\d/);
    await expect(stat(page, 'Total Service Lines')).toContainText('30Round 1');
    await expect(stat(page, 'Synced')).toContainText('19');
    await expect(page.getByRole('region', { name: 'Round Progress Overview' })).toContainText(
      'In progress',
    );
    await expect(page.getByRole('switch', { name: 'Real-time updates' })).toBeChecked();
    await expect(page.getByText('Showing 1-20 of 30 service lines')).toBeVisible();
    await expect(page.getByRole('columnheader')).toHaveText([
      'Service Line',
      'Status',
      'Last Synced',
      'Last Attempt',
      'Failures',
      'Last Error',
    ]);
    await checkPage(page, 'usage-progress');

    portal.clock.advance(7 * MINUTE);
    await expect(estimate).toContainText('Estimated completion time has passed.');
    await page.getByRole('button', { name: 'Start Sync' }).click();
    await expect(page.getByText('Completed with failures')).toBeVisible();
    await expect(estimate).toContainText('No active sync round - ETC unavailable');
    await expect(stat(page, 'Success Rate')).toContainText('96.6%');
    await expect(page.getByText('96.6%')).toHaveClass(/text-good/);
    await page.getByLabel('Sort', { exact: true }).selectOption('Sort by failures');
    await expect(page.getByRole('row').nth(1)).toContainText(serviceLineNumber);
    await page.getByRole('searchbox').fill(serviceLineNumber.slice(2).toLowerCase());
    await expect(page.getByRole('row')).toHaveCount(2);
    await page.getByRole('searchbox').clear();
    await expect(page.getByRole('row')).toHaveCount(21);

    await page.getByRole('switch', { name: 'Real-time updates' }).click();
    await page.getByRole('button', { name: 'Failed 1' }).click();
    await expect(page.getByRole('row')).toHaveCount(2);
    await expect(page.getByRole('row').last()).toContainText('could not be read');
    setUsageFault(portal.store, serviceLineNumber, null);
    await page.getByRole('button', { name: `Retry ${serviceLineNumber}` }).click();
    await expect(page.getByText('Completed successfully')).toBeVisible();

    await page.getByRole('button', { name: 'Reset Options' }).click();
    await page.getByRole('menuitem', { name: 'Reset Current Round' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Reset Current Round' }).click();
    await expect(stat(page, 'Pending')).toContainText('30');
    await page.getByRole('button', { name: 'Reset Options' }).click();
    await page.getByRole('menuitem', { name: 'Reset Entire System' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Reset Entire System' }).click();
    await page.getByRole('button', { name: 'Pending 30' }).click();
    await expect(page.getByRole('row').last()).toContainText('PendingNeverNever');

    await page.getByRole('tab', { name: 'Single Sync' }).click();
    const submit = async (text) => {
      await page.getByRole('textbox', { name: 'Service Line Number' }).fill(text);
      await page.getByRole('button', { name: 'Sync Service Line' }).click();
    };
    await submit(' ');
    await expect(page.getByText('Service line number is required')).toBeVisible();
    await submit('12345');
    await expect(page.getByText('must be in format SL-XXXXXX-XXXXX-XX')).toBeVisible();
    await submit('SL-1-2-3');
    await expect(page.getByText('Service Line Not Found')).toBeVisible();
    await submit(` ${serviceLineNumber.toLowerCase()}`);
    await expect(page.getByRole('dialog')).toContainText('Unassigned');
    await expect(page.getByRole('term')).toHaveText([
      'Service Line Number',
      'Nickname',
      'Kit Serial',
      'Client',
      'Assignment Status',
    ]);
    await checkPage(page, 'usage-single');
    await page.getByRole('button', { name: 'Sync Now' }).click();
    await expect(page.getByRole('dialog', { name: 'Sync Complete' })).toBeVisible();
  });
});

describe("a line's usage", () => {
  const portal = usePortal({ lines: 2, connected: false });
  const browser = useBrowser(portal);
  const day = { priorityGB: 10, optInPriorityGB: 4, standardGB: 2, nonBillableGB: 1 };

  beforeAll(async () => {
    const line = portal.lines[1];
    lines(portal.store).put(line.serviceLineNumber, {
      ...line,
      billDay: 1,
      startDate: monthStart(-3).toISOString(),
    });
    await portal.connect();
  });

  it.each([
    ['America/Lima', 'client'],
    ['Asia/Kolkata', 'tech_admin'],
  ])('has the same days, cycles and totals in %s, for a %s', async (timezoneId, role) => {
    const line = portal.lines[1];
    const { serviceLineNumber } = line;
    const email = `${role}@example.com`;
    const clientIds =
      role === 'client' ? [(await portal.addClient('Example Lodges', [line])).clientId] : [];
    await portal.addUser(email, role, clientIds);
    const days = { [isoDay(monthStart(0))]: day, [isoDay(monthStart(-1))]: { priorityGB: 5 } };
    setUsageFault(portal.store, serviceLineNumber, null);
    setUsage(portal.store, serviceLineNumber, days);
    await portal.admin(refreshLineUsage, { serviceLineNumber });

    const page = await browser.openAs(email, `/telemetry/${serviceLineNumber}`, { timezoneId });
    await expect(page.getByRole('region', { name: 'Data Usage' })).toContainText(
      'Billable12.00 GB',
    );
    const { cycles } = await portal.as(email)(getLineUsage, { serviceLineNumber });
    const { forecastGb } = cycles.find((each) => each.isCurrent);
    // On a month's first day there is no rate to go by.
    await expect(stat(page, 'Forecast')).toContainText(
      forecastGb === null
        ? 'Not yetNeeds a full day of usage'
        : `${forecastGb.toFixed(2)} GBBillable by ${written(monthStart(1)).split(',')[0]}, at this rate`,
    );
    await expect(page.getByRole('meter')).toHaveAttribute(
      'aria-valuetext',
      '10.00 GB of 1,000.00 GB priority data',
    );
    await expect(stat(page, 'Total Usage')).toContainText('13.00 GB');
    const elapsed = Number(/Over (\d+) day/.exec(await stat(page, 'Total Usage').innerText())[1]);
    await expect(stat(page, 'Average Usage')).toContainText(`${(13 / elapsed).toFixed(2)} GB`);
    const cycle = page.getByLabel('Billing cycle');
    await expect(cycle.getByRole('option', { name: 'current' })).toHaveText([
      `${written(monthStart(0))} - ${written(new Date(monthStart(1) - 1))} (current)`,
    ]);
    await page.getByText('Daily figures').click();
    const firstDay = page
      .getByRole('table', { name: 'Daily usage' })
      .getByRole('row')
      .nth(1)
      .getByRole('cell');
    await expect(firstDay).toHaveText([
      written(monthStart(0)),
      '10.00 GB',
      '4.00 GB',
      '2.00 GB',
      '1.00 GB',
      '12.00 GB',
      '13.00 GB',
    ]);
    const download = page.waitForEvent('download');
    await page.locator('details').getByRole('button', { name: 'Export CSV' }).click();
    const [header, row] = readFileSync(await (await download).path(), 'utf8').split('\r\n');
    expect(header).toContain('Service Line,Name,Cycle First Day,Cycle Last Day');
    const cycleDays = [monthStart(0), new Date(monthStart(1) - 1)].map(isoDay);
    expect(row.split(',').slice(-4)).toEqual([serviceLineNumber, line.nickname, ...cycleDays]);

    await cycle.selectOption({ index: 1 });
    await expect(stat(page, 'Highest Usage')).toContainText('5.00 GB');
    setUsage(portal.store, serviceLineNumber, {
      ...days,
      [isoDay(monthStart(-1))]: { priorityGB: 4.8 },
    });
    const section = page.getByRole('region', { name: 'Data Usage', exact: true });
    const refresh = section.getByRole('button', { name: 'Refresh Data' });
    await refresh.click();
    await expect(page.getByText('Usage data refreshed successfully')).toBeVisible();
    await expect(stat(page, 'Total Usage')).toContainText('4.80 GB');
    if (role === 'client') return checkPage(page, 'usage-line');

    setUsageFault(portal.store, serviceLineNumber, 'refused');
    await refresh.click();
    await expect(page.getByText('Failed to refresh usage data')).toBeVisible();

    // A cycle on its first day, and then a line that has had none.
    let cut = ([newest]) => [{ ...newest, days: newest.days.slice(0, 1) }];
    await page.route('**/api/v1/lines/*/usage', async (route) => {
      const usage = await (await route.fetch()).json();
      await route.fulfill({ json: { ...usage, cycles: cut(usage.cycles) } });
    });
    await page.reload();
    await expect(section.locator('.recharts-xAxis-tick-labels text')).toHaveCount(3);
    cut = () => [];
    await page.reload();
    await expect(section).toContainText(
      'No data usage information available for this service line.',
    );

    await page.goto('/configs/data-usage');
    await page.waitForURL(`${portal.origin}/`);
  });
});
