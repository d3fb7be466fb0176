import type * as z from 'zod';
import { conflict, invalidField } from '#shared/api/errors';
import type { createInvoice } from '#shared/invoices/contracts';
import type { InvoiceLine } from '#shared/invoices/invoice';
import { lineAmount, totalsOf } from '#shared/invoices/totals';
import { formatMoney, type Money } from '#shared/money/money';
import type { BillingProfile, Organisation } from '#shared/organisation/organisation';
import { findBillingProfile } from '../organisation/billing-profile-store';
import type { Draft } from './issue';

type OneOff = Pick<z.output<typeof createInvoice.input>, 'lines' | 'orderReference'>;

/** The most that a payment can be for. */
const LARGEST_TOTAL = 999_999_999_999;

export interface Parties {
  organisation: Organisation;
  profile: BillingProfile;
}

export function checkOrganisation({ legalName }: Organisation): void {
  if (legalName) return;
  throw conflict("Enter your organisation's legal name and address in Billing Settings first");
}

export function taxProblem({ organisation, profile }: Parties): string | null {
  if (profile.exemption?.kind !== 'reverse_charge' || organisation.taxNumber) return null;
  return "A reverse charge needs your organisation's tax number";
}

export async function requireParties(organisation: Organisation, clientId: string) {
  checkOrganisation(organisation);
  const profile = await findBillingProfile(clientId);
  if (!profile) throw conflict('This client has no billing profile');
  const problem = taxProblem({ organisation, profile });
  if (problem) throw conflict(problem);
  return { organisation, profile };
}

export function draftInvoice({ organisation, profile }: Parties, lines: InvoiceLine[]): Draft {
  const { legalName, address, taxNumber, logoId, colour, supportEmail, supportPhone } =
    organisation;
  const { clientId, currency, orderReference, exemption } = profile;
  const bank = organisation.bankDetails.find((account) => account.currency === currency);
  return {
    kind: 'invoice',
    clientId,
    month: null,
    currency,
    seller: {
      legalName,
      address,
      taxNumber,
      logoId,
      colour,
      supportEmail,
      supportPhone,
      bankDetails: bank?.details ?? '',
    },
    buyer: { legalName: profile.legalName, address: profile.address, taxNumber: profile.taxNumber },
    orderReference,
    exemption,
    exchangeRates: [],
    corrects: null,
    termsDays: profile.termsDays ?? organisation.termsDays,
    lines,
    ...totalsOf(lines, currency),
  };
}

export function draftOneOff(parties: Parties, wanted: OneOff): Draft {
  const { profile } = parties;
  const lines = wanted.lines.map(({ taxRate = profile.taxRate, ...line }, position) => {
    if (profile.exemption && taxRate !== '0') {
      const message = 'This client has a tax exemption, so the rate must be 0';
      throw invalidField(`lines.${position}.taxRate`, message);
    }
    return {
      ...line,
      lineId: String(position + 1),
      site: null,
      period: null,
      note: '',
      original: null,
      amount: lineAmount(line.quantity, line.unitPrice, profile.currency),
      taxRate,
    };
  });
  const draft = draftInvoice(parties, lines);
  if (Number(draft.total) < 0) {
    throw invalidField('lines', 'The total is negative. To give money back, credit an invoice.');
  }
  if (Number(draft.total) > LARGEST_TOTAL) throw invalidField('lines', 'The total is too large');
  return { ...draft, orderReference: wanted.orderReference ?? draft.orderReference };
}

export function checkShown({ total, currency }: Draft, shown: Money | undefined): void {
  if (!shown || (Number(shown.amount) === Number(total) && shown.currency === currency)) return;
  throw conflict(`The total has changed to ${formatMoney(total, currency)}. Look it over again.`);
}
