import type { Grant } from '#shared/access/permissions';
import { requireUser, type Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import type { Profile } from '#shared/users/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { profiles, requireProfile, stillAdminCheck } from './profile-store';

export async function changeGrants(
  userId: string,
  given: { grants: Grant[]; topUpLimit: number },
  caller: Principal,
): Promise<Profile> {
  const profile = await requireProfile(userId);
  const { email, role, grants = [], topUpLimit } = profile;
  const wrongRole = conflict('Only a Tech Admin can be given grants');
  if (role !== 'tech_admin') throw wrongRole;
  const after = { ...given, grants: [...new Set(given.grants)].sort() };
  const stillTechAdmin = { condition: '#role = :role', values: { role }, orElse: wrongRole };
  await commit([
    stillAdminCheck(requireUser(caller).userId),
    profiles.toSet({ userId }, after, stillTechAdmin),
    auditWrite({
      actor: actorOf(caller),
      action: 'user.grants_changed',
      subject: { type: 'user', id: userId },
      before: { email, grants, topUpLimit },
      after: { email, ...after },
    }),
  ]);
  return { ...profile, ...after };
}
