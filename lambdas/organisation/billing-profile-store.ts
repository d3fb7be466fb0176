import { billingProfileSchema, type BillingProfile } from '#shared/organisation/organisation';
import { defineEntity } from '../platform/entity';

/** A profile outlives its client, whose last month is invoiced after it has gone. */
export const billingProfiles = defineEntity({
  name: "Client's billing profile",
  pk: 'BILLING_PROFILES',
  sk: '{clientId}',
  schema: billingProfileSchema,
  bound: 'Short fields, and at most 10 e-mail addresses',
});

export function findBillingProfile(clientId: string): Promise<BillingProfile | null> {
  return billingProfiles.get({ clientId });
}

export async function loadBillingProfiles(): Promise<Map<string, BillingProfile>> {
  const profiles = await billingProfiles.query({});
  return new Map(profiles.map((profile) => [profile.clientId, profile]));
}
