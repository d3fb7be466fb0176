import { toIso } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { auditWrite, type Actor } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { commit, type Write } from '../platform/dynamo';
import { newProfileWrite } from './profile-store';
import { ensureCognitoUser } from './user-pool';

type Invitation = Pick<Profile, 'email' | 'fullName' | 'role' | 'clientIds'>;

export async function invite(invitation: Invitation, actor: Actor, alongside: Write[] = []) {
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
