import { isStaff } from '#shared/access/permissions';
import { requireUser, type Principal } from '#shared/access/principal';
import { conflict, invalidField } from '#shared/api/errors';
import type { AuditAction } from '#shared/audit/actions';
import { SECOND } from '#shared/time/durations';
import type { Access } from '#shared/users/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit, retryingStaleWrites } from '../platform/dynamo';
import { inTurn } from '../platform/lease';
import { accessWrite, requireProfile, stillAdminCheck } from './profile-store';
import { refuseEarlierTokens } from './sessions';
import { allowSignIn, blockSignIn } from './user-pool';
import { directoryChangedWrite } from './user-directory';

function actionOf(before: Access, after: Access): AuditAction | null {
  if (before.enabled !== after.enabled) return after.enabled ? 'user.enabled' : 'user.disabled';
  if (before.role !== after.role) return 'user.role_changed';
  return before.viewOnly === after.viewOnly ? null : 'user.view_only_changed';
}

export async function saveAccess(userId: string, changes: Partial<Access>, caller: Principal) {
  const profile = await requireProfile(userId);
  const { email, role, enabled, viewOnly } = profile;
  const before = { role, enabled, viewOnly };
  const after = {
    role: changes.role ?? role,
    enabled: changes.enabled ?? enabled,
    viewOnly: changes.viewOnly ?? viewOnly,
  };
  if (changes.viewOnly && isStaff(after.role)) {
    throw invalidField('viewOnly', 'Only a client user can be view-only');
  }
  const action = actionOf(before, after);
  if (!action) return profile;
  await commit([
    stillAdminCheck(requireUser(caller).userId),
    accessWrite(userId, before, after),
    directoryChangedWrite(),
    auditWrite({
      actor: actorOf(caller),
      action,
      subject: { type: 'user', id: userId },
      before: { email, ...before },
      after: { email, ...after },
    }),
  ]);
  return { ...profile, ...after, grants: after.role === role ? profile.grants : [] };
}

/** A user who was disabled comes back without the sessions that they had. */
async function reopenSignIn(userId: string): Promise<void> {
  if (!(await requireProfile(userId)).enabled) await refuseEarlierTokens(userId);
  await allowSignIn(userId);
}

/**
 * Nobody changes their own access, and the change commits only if its author is still an admin.
 * So an admin always remains, however requests overlap.
 */
export async function changeAccess(userId: string, changes: Partial<Access>, caller: Principal) {
  if (userId === requireUser(caller).userId) {
    throw conflict('You cannot change your own access. Ask another admin.');
  }
  await requireProfile(userId);
  const save = () => retryingStaleWrites(() => saveAccess(userId, changes, caller));
  if (changes.enabled === undefined) return save();

  // Cognito and the profile are two writes, which an opposite change must not come between.
  const busy = conflict("Someone else is changing this user's access. Try again in a moment.");
  return inTurn({ name: `user#${userId}`, durationMs: 30 * SECOND, busy }, async () => {
    // The profile decides each request, so it is the first to close and the last to open.
    if (changes.enabled) await reopenSignIn(userId);
    const profile = await save();
    if (!changes.enabled) await blockSignIn(userId);
    return profile;
  });
}
