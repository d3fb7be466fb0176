import { ApiError, conflict, notFound } from '#shared/api/errors';
import { profileSchema, type Access, type Profile } from '#shared/users/contracts';
import type { Write } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';

export function profileKey(userId: string) {
  return { pk: 'USERS', sk: userId };
}

export function findProfile(userId: string): Promise<Profile | null> {
  return mainTable.get(profileKey(userId), profileSchema);
}

export async function requireProfile(userId: string): Promise<Profile> {
  const profile = await findProfile(userId);
  if (!profile) throw notFound('User');
  return profile;
}

export function listProfiles(): Promise<Profile[]> {
  return mainTable.query({ pk: 'USERS' }, profileSchema);
}

export function newProfileWrite(profile: Profile): Write {
  const taken = 'A user with this email already exists';
  return mainTable.toPut(
    { ...profileKey(profile.userId), ...profile },
    { condition: IS_NEW, orElse: conflict(taken, { email: taken }) },
  );
}

/** Leaves the user's clients alone, and fails if their access is no longer `before`. */
export function accessWrite(userId: string, before: Access, after: Access): Write {
  return mainTable.toUpdate(
    profileKey(userId),
    'SET #role = :role, #enabled = :enabled, #viewOnly = :viewOnly',
    {
      condition: `#role = :oldRole AND #enabled = :wasEnabled
      AND (attribute_not_exists(#viewOnly) OR #viewOnly = :wasViewOnly)`,
      values: {
        ...after,
        oldRole: before.role,
        wasEnabled: before.enabled,
        wasViewOnly: before.viewOnly,
      },
    },
  );
}

export function stillAdminCheck(userId: string): Write {
  return mainTable.toCheck(profileKey(userId), {
    condition: '#role = :role AND #enabled = :enabled',
    values: { role: 'admin', enabled: true },
    orElse: new ApiError(403, 'forbidden', 'Only admins can change user roles'),
  });
}
