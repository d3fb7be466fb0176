import { conflict } from '#shared/api/errors';
import { profileSchema, type Profile } from '#shared/users/contracts';
import type { Write } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';

function keyOf(userId: string) {
  return { pk: 'USERS', sk: userId };
}

export function findProfile(userId: string): Promise<Profile | null> {
  return mainTable.get(keyOf(userId), profileSchema);
}

export function newProfileWrite(profile: Profile): Write {
  const taken = 'A user with this email already exists';
  return mainTable.toPut(
    { ...keyOf(profile.userId), ...profile },
    { condition: IS_NEW, orElse: conflict(taken, { email: taken }) },
  );
}
