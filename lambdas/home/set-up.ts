import type { SetUp } from '#shared/home/contracts';
import { loadFleet } from '../lines/read-model';
import { hasRecipients } from '../recipients/recipient-store';
import { billingProfiles } from '../organisation/billing-profile-store';
import { readOrganisation } from '../organisation/organisation-store';
import { clientPrices, defaultItems, markups } from '../statements/rule-store';
import { profiles } from '../users/profile-store';

/** Worked out from what exists, so a step ticks itself however it was done. */
export async function readSetUp(): Promise<SetUp> {
  const [fleet, notices, users, priceRules, organisation, invoiced] = await Promise.all([
    loadFleet(),
    hasRecipients(),
    profiles.query({}, { limit: 2 }),
    Promise.all([markups, defaultItems, clientPrices].map((rules) => rules.hasAny())),
    readOrganisation(),
    billingProfiles.query({}, { limit: 1 }),
  ]);
  return {
    lines: fleet.lines.length > 0,
    clients: fleet.clients.size > 0,
    assignments: fleet.lines.some((line) => line.clientId !== null),
    notices,
    users: users.length > 1,
    prices: priceRules.includes(true),
    organisation: organisation.legalName !== '',
    billingProfiles: invoiced.length > 0,
  };
}
