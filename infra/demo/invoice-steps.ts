import { hasEnded } from '#shared/batches/batch';
import { getBatch } from '#shared/batches/contracts';
import { listClients, type Client } from '#shared/clients/contracts';
import { issueMonth, reviewMonth } from '#shared/invoices/contracts';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { listStatementMonths } from '#shared/statements/contracts';
import type { Demo, DemoStep } from './demo';
import { addInvoiceHistory } from './invoice-history';
import { waitUntil } from './statement-steps';

const CLIENTS_BILLED = 11;

const ORGANISATION = {
  legalName: 'Example Reseller Ltd',
  address: '1 Example Street\nExampleton 0001',
  taxNumber: 'EX 000 000 001',
  colour: '#0f766e',
  supportEmail: 'support@example.com',
  supportPhone: '+1 (555) 555-0199',
  bankDetails: [
    { currency: 'USD', details: 'Example Bank\nAccount 0000 0001\nSWIFT EXAMPLE0' },
    { currency: 'EUR', details: 'Example Bank\nIBAN XX00 0000 0000 0002\nBIC EXAMPLE0' },
  ],
};

/** The first client, which has charges in two currencies, is invoiced in euros. The fourth pays no tax. */
async function addProfiles({ call }: Demo, clients: Client[]) {
  for (const [position, { clientId, name }] of clients.entries()) {
    const isExport = position === 3;
    await call(saveBillingProfile, {
      clientId,
      legalName: `${name} Ltd`,
      address: `${position + 2} Example Road\nExampleton 0002`,
      taxNumber: `EX 000 000 ${100 + position}`,
      currency: position === 0 ? 'EUR' : 'USD',
      taxRate: isExport ? '0' : '15',
      exemption: isExport ? { kind: 'export', reason: 'Example service supplied abroad' } : null,
      termsDays: position % 2 === 0 ? 30 : 14,
      billingEmails: [`accounts-${position + 1}@example.com`],
    });
  }
}

async function invoiceMonth({ call }: Demo, month: string) {
  if ((await call(reviewMonth, { month })).counts.ready === 0) return;
  const { batchId } = await call(issueMonth, { month, requestId: 'demo-month' });
  await waitUntil(async () => hasEnded(await call(getBatch, { batchId })));
}

/** The twelfth client is left without a profile, for the review to point out. */
export const issueInvoices: DemoStep = {
  name: 'invoices',
  async run(demo) {
    const { items: clients } = await demo.call(listClients, { limit: CLIENTS_BILLED });
    await demo.call(saveOrganisation, ORGANISATION);
    await addProfiles(demo, clients);
    const { items: months } = await demo.call(listStatementMonths, {});
    const closedMonth = months.find((each) => each.finalisedBy)?.month;
    await addInvoiceHistory(demo, clients, closedMonth);
    if (closedMonth) await invoiceMonth(demo, closedMonth);
  },
};
