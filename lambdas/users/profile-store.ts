import * as z from 'zod';
import { ApiError, conflict, notFound } from '#shared/api/errors';
import { profileSchema, type Access, type Profile } from '#shared/users/contracts';
import { revocationsSchema } from '#shared/users/sessions';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

const storedProfileSchema = profileSchema.extend({
  ...revocationsSchema.shape,
  /** Counts the changes to `clientIds` and `levels`. */
  clientsVersion: z.int().optional(),
});
export type StoredProfile = z.infer<typeof storedProfileSchema>;

export const profiles = defineEntity({
  name: 'User profile',
  pk: 'USERS',
  sk: '{userId}',
  schema: storedProfileSchema,
  bound: 'About 90 bytes for each of at most 1,000 clients, and for each of 20 ended sessions',
});

export function findProfile(userId: string): Promise<StoredProfile | null> {
  return profiles.get({ userId });
}

export async function requireProfile(userId: string): Promise<StoredProfile> {
  const profile = await findProfile(userId);
  if (!profile) throw notFound('User');
  return profile;
}

export function listProfiles(): Promise<Profile[]> {
  return profiles.query({});
}

export function addressTaken(): ApiError {
  const taken = 'A user with this email already exists';
  return conflict(taken, { email: taken });
}

export function newProfileWrite(profile: Profile): Write {
  return profiles.toPut(profile, { condition: IS_NEW, orElse: addressTaken() });
}

/** Leaves the user's clients alone, and fails if their access is no longer `before`. */
export function accessWrite(userId: string, before: Access, after: Access): Write {
  const { role, enabled, viewOnly } = after;
  return profiles.toSet(
    { userId },
    { role, enabled, viewOnly, grants: role === before.role ? undefined : [] },
    {
      condition: `#role = :role AND #enabled = :enabled
      AND (attribute_not_exists(#viewOnly) OR #viewOnly = :viewOnly)`,
      values: before,
    },
  );
}

/** Leaves the rest of the profile alone, and fails if its role or clients have changed since it was read. */
export function clientsWrite(
  read: StoredProfile,
  after: Pick<Profile, 'clientIds' | 'levels'>,
): Write {
  const { userId, role, clientsVersion = 0 } = read;
  return profiles.toSet(
    { userId },
    { ...after, clientsVersion: clientsVersion + 1 },
    {
      condition: `#role = :role AND size(#clientIds) = :count
      AND (attribute_not_exists(#clientsVersion) OR #clientsVersion = :clientsVersion)`,
      // An earlier release, running beside this one, changes the list and not the version.
      values: { role, clientsVersion, count: read.clientIds.length },
    },
  );
}

/** Fails if the user's clients or levels have changed since they were read. */
export function sameClientsCheck({ userId, clientsVersion = 0 }: StoredProfile): Write {
  return profiles.toCheck(
    { userId },
    {
      condition: 'attribute_not_exists(#clientsVersion) OR #clientsVersion = :clientsVersion',
      values: { clientsVersion },
    },
  );
}

export function stillAdminCheck(userId: string): Write {
  return profiles.toCheck(
    { userId },
    {
      condition: '#role = :role AND #enabled = :enabled',
      values: { role: 'admin', enabled: true },
      orElse: new ApiError(403, 'forbidden', 'Only admins can change user roles'),
    },
  );
}
