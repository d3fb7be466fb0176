import * as z from 'zod';
import { billingProfileSchema, type BillingProfile } from '#shared/organisation/organisation';
import { HOUR } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

/** A profile outlives its client, whose last month is invoiced after it has gone. */
export const billingProfiles = defineEntity({
  name: "Client's billing profile",
  pk: 'BILLING_PROFILES',
  sk: '{clientId}',
  schema: billingProfileSchema,
  bound: 'Short fields, and at most 10 e-mail addresses',
});

const listVersion = defineEntity({
  name: 'Version of the billing profiles',
  pk: 'BILLING_PROFILES_VERSION',
  sk: 'VERSION',
  schema: z.object({ version: z.int() }),
  bound: 'One counter',
});

/** Belongs in every transaction that changes a billing profile, so that cached lists reload. */
export function billingProfilesChangedWrite(): Write {
  return listVersion.toUpdate({}, 'ADD #version :one', { values: { one: 1 } });
}

export function findBillingProfile(clientId: string): Promise<BillingProfile | null> {
  return billingProfiles.get({ clientId });
}

async function readBillingProfiles(): Promise<Map<string, BillingProfile>> {
  const profiles = await billingProfiles.query({});
  return new Map(profiles.map((profile) => [profile.clientId, profile]));
}

const cache = new Cache<Map<string, BillingProfile>>(HOUR);

/** By client id, and strongly consistent. A warm function pays one small read. */
export async function loadBillingProfiles(): Promise<Map<string, BillingProfile>> {
  return cache.get('all', readBillingProfiles, (await listVersion.get({}))?.version);
}
