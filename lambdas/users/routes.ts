import pMap from 'p-map';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import { pageOf, sortBy } from '#shared/api/lists';
import { filterBySearch } from '#shared/api/search';
import type { AuditAction } from '#shared/audit/actions';
import * as contracts from '#shared/users/contracts';
import { actorOf, auditCommand } from '../audit/audit-log';
import { announce } from '../platform/events';
import { log } from '../platform/log';
import { route } from '../platform/route';
import { changeAccess } from './change-access';
import { changeGrants } from './change-grants';
import { invite } from './invite';
import { listProfiles, requireProfile } from './profile-store';
import { refuseEarlierTokens } from './sessions';
import { removeAuthenticator, resendTemporaryPassword, signInOf } from './user-pool';

function entryFor(action: AuditAction, user: contracts.Profile, caller: Principal) {
  const subject = { type: 'user', id: user.userId };
  return { actor: actorOf(caller), action, subject, notes: user.email };
}

/** The list is still needed when Cognito does not answer: to disable someone, for one. */
async function withSignIns(users: contracts.Profile[], howMany: number) {
  let isAnswering = true;
  const unknown = (error: unknown) => {
    log.warn('A sign-in could not be described', { error });
    isAnswering = false;
    return null;
  };
  const describe = async (user: contracts.Profile, index: number) => {
    const isAsked = isAnswering && index < howMany;
    return { ...user, signIn: isAsked ? await signInOf(user.userId).catch(unknown) : null };
  };
  return pMap(users, describe, { concurrency: 4 });
}

async function inviteAgain(user: contracts.Profile, caller: Principal) {
  if (!user.enabled) throw conflict('This user is disabled. Enable them first.');
  const { state } = await signInOf(user.userId);
  if (state === 'active') {
    throw conflict('This user already has a password. They can reset it on the sign-in page.');
  }
  if (state === 'deleted') {
    const { email, fullName, role, viewOnly, clientIds, levels } = user;
    return invite({ email, fullName, role, viewOnly, clientIds, levels }, actorOf(caller));
  }
  await auditCommand(entryFor('user.invitation_resent', user, caller), () =>
    resendTemporaryPassword(user.email),
  );
  return user;
}

export const userRoutes = [
  route(contracts.listUsers, async ({ search, include, ...paging }) => {
    const found = filterBySearch(await listProfiles(), search, (user) => [
      user.email,
      user.fullName,
      user.role,
      contracts.ROLE_NAMES[user.role],
    ]);
    const page = pageOf(
      sortBy(found, (user) => Date.parse(user.createdAt), 'desc'),
      paging,
    );
    const howMany = include ? contracts.MAX_SIGN_INS_LISTED : 0;
    return { ...page, items: await withSignIns(page.items, howMany) };
  }),

  route(contracts.inviteUser, async ({ fullName, clientIds, level, ...given }, caller) => {
    const levels = level && Object.fromEntries(clientIds.map((clientId) => [clientId, level]));
    const invitation = {
      ...given,
      levels,
      fullName: fullName || null,
      clientIds: [...new Set(clientIds)],
    };
    const profile = await invite(invitation, actorOf(caller));
    await announce(['users']);
    return profile;
  }),

  route(contracts.updateUser, async ({ userId, ...changes }, caller) => {
    const profile = await changeAccess(userId, changes, caller);
    await announce(['users'], { userIds: [userId] });
    return profile;
  }),

  route(contracts.setGrants, async ({ userId, ...given }, caller) => {
    const profile = await changeGrants(userId, given, caller);
    await announce(['users'], { userIds: [userId] });
    return profile;
  }),

  route(contracts.resendInvitation, async ({ userId }, caller) => {
    const user = await inviteAgain(await requireProfile(userId), caller);
    await announce(['users']);
    return user;
  }),

  route(contracts.resetAuthenticator, async ({ userId }, caller) => {
    const user = await requireProfile(userId);
    if ((await signInOf(userId)).state === 'deleted') {
      throw conflict('This user deleted their sign-in. Resend the invitation to let them back in.');
    }
    await auditCommand(entryFor('user.authenticator_reset', user, caller), async () => {
      await removeAuthenticator(userId);
      // Second, so that no refresh token is left to get a later token with.
      await refuseEarlierTokens(userId);
    });
    await announce(['users'], { userIds: [userId] });
    return user;
  }),
];
