import pMap from 'p-map';
import { beforeAll, it } from 'vitest';
import { assignLines } from '#shared/clients/contracts';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { getStatementPrices, setDefaultItem } from '#shared/statements/price-contracts';
import { checkPage, expect, useBrowser } from '../support/browser';
import { ORGANISATION, PROFILE } from '../support/invoices';
import { mailTo } from '../support/mail';
import { ADMIN, usePortal } from '../support/portal';
import { addItem } from '../support/statements';

/** No click is per client, so a few will do. MONTH_END_CLIENTS=200 tries a real month. */
const CLIENTS = Number(process.env.MONTH_END_CLIENTS ?? 3);
const timeout = 60_000 + CLIENTS * 2000;

const portal = usePortal({ lines: CLIENTS });
const browser = useBrowser(portal);
const addressOf = (position) => `accounts-${position}@example.com`;

async function addBilledClient({ serviceLineNumber }, position) {
  const { clientId } = await portal.addClient(`Example Client ${position}`);
  const effectiveAt = '2020-01-01T00:00:00Z';
  await portal.admin(assignLines, {
    clientId,
    serviceLineNumbers: [serviceLineNumber],
    effectiveAt,
  });
  const billingEmails = [addressOf(position)];
  await portal.admin(saveBillingProfile, { clientId, ...PROFILE, billingEmails });
}

beforeAll(async () => {
  await portal.admin(saveOrganisation, ORGANISATION);
  await pMap(portal.lines, addBilledClient, { concurrency: 2 });
  const monthly = await addItem(portal, 'Internet', '320');
  const data = await addItem(portal, 'Extra data', '2', 'one_off');
  for (const { productKey, kind } of (await portal.admin(getStatementPrices)).products) {
    const itemId = kind === 'plan' || kind === 'recurring_data' ? monthly : data;
    await portal.admin(setDefaultItem, { productKey, itemId });
  }
}, timeout);

it('closes a month and sends every invoice in at most 10 clicks', { timeout }, async () => {
  const page = await browser.openAs(ADMIN, '/');
  let clicks = 0;
  const click = async (role, name) => {
    await page.getByRole(role, { name, exact: true }).click({ timeout });
    clicks++;
  };

  await click('link', 'Billing');
  await click('link', 'Month End');
  await click('button', 'Close Month');
  await click('button', 'Finalise');
  const ready = page.getByRole('group', { name: 'Ready' });
  await expect(ready).toContainText('$', { timeout });
  await checkPage(page, 'month-end-review');
  await click('button', `Issue ${CLIENTS} Invoices`);
  await click('button', 'Issue Invoices');
  await click('button', `Send All (${CLIENTS})`);
  await click('button', `Send ${CLIENTS}`);

  const received = () => portal.lines.map((_, at) => mailTo(portal, addressOf(at)).length);
  await expect.poll(received, { timeout }).toEqual(Array(CLIENTS).fill(1));
  expect(clicks).toBeLessThanOrEqual(10);
});
