import { readFileSync } from 'node:fs';
import { it } from 'vitest';
import { assignLines } from '#shared/clients/contracts';
import { DAY, MINUTE, toIso } from '#shared/time/durations';
import { outageSteps } from '../../infra/demo/outage-steps';
import { setAlerts, silenceLine, terminalsOf } from '../../infra/simulator/conditions';
import { cycleAt } from '../../infra/simulator/plans';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

// Of this many lines, only the first gets the demo's poor power.
const portal = usePortal({ lines: 11 });
const browser = useBrowser(portal);

async function exported(page) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  return readFileSync(await (await download).path(), 'utf8').split('\r\n');
}

it('goes from the reports to the worst line, and shows why and since when it is offline', async () => {
  const { serviceLineNumber } = portal.lines[0];
  const { clientId } = await portal.addClient('=Mine');
  const effectiveAt = toIso(portal.clock.now() - 65 * DAY);
  await portal.admin(assignLines, {
    clientId,
    serviceLineNumbers: [serviceLineNumber],
    effectiveAt,
  });
  for (const step of outageSteps) await step.run(portal);
  const [dish] = terminalsOf(portal.store, serviceLineNumber);
  setAlerts(portal.store, dish.userTerminalId, ['power_disconnect_detected']);
  silenceLine(portal.store, serviceLineNumber, portal.clock.now() + MINUTE);
  await portal.passTime(7 * MINUTE);

  const page = await browser.openAs(ADMIN);
  await expect(page.getByRole('link', { name: serviceLineNumber })).toContainText('Offline since');
  await page.getByRole('link', { name: 'Analytics' }).click();
  await expect(
    page.getByRole('region', { name: 'Lines down' }).locator('.recharts-area-curve'),
  ).toBeVisible();
  await expect(page.getByText('Analytics Dashboard Not Configured')).toBeVisible();
  await checkPage(page, 'report-status');
  expect((await exported(page)).length).toBeGreaterThan(84);

  await page.getByRole('tab', { name: 'Usage' }).click();
  await expect(page.getByRole('table', { name: 'Usage' })).toContainText('=Mine');
  await expect(page.getByText('Analytics Dashboard Not Configured')).toBeHidden();
  expect(await exported(page)).toContainEqual(expect.stringMatching(/^"'=Mine",1,/));
  await page.getByRole('button', { name: 'By plan' }).click();
  await expect(page.getByRole('table', { name: 'Usage' })).not.toContainText('=Mine');
  await checkPage(page, 'report-usage');
  await page.getByRole('button', { name: 'By line' }).click();
  await expect(page.getByRole('link', { name: portal.lines[0].nickname })).toHaveAttribute(
    'href',
    `/telemetry/${serviceLineNumber}`,
  );
  const [header, ...byLine] = await exported(page);
  expect(header).toContain('Service Line,Client,Cycle First Day,Cycle Last Day');
  const { start, end } = cycleAt(portal.lines[0], portal.clock.now());
  const days = [start, end - DAY].map((at) => toIso(at).slice(0, 10));
  expect(byLine).toContainEqual(expect.stringContaining(`${serviceLineNumber},"'=Mine",${days}`));

  await page.getByRole('tab', { name: 'Uptime' }).click();
  await page.getByLabel('Period').selectOption('Previous billing cycle');
  await expect(page.getByRole('row', { name: '=Mine' })).toContainText('Below 99.9%');
  await page.getByRole('button', { name: 'By line' }).click();
  const worst = page
    .getByRole('table', { name: 'Uptime' })
    .getByRole('link', { name: serviceLineNumber });
  await expect(worst).toBeVisible();
  await checkPage(page, 'report-uptime');
  expect((await exported(page))[1]).toContain(serviceLineNumber);

  await worst.click();
  const section = page.getByRole('region', { name: 'Uptime and outages' });
  await expect(section.getByRole('status')).toContainText(/Offline since .*The dish lost power/);
  const written = days.map((day) =>
    new Date(day).toLocaleDateString('en-US', { timeZone: 'UTC', dateStyle: 'medium' }),
  );
  await expect(section.getByLabel('Uptime cycle')).toContainText(written.join(' - '));
  await section.getByLabel('Uptime cycle').selectOption({ index: 1 });
  await expect(section.getByRole('group', { name: 'Uptime' })).toContainText('Below 99.9%');
  await expect.poll(() => section.getByRole('row').count()).toBeGreaterThan(6);
  await checkPage(page, 'line-uptime');
});
