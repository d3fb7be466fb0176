import { notFound } from '#shared/api/errors';
import { toIso } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { auditWrite, type Actor } from '../audit/audit-log';
import { clientExistsCheck, findClient } from '../clients/client-store';
import { commit, type Write } from '../platform/dynamo';
import { newProfileWrite } from './profile-store';
import { ensureCognitoUser } from './user-pool';

type Invitation = Pick<Profile, 'email' | 'fullName' | 'role' | 'viewOnly' | 'clientIds'>;

export async function invite(invitation: Invitation, actor: Actor, alongside: Write[] = []) {
  // Checked first as well, because Cognito sends its e-mail before the profile is written.
  const clients = await Promise.all(invitation.clientIds.map(findClient));
  if (clients.includes(null)) throw notFound('Client');
  const userId = await ensureCognitoUser(invitation.email);
  const profile = { ...invitation, userId, enabled: true, createdAt: toIso(Date.now()) };
  await commit([
    newProfileWrite(profile),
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
