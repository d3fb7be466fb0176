import {
  listAccountingExports,
  makeAccountingExport,
  saveAccountingCodes,
} from '#shared/accounting-export/contracts';
import { setReportMail } from '#shared/service-report/contracts';
import { callerFor } from '../local/api-caller';
import { customerOf } from '../simulator/demo/fleet';
import type { Demo, DemoStep } from './demo';
import { ensureClient } from './fleet-steps';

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

export const exportDocuments: DemoStep = {
  name: 'documents',
  async run(demo) {
    await exportInvoices(demo);
    await askForReport(demo);
  },
};
