import { it } from 'vitest';
import { MINUTE } from '#shared/time/durations';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 3 });
const { newPage, openAs } = useBrowser(portal);

it('shows an account as healthy, and then what a stopped collector means', async () => {
  await portal.fire('health');
  const page = await openAs(ADMIN, '/configs/health');
  const account = page.getByRole('region', { name: 'Test Reseller' });
  await expect(account.getByText('Healthy')).toBeVisible();
  await expect(account.getByText('Usage round 1: 3 of 3 lines')).toBeVisible();

  portal.clock.advance(20 * MINUTE);
  await page.reload();
  await expect(account.getByRole('alert')).toContainText('forgets unread telemetry after 8 hours');
  await expect(page.getByText('Scheduled work may have stopped')).toBeVisible();
  await checkPage(page, 'health');
});

it('starts without breaking the content security policy', async () => {
  const page = await newPage();
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener('securitypolicyviolation', (event) =>
      window.violations.push(event.blockedURI),
    );
  });
  const response = await page.goto('/auth');
  await expect(page.getByLabel('Email')).toBeVisible();
  expect(response.headers()['content-security-policy']).toContain("script-src 'self';");
  expect(await page.evaluate(() => window.violations)).toEqual([]);
});
