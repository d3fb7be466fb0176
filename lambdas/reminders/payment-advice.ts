import type { Standing } from '#shared/ledger/standing';
import { paymentLinkFor } from '#shared/payments/payment-link';
import type { PaymentAdvice } from '#shared/reminders/payment-advice';
import { readPaymentLinkTemplate } from '../ledger/payment-link-store';
import { readOrganisation } from '../organisation/organisation-store';

export async function adviceFor(clientId: string, invoices: Standing[]): Promise<PaymentAdvice> {
  const [organisation, template] = await Promise.all([
    readOrganisation(),
    readPaymentLinkTemplate(),
  ]);
  const currencies = new Set(invoices.map((invoice) => invoice.currency));
  return {
    invoices: invoices.map((invoice) => ({
      ...invoice,
      paymentLink: paymentLinkFor(template, { ...invoice, clientId }),
    })),
    bankDetails: organisation.bankDetails.filter(({ currency }) => currencies.has(currency)),
    sellerName: organisation.legalName,
    contact: [organisation.supportEmail, organisation.supportPhone].filter(Boolean).join(' or '),
  };
}
