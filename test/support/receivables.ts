import { randomUUID } from 'node:crypto';
import { createInvoice } from '#shared/invoices/contracts';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { recordPayment } from '#shared/payments/contracts';
import { DAY, toIso } from '#shared/time/durations';

export const dateIn = (portal, days = 0) => toIso(portal.clock.now() + days * DAY).slice(0, 10);

/** A client that pays no tax and has 14 days to pay. Resolves to its id. */
export async function addBilledClient(portal, name, profile = {}) {
  await portal.admin(saveOrganisation, { legalName: 'Example Reseller', address: '1 Example Way' });
  const { clientId } = await portal.addClient(name);
  await portal.admin(saveBillingProfile, {
    clientId,
    legalName: name,
    address: '2 Example Road',
    currency: 'USD',
    taxRate: '0',
    termsDays: 14,
    ...profile,
  });
  return clientId;
}

export function invoice(portal, clientId, ...prices) {
  const lines = prices.map((unitPrice) => ({ description: 'Install', quantity: '1', unitPrice }));
  return portal.admin(createInvoice, { requestId: randomUUID(), clientId, lines });
}

export function paymentOf(portal, clientId, amount, fields = {}) {
  const date = dateIn(portal);
  return { requestId: randomUUID(), clientId, amount, currency: 'USD', date, ...fields };
}

export function pay(portal, clientId, amount, fields = {}) {
  return portal.admin(recordPayment, paymentOf(portal, clientId, amount, fields));
}
