import { randomUUID } from 'node:crypto';
import { guessMapping } from '#shared/bank-import/mapping';
import { addBilledClient, invoice, pay, paymentOf } from '../../support/receivables';

const billedClient = async ({ portal }) => ({
  clientId: await addBilledClient(portal, `Payer ${randomUUID()}`),
});
const headings = ['Date', 'Description', 'Amount'];
const receipt = { date: '2026-01-05', amount: '10.00', currency: 'USD', text: 'A transfer' };

export const rows = {
  recordPayment: [
    'finance',
    async (fixture) => paymentOf(fixture.portal, (await billedClient(fixture)).clientId, '10'),
  ],
  reversePayment: [
    'finance',
    async (fixture) => {
      const { clientId } = await billedClient(fixture);
      return { ...(await pay(fixture.portal, clientId, '10')), reason: 'It bounced' };
    },
  ],
  writeOffInvoice: [
    'finance',
    async (fixture) => {
      const { clientId } = await billedClient(fixture);
      const { invoiceId } = await invoice(fixture.portal, clientId, '10');
      return { requestId: randomUUID(), clientId, invoiceId, amount: '10', reason: 'Insolvent' };
    },
  ],
  listPayments: ['finance'],
  getPaymentLink: ['finance'],
  setPaymentLink: ['finance', () => ({ template: 'https://pay.example.com/{number}' })],
  getBalance: ['own-billing', ({ clientId }) => ({ clientId })],
  getClientAccount: ['own-billing', ({ clientId }) => ({ clientId })],
  getAccountStatement: ['own-billing', ({ clientId }) => ({ clientId, currency: 'USD' })],
  listAgedDebt: ['finance'],
  getBillingFigures: ['finance'],
  listClientFigures: ['finance', () => ({ month: '2026-01', currency: 'USD' })],
  listBankLayouts: ['finance'],
  saveBankLayout: ['finance', () => ({ headings, mapping: guessMapping(headings, 'USD') })],
  proposePayments: ['finance', () => ({ receipts: [receipt] })],
};
