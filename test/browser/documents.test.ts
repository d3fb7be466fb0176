import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { it } from 'vitest';
import { createCreditNote } from '#shared/invoices/contracts';
import { checkPage, expect, useBrowser } from '../support/browser';
import { invoiceFor, setUpBilling } from '../support/invoices';
import { mailTo } from '../support/mail';
import { ADMIN, usePortal } from '../support/portal';

const portal = usePortal({ lines: 1 });
const browser = useBrowser(portal);

async function invoiced(legalName, address) {
  const { clientId } = await portal.addClient(legalName);
  await setUpBilling(portal, clientId, { legalName, billingEmails: [address] });
  return invoiceFor(portal, clientId, '100');
}

const click = (page, name) => page.getByRole('button', { name, exact: true }).click();

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), click(page, button)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

it('an admin sends all, sees a bounce, and sends that invoice again', async () => {
  await invoiced('Acme', 'acme@example.com');
  const { clientId, number } = await invoiced('Moved Away', 'bounce@example.com');
  const page = await browser.openAs(ADMIN, '/billing/mail');
  await page.getByRole('button', { name: /^Send All/ }).click();
  await page.getByRole('button', { name: /^Send \d/ }).click();
  await expect(page.getByRole('row', { name: /Moved Away/ })).toContainText('user unknown');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(mailTo(portal, 'acme@example.com')).toHaveLength(1);
  await checkPage(page, 'invoice-mail');

  await setUpBilling(portal, clientId, { billingEmails: ['moved@example.com'] });
  await page.getByRole('link', { name: number }).click();
  const pdf = await download(page, 'Download PDF');
  expect(pdf.name).toBe(`${number}.pdf`);
  await click(page, 'Send Again');
  await click(page, 'Send E-mail');
  await expect(page.getByRole('region', { name: 'Delivery' })).toContainText('moved@example.com');
  expect(mailTo(portal, 'moved@example.com')[0].attachments[0].bytes.equals(pdf.bytes)).toBe(true);
  await checkPage(page, 'invoice-delivery');
});

it('an admin is asked for the codes, and then exports invoices and credit notes', async () => {
  const { invoiceId } = await invoiced('Returned', 'returned@example.com');
  await portal.admin(createCreditNote, { invoiceId, requestId: 'credit', reason: 'Returned' });
  const page = await browser.openAs(ADMIN, '/billing/export');
  await click(page, 'Export for Xero');
  await page.getByLabel('Sales Account Code').fill('200');
  await page.getByLabel('Tax at 15%').fill('Standard Rate Sales');
  await click(page, 'Save Codes');
  const { bytes } = await download(page, 'Export for Xero');
  expect(Object.keys(unzipSync(bytes))).toEqual([
    'xero-0001-invoices.csv',
    'xero-0002-credit-notes.csv',
  ]);
  await expect(page.getByText('0 not yet exported')).toBeVisible();
  await checkPage(page, 'accounting-export');
});
