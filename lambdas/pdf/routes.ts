import { seesClient } from '#shared/access/principal';
import { conflict, invalidField, notFound } from '#shared/api/errors';
import { accountStatementOf } from '#shared/ledger/account-statement';
import { ageingOf } from '#shared/ledger/ageing';
import { ledgerAsOf } from '#shared/ledger/ledger';
import { dateIn } from '#shared/organisation/organisation';
import { getAccountStatementPdf, getInvoicePdf } from '#shared/pdf/contracts';
import { requireInvoice } from '../invoices/invoice-store';
import { readLedger } from '../ledger/ledger-store';
import { requireClient } from '../clients/client-store';
import { findBillingProfile } from '../organisation/billing-profile-store';
import { readOrganisation } from '../organisation/organisation-store';
import { route } from '../platform/route';
import { invoicePdf, statementPdf } from './pdf-files';

const MOST_ENTRIES = 4000;

/** A deleted client keeps its profile, and may still owe. */
async function accountHolder(clientId: string) {
  const profile = await findBillingProfile(clientId);
  if (profile) return profile;
  const { name } = await requireClient(clientId);
  return { legalName: name, address: '', taxNumber: '', currency: undefined };
}

export const pdfRoutes = [
  route(getInvoicePdf, async ({ invoiceId }, caller) => {
    const invoice = await requireInvoice(invoiceId);
    if (!seesClient(caller, invoice.clientId)) throw notFound('Invoice');
    return invoicePdf(invoice);
  }),

  route(getAccountStatementPdf, async ({ clientId, from, ...wanted }, caller) => {
    if (!seesClient(caller, clientId)) throw notFound('Client');
    const [buyer, organisation, ledger] = await Promise.all([
      accountHolder(clientId),
      readOrganisation(),
      readLedger(clientId),
    ]);
    if (!organisation.legalName) throw conflict("Save the organisation's settings first");
    const currency = wanted.currency ?? buyer.currency;
    if (!currency) throw invalidField('currency', 'Give a currency: this client has no profile');
    const to = wanted.to ?? dateIn(organisation.timeZone, Date.now());
    if (from && from > to) throw invalidField('from', 'The period must not start after its end');

    const statement = accountStatementOf(ledger, { currency, from, to });
    if (statement.rows.length > MOST_ENTRIES) {
      throw invalidField('from', `A PDF takes ${MOST_ENTRIES} entries. Choose a shorter period.`);
    }
    const ageing = ageingOf(ledgerAsOf(ledger, to), to).find((each) => each.currency === currency);
    const bank = organisation.bankDetails.find((each) => each.currency === currency);
    return statementPdf({
      ...statement,
      seller: { ...organisation, bankDetails: bank?.details ?? '' },
      buyer,
      currency,
      from: from ?? null,
      to,
      ageing: ageing ?? null,
    });
  }),
];
