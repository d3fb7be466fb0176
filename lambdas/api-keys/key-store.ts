import * as z from 'zod';
import { scopeSchema } from '#shared/access/scopes';
import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import { succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS, ttlAt } from '../platform/tables';

const storedKeySchema = z.object({
  keyId: z.string(),
  secretHash: z.string(),
  name: z.string(),
  scopes: z.array(scopeSchema),
  clientId: z.string().nullable(),
  makerId: z.string(),
  makerName: z.string(),
  /** Made by one of the client's managers, and so theirs to see. Staff's keys are not. */
  isClientsOwn: z.boolean(),
  callsPerMinute: z.int(),
  createdAt: z.string(),
  expiresAt: z.string().nullable(),
  lastUsedAt: z.string().nullable(),
});
export type StoredKey = z.infer<typeof storedKeySchema>;

export const apiKeys = defineEntity({
  name: 'API key',
  pk: 'API_KEYS',
  sk: '{keyId}',
  schema: storedKeySchema,
  expiry: {
    after: '90 days after the key expires',
    at: ({ expiresAt }) => (expiresAt ? Date.parse(expiresAt) + 90 * DAY : undefined),
  },
  bound: 'Each field has a longest length',
});

const callCounts = defineEntity({
  name: "An API key's calls in one minute",
  pk: 'API_KEY_CALLS#{keyId}',
  sk: '{minute}',
  schema: z.object({ minute: z.string(), calls: z.int() }),
  expiry: { after: 'an hour', at: ({ minute }) => Date.parse(minute) + HOUR },
  bound: 'One counter',
});

export function hasExpired({ expiresAt }: StoredKey): boolean {
  return expiresAt !== null && Date.parse(expiresAt) <= Date.now();
}

/** Null once it is revoked or has expired. */
export async function findLiveKey(keyId: string): Promise<StoredKey | null> {
  const key = await apiKeys.get({ keyId });
  return key && !hasExpired(key) ? key : null;
}

/** Resolves to the key's calls in the clock minute of `now`, this one included. */
export async function countCall(keyId: string, now: number): Promise<number> {
  const start = now - (now % MINUTE);
  const { calls } = await callCounts.update(
    { keyId, minute: toIso(start) },
    'SET #ttl = :ttl ADD #calls :one',
    { values: { one: 1, ttl: ttlAt(start + HOUR) } },
  );
  if (calls === 1) {
    await succeeds(apiKeys.set({ keyId }, { lastUsedAt: toIso(now) }, { condition: EXISTS }));
  }
  return calls;
}
