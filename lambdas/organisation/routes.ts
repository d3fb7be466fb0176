import { conflict, invalidField } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import * as contracts from '#shared/organisation/contracts';
import {
  DEFAULT_ORGANISATION,
  type BillingProfile,
  type Organisation,
} from '#shared/organisation/organisation';
import { actorOf, auditWrite } from '../audit/audit-log';
import { loadFleet } from '../lines/read-model';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { requireBilledClient } from './billed-client';
import {
  billingProfiles,
  billingProfilesChangedWrite,
  findBillingProfile,
  loadBillingProfiles,
} from './billing-profile-store';
import { logoAsDataUrl, newLogo } from './logo';
import { hasIssuedInvoices, prefixIsFreeCheck } from './number-series';
import { organisations, readOrganisation } from './organisation-store';

function checkVersion(seen: number | undefined, stored: { version: number } | null): void {
  if (seen !== undefined && seen !== (stored?.version ?? 0)) {
    throw conflict('Someone else has changed this meanwhile. Reload the page to see their change.');
  }
}

async function checkSeries(before: Organisation, after: Organisation): Promise<void> {
  if (after.invoicePrefix.toUpperCase() === after.creditNotePrefix.toUpperCase()) {
    throw invalidField('creditNotePrefix', 'Credit notes need another prefix than invoices');
  }
  if (after.firstInvoiceNumber !== before.firstInvoiceNumber && (await hasIssuedInvoices())) {
    const message = 'The first number cannot change once an invoice has been issued';
    throw invalidField('firstInvoiceNumber', message);
  }
}

function prefixChecks({ invoicePrefix, creditNotePrefix }: Organisation) {
  const usedByCredits = invalidField('invoicePrefix', 'Credit notes have used this prefix');
  const usedByInvoices = invalidField('creditNotePrefix', 'Invoices have used this prefix');
  return [
    prefixIsFreeCheck('invoice', invoicePrefix, usedByCredits),
    prefixIsFreeCheck('credit_note', creditNotePrefix, usedByInvoices),
  ];
}

async function describeSettings() {
  const organisation = await readOrganisation();
  return {
    ...organisation,
    logo: await logoAsDataUrl(organisation.logoId),
    hasIssuedInvoices: await hasIssuedInvoices(),
  };
}

function checkTax({ exemption, taxRate, taxNumber }: BillingProfile): void {
  if (exemption && taxRate !== '0') {
    throw invalidField('taxRate', 'A client with an exemption must have a tax rate of 0');
  }
  if (exemption?.kind === 'reverse_charge' && !taxNumber) {
    throw invalidField('taxNumber', "A reverse charge needs the client's tax number");
  }
}

const blankProfile = (contactEmail: string) => ({
  taxNumber: '',
  exemption: null,
  termsDays: null,
  billingEmails: contactEmail ? [contactEmail] : [],
  orderReference: '',
});

export const organisationRoutes = [
  route(contracts.getOrganisation, describeSettings),

  route(contracts.getBrand, readOrganisation),

  route(contracts.getBrandLogo, async () => ({
    logo: await logoAsDataUrl((await readOrganisation()).logoId),
  })),

  route(contracts.saveOrganisation, async ({ logo, version: seen, ...fields }, caller) => {
    const added = logo ? newLogo(logo) : null;
    await organisations.change({}, async (stored, version) => {
      checkVersion(seen, stored);
      const before = stored ?? DEFAULT_ORGANISATION;
      const logoId = logo === undefined ? before.logoId : (added?.logoId ?? null);
      const after = { ...before, ...fields, logoId, version };
      await checkSeries(before, after);
      const audit = auditWrite({
        actor: actorOf(caller),
        action: 'organisation.updated',
        subject: { type: 'organisation', id: 'settings' },
        before,
        after,
      });
      return {
        row: after,
        writes: [audit, ...prefixChecks(after), ...(added ? [added.write] : [])],
      };
    });
    await announce(['organisation']);
    return describeSettings();
  }),

  route(contracts.listBillingProfiles, async (input) => {
    const [{ clients }, profiles] = await Promise.all([loadFleet(), loadBillingProfiles()]);
    const all = [...clients.values()].map(({ clientId, name, contactEmail }) => ({
      clientId,
      clientName: name,
      contactEmail,
      profile: profiles.get(clientId) ?? null,
    }));
    const missing = all.filter((each) => !each.profile);
    const found = filterBySearch(input.show === 'all' ? all : missing, input.search, (each) => [
      each.clientName,
      each.profile?.legalName ?? '',
      each.profile?.taxNumber ?? '',
    ]);
    const sorted = sortBy(found, (each) => each.clientName);
    return { ...pageOf(sorted, input), missingCount: missing.length };
  }),

  route(contracts.getBillingProfile, async ({ clientId }, caller) => {
    const { name, contactEmail } = await requireBilledClient(caller, clientId);
    return {
      clientId,
      clientName: name,
      contactEmail,
      profile: await findBillingProfile(clientId),
    };
  }),

  route(contracts.saveBillingProfile, async ({ version: seen, ...fields }, caller) => {
    const { clientId } = fields;
    const { contactEmail } = await requireBilledClient(caller, clientId);
    const saved = await billingProfiles.change({ clientId }, (before, version) => {
      checkVersion(seen, before);
      const after = { ...(before ?? blankProfile(contactEmail)), ...fields, version };
      checkTax(after);
      const audit = auditWrite({
        actor: actorOf(caller),
        action: 'billing_profile.set',
        subject: { type: 'client', id: clientId },
        before: before ?? undefined,
        after,
      });
      return { row: after, writes: [audit, billingProfilesChangedWrite()] };
    });
    if (!saved) throw new Error(`The billing profile of ${clientId} was not saved`);
    await announce(['organisation']);
    return saved;
  }),
];
