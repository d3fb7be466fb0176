import { randomUUID } from 'node:crypto';
import { addMonths, monthAt } from '#shared/statements/calendar';
import { invoiceFor, linesAt, setUpBilling } from '../../support/invoices';

async function newInvoice({ portal, clientId }) {
  await setUpBilling(portal, clientId);
  return { requestId: randomUUID(), clientId, lines: linesAt('100') };
}

async function issued({ portal, clientId }) {
  await setUpBilling(portal, clientId);
  return { invoiceId: (await invoiceFor(portal, clientId, '100')).invoiceId };
}

/** Older than the month that another row finalises. */
const unbilled = ({ portal }) => ({ month: addMonths(monthAt(portal.clock.now()), -2) });

export const rows = {
  listInvoices: ['own-billing', ({ clientId }) => ({ clientId })],
  getInvoice: ['own-billing', issued],
  createInvoice: ['finance', newInvoice],
  createCreditNote: [
    'finance',
    async (fixture) => ({
      ...(await issued(fixture)),
      requestId: randomUUID(),
      reason: 'Returned',
    }),
  ],
  reissueInvoice: ['finance', issued],
  reviewMonth: ['finance', unbilled],
  issueMonth: ['finance', (fixture) => ({ ...unbilled(fixture), requestId: randomUUID() })],
};
