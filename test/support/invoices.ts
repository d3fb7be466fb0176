import { randomUUID } from 'node:crypto';
import { createInvoice } from '#shared/invoices/contracts';
import { saveBillingProfile, saveOrganisation } from '#shared/organisation/contracts';
import { finaliseStatements, listStatementMonths } from '#shared/statements/contracts';
import { calculate } from './statements';

export const ORGANISATION = { legalName: 'Example Reseller Ltd', address: '1 Example Street' };

export const PROFILE = {
  legalName: 'Example Client Ltd',
  address: '2 Example Road',
  currency: 'USD',
  taxRate: '15',
  termsDays: 30,
};

/** Gives the organisation and the client all that an invoice needs. */
export async function setUpBilling(portal, clientId, profile = {}) {
  await portal.admin(saveOrganisation, ORGANISATION);
  await portal.admin(saveBillingProfile, { clientId, ...PROFILE, ...profile });
}

export const linesAt = (...prices) =>
  prices.map((unitPrice) => ({ description: 'Kit', quantity: 1, unitPrice }));

/** A one-off invoice with a line for each price. */
export function invoiceFor(portal, clientId, ...prices) {
  const lines = linesAt(...prices);
  return portal.admin(createInvoice, { requestId: randomUUID(), clientId, lines });
}

/** Finalises a month in spite of any flags, unless that has been done. */
export async function closeMonth(portal, month) {
  const { items } = await portal.admin(listStatementMonths);
  if (items.some((each) => each.month === month && each.finalisedBy)) return;
  const { finalisedBy, flagsDigest } = await calculate(portal, finaliseStatements, month);
  if (!finalisedBy)
    await calculate(portal, finaliseStatements, month, { acceptedFlags: flagsDigest });
}
