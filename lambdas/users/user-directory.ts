import * as z from 'zod';
import { sortBy } from '#shared/api/lists';
import type { ClientUser } from '#shared/clients/contracts';
import { MINUTE } from '#shared/time/durations';
import { Cache } from '../platform/cache';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { listProfiles } from './profile-store';

const directoryVersion = defineEntity({
  name: 'Version of the user directory',
  pk: 'USERS_VERSION',
  sk: 'VERSION',
  schema: z.object({ version: z.int() }),
  bound: 'One counter',
});

/** Belongs in every transaction that adds or deletes a user, or changes a role or `enabled`. */
export function directoryChangedWrite(): Write {
  return directoryVersion.toUpdate({}, 'ADD #version :one', { values: { one: 1 } });
}

async function readClientUsers(): Promise<ClientUser[]> {
  const users = (await listProfiles())
    .filter(({ role }) => role === 'client')
    .map(({ userId, email, fullName, enabled }) => ({ userId, email, fullName, enabled }));
  return sortBy(users, (user) => user.email);
}

/** Short, as an earlier release, running beside this one, does not raise the version. */
const cache = new Cache<ClientUser[]>(5 * MINUTE);

/** Every user with the client role, by address. For lists: it never decides access. */
export async function listClientRoleUsers(): Promise<ClientUser[]> {
  return cache.get('all', readClientUsers, (await directoryVersion.get({}))?.version);
}

/** A user who deleted their sign-in and signed up again has two profiles, and the newer counts. */
async function readDisabledAddresses(): Promise<Set<string>> {
  const oldestFirst = sortBy(await listProfiles(), ({ createdAt }) => Date.parse(createdAt));
  const isEnabled = new Map(
    oldestFirst.map(({ email, enabled }) => [email.toLowerCase(), enabled]),
  );
  return new Set([...isEnabled.keys()].filter((address) => !isEnabled.get(address)));
}

const disabledCache = new Cache<Set<string>>(5 * MINUTE);

/** In lower case, of users of every role. */
export async function listDisabledAddresses(): Promise<Set<string>> {
  return disabledCache.get('all', readDisabledAddresses, (await directoryVersion.get({}))?.version);
}
