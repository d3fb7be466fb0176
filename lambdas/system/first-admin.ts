import * as z from 'zod';
import { systemActor } from '../audit/audit-log';
import { defineEntity } from '../platform/entity';
import { usersWhere } from '../users/client-users';
import { invite } from '../users/invite';
import { findCognitoUser } from '../users/user-pool';

const firstAdminMark = defineEntity({
  name: 'Mark that the first admin was invited',
  pk: 'SYSTEM',
  sk: 'FIRST_ADMIN',
  schema: z.object({}),
  bound: 'No fields',
});

async function hasAdmin(): Promise<boolean> {
  for (const { userId } of await usersWhere(({ role, enabled }) => enabled && role === 'admin')) {
    if (await findCognitoUser(userId)) return true;
  }
  return false;
}

/**
 * While an admin exists, neither the setting nor the address makes anyone another. The last one can
 * delete themselves in Cognito, and then this is the way back in.
 */
export async function createFirstAdmin(email: string): Promise<void> {
  if ((await firstAdminMark.get({})) && (await hasAdmin())) return;
  await invite(
    { email, fullName: null, role: 'admin', viewOnly: false, clientIds: [] },
    systemActor('Deployment'),
    [firstAdminMark.toPut({})],
  );
}
