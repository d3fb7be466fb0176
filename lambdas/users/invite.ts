import { notFound } from '#shared/api/errors';
import { toIso } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { auditWrite, type Actor } from '../audit/audit-log';
import { clientExistsCheck, findClient } from '../clients/client-store';
import { commit, type Write } from '../platform/dynamo';
import { clientUsers, pointersTo } from './client-user-store';
import { usersWhere } from './client-users';
import { addressTaken, findProfile, newProfileWrite, profiles } from './profile-store';
import * as pool from './user-pool';
import { directoryChangedWrite } from './user-directory';

type Invitation = Pick<
  Profile,
  'email' | 'fullName' | 'role' | 'viewOnly' | 'clientIds' | 'levels'
>;

/** Leaves the address with no password but a new temporary one, e-mailed. Resolves to the user's id. */
async function sendFirstPassword(email: string): Promise<string> {
  const existing = await pool.findCognitoUser(email);
  if (!existing) return pool.createCognitoUser(email);
  if (await findProfile(existing.userId)) throw addressTaken();
  if (existing.status === 'FORCE_CHANGE_PASSWORD') {
    // An earlier invitation stopped half-way, perhaps before its e-mail.
    await pool.resendTemporaryPassword(email);
    return existing.userId;
  }
  // Anyone can begin a sign-up under any address. Their password must not open the invited role.
  await pool.deleteCognitoUser(existing.userId);
  return pool.createCognitoUser(email);
}

/** The address's profiles whose users have deleted themselves in Cognito. */
async function abandonedProfiles(email: string): Promise<Profile[]> {
  const sameAddress = await usersWhere((profile) => profile.email === email);
  const users = await Promise.all(sameAddress.map(({ userId }) => pool.findCognitoUser(userId)));
  return sameAddress.filter((_, index) => users[index] === null);
}

export async function invite(invitation: Invitation, actor: Actor, alongside: Write[] = []) {
  // Checked first as well, because Cognito sends its e-mail before the profile is written.
  const clients = await Promise.all(invitation.clientIds.map(findClient));
  if (clients.includes(null)) throw notFound('Client');
  const abandoned = await abandonedProfiles(invitation.email);
  const userId = await sendFirstPassword(invitation.email);
  const profile = { ...invitation, userId, enabled: true, createdAt: toIso(Date.now()) };
  // Apart, as a transaction holds 100 items. A pointer to no profile does no harm.
  await clientUsers.putAll(pointersTo(profile));
  await commit([
    newProfileWrite(profile),
    directoryChangedWrite(),
    ...abandoned.map((old) => profiles.toDelete({ userId: old.userId })),
    ...invitation.clientIds.map(clientExistsCheck),
    auditWrite({
      actor,
      action: 'user.invited',
      subject: { type: 'user', id: userId },
      after: invitation,
    }),
    ...alongside,
  ]);
  return profile;
}
