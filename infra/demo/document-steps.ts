import {
  listAccountingExports,
  makeAccountingExport,
  saveAccountingCodes,
} from '#shared/accounting-export/contracts';
import { hasEnded } from '#shared/batches/batch';
import { getBatch, startBatch } from '#shared/batches/contracts';
import { listInvoiceMail } from '#shared/invoice-mail/contracts';
import { listBillingProfiles, saveBillingProfile } from '#shared/organisation/contracts';
import { setReportMail } from '#shared/service-report/contracts';
import { callerFor } from '../local/api-caller';
import { customerOf } from '../simulator/demo/fleet';
import type { Demo, DemoStep } from './demo';
import { ensureClient } from './fleet-steps';
import { waitUntil } from './statement-steps';

/** The rest are left for Send All. */
const INVOICES_SENT = 6;

async function addBouncingAddress({ call }: Demo, clientId: string) {
  const { items } = await call(listBillingProfiles, { limit: 1000 });
  const profile = items.find((each) => each.clientId === clientId)?.profile;
  if (!profile) return;
  const billingEmails = [...new Set([...profile.billingEmails, 'bounce@example.com'])];
  await call(saveBillingProfile, { ...profile, billingEmails });
}

async function sendOldest(demo: Demo) {
  const { items } = await demo.call(listInvoiceMail, { show: 'ready', limit: 1000 });
  const oldest = items.slice(-INVOICES_SENT);
  if (oldest[0]) await addBouncingAddress(demo, oldest[0].clientId);
  for (const { invoiceId } of oldest) {
    const command = { type: 'send_invoice', invoiceId } as const;
    const { batchId } = await demo.call(startBatch, { requestId: `demo-${invoiceId}`, command });
    await waitUntil(async () => hasEnded(await demo.call(getBatch, { batchId })));
  }
}

/** The first file holds the invoices, so the credit notes are left to export. */
async function exportInvoices({ call }: Demo) {
  const system = 'xero';
  const { taxes, waiting } = await call(listAccountingExports, { system });
  if (waiting === 0) return;
  const taxCodes = taxes.map((tax) => ({ tax, code: `Example Tax (${tax})` }));
  await call(saveAccountingCodes, { system, account: '200', taxCodes, dateOrder: 'day_first' });
  await call(makeAccountingExport, { system, requestId: 'demo' });
}

async function askForReport(demo: Demo) {
  const clientId = await ensureClient(demo, customerOf(0) ?? '');
  await callerFor(demo.host, 'client@example.com')(setReportMail, { clientId, isOn: true });
}

export const sendAndExport: DemoStep = {
  name: 'documents',
  async run(demo) {
    await sendOldest(demo);
    await exportInvoices(demo);
    await askForReport(demo);
  },
};
