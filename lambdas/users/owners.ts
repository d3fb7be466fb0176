import { isStaff } from '#shared/access/permissions';
import { invalidField } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import type { Owner } from '#shared/attention/contracts';
import { MINUTE } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { Cache } from '../platform/cache';
import { findProfile, listProfiles } from './profile-store';

const mayOwn = ({ role, enabled }: Profile) => enabled && isStaff(role);

const ownerOf = ({ userId, fullName, email }: Profile): Owner => ({
  userId,
  name: fullName ?? email,
});

/** Finding the staff reads every customer's profile too. */
const staffCache = new Cache<Owner[]>(MINUTE);

/** The staff to whom work can be given. */
export function listPossibleOwners(): Promise<Owner[]> {
  return staffCache.get('staff', async () =>
    sortBy((await listProfiles()).filter(mayOwn).map(ownerOf), ({ name }) => name),
  );
}

export async function requireOwner(userId: string | null): Promise<Owner | null> {
  if (userId === null) return null;
  const profile = await findProfile(userId);
  if (!profile || !mayOwn(profile)) throw invalidField('ownerId', 'Choose an enabled staff user');
  return ownerOf(profile);
}
