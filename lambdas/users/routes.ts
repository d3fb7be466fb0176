import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AuditAction } from '#shared/audit/actions';
import * as contracts from '#shared/users/contracts';
import { actorOf, auditCommand } from '../audit/audit-log';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { changeAccess } from './change-access';
import { invite } from './invite';
import { listProfiles, requireProfile } from './profile-store';
import { describeCognitoUser, removeAuthenticator, resendTemporaryPassword } from './user-pool';

function entryFor(action: AuditAction, user: contracts.Profile, caller: Principal) {
  const subject = { type: 'user', id: user.userId };
  return { actor: actorOf(caller), action, subject, notes: user.email };
}

export const userRoutes = [
  route(contracts.listUsers, async ({ search, ...paging }) => {
    const found = filterBySearch(await listProfiles(), search, (user) => [
      user.email,
      user.fullName,
      user.role,
      contracts.ROLE_NAMES[user.role],
    ]);
    return pageOf(
      sortBy(found, (user) => Date.parse(user.createdAt), 'desc'),
      paging,
    );
  }),

  route(contracts.inviteUser, async ({ fullName, clientIds, ...given }, caller) => {
    const invitation = { ...given, fullName: fullName || null, clientIds: [...new Set(clientIds)] };
    const profile = await invite(invitation, actorOf(caller));
    await announce(['users']);
    return profile;
  }),

  route(contracts.updateUser, async ({ userId, ...changes }, caller) => {
    const profile = await changeAccess(userId, changes, caller);
    await announce(['users'], { userIds: [userId] });
    return profile;
  }),

  route(contracts.resendInvitation, async ({ userId }, caller) => {
    const user = await requireProfile(userId);
    if (!user.enabled) throw conflict('This user is disabled. Enable them first.');
    if ((await describeCognitoUser(userId)).status !== 'FORCE_CHANGE_PASSWORD') {
      throw conflict('This user already has a password. They can reset it on the sign-in page.');
    }
    await auditCommand(entryFor('user.invitation_resent', user, caller), () =>
      resendTemporaryPassword(user.email),
    );
    return user;
  }),

  route(contracts.resetAuthenticator, async ({ userId }, caller) => {
    const user = await requireProfile(userId);
    await auditCommand(entryFor('user.authenticator_reset', user, caller), () =>
      removeAuthenticator(userId),
    );
    return user;
  }),
];
