import pMap from 'p-map';
import * as z from 'zod';
import { scopeSchema } from '#shared/access/scopes';
import { DAY, HOUR, MINUTE, toIso } from '#shared/time/durations';
import { succeeds, type Write } from '../platform/dynamo';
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

const KEPT = '90 days after the key expires';

function keptUntil(expiresAt: string | null): number | undefined {
  return expiresAt ? Date.parse(expiresAt) + 90 * DAY : undefined;
}

export const apiKeys = defineEntity({
  name: 'API key',
  pk: 'API_KEYS',
  sk: '{keyId}',
  schema: storedKeySchema,
  expiry: { after: KEPT, at: ({ expiresAt }) => keptUntil(expiresAt) },
  bound: 'Each field has a longest length',
});

/** A key's holders are its maker and, if it is a client's own, that client. */
const heldKeys = defineEntity({
  name: "Pointer to a user's or client's API key",
  pk: 'HELD_API_KEYS',
  sk: '{holderId}#{keyId}',
  schema: storedKeySchema.pick({ keyId: true, expiresAt: true }),
  onlyInKey: ['keyId'],
  expiry: { after: KEPT, at: ({ expiresAt }) => keptUntil(expiresAt) },
  bound: 'One time',
});

export function pointerWrites(key: StoredKey): Write[] {
  return pointersTo(key).map((pointer) => heldKeys.toPut(pointer));
}

export function pointerDeletions(key: StoredKey): Write[] {
  return pointersTo(key).map((pointer) => heldKeys.toDelete(pointer));
}

function pointersTo({ keyId, expiresAt, makerId, clientId, isClientsOwn }: StoredKey) {
  const holderIds = isClientsOwn && clientId ? [makerId, clientId] : [makerId];
  return holderIds.map((holderId) => ({ holderId, keyId, expiresAt }));
}

export async function keysHeldBy(holderIds: readonly string[]): Promise<StoredKey[]> {
  const pointers = await pMap(holderIds, (holderId) => heldKeys.query({ holderId }), {
    concurrency: 16,
  });
  const keys = await pMap(pointers.flat(), (pointer) => apiKeys.get(pointer), { concurrency: 16 });
  return keys.filter((key) => key !== null);
}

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
