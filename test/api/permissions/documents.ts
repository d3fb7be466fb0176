import { randomUUID } from 'node:crypto';
import { makeAccountingExport, saveAccountingCodes } from '#shared/accounting-export/contracts';
import { invoiceFor, setUpBilling } from '../../support/invoices';

const system = 'xero';
const codes = () => ({
  system,
  account: '200',
  taxCodes: ['0', '15'].map((tax) => ({ tax, code: 'Tax on Sales' })),
  dateOrder: 'day_first',
});

async function issued({ portal, clientId }) {
  await setUpBilling(portal, clientId);
  return { invoiceId: (await invoiceFor(portal, clientId, '100')).invoiceId };
}

async function exported(fixture) {
  await issued(fixture);
  await fixture.portal.admin(saveAccountingCodes, codes());
  const requestId = 'permissions';
  const { sequence } = await fixture.portal.admin(makeAccountingExport, { system, requestId });
  return { system, sequence };
}

export const rows = {
  getInvoicePdf: ['own-billing', issued],
  getAccountStatementPdf: [
    'own-billing',
    async ({ portal, clientId }) => {
      await setUpBilling(portal, clientId);
      return { clientId };
    },
  ],
  listInvoiceMail: ['finance'],
  getInvoiceMail: ['finance', issued],
  listAccountingExports: ['finance', () => ({ system })],
  saveAccountingCodes: ['finance', codes],
  makeAccountingExport: ['finance', () => ({ system, requestId: randomUUID() })],
  getAccountingExport: ['finance', exported],
  getInvoiceExports: ['finance', issued],
};
