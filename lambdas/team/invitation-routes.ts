import { allowsFor, isStaff, mayGiveLevel } from '#shared/access/permissions';
import { actingOn, requireUser, type Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import type { AuditVerb } from '#shared/audit/actions';
import { withdrawInvitation } from '#shared/team/contracts';
import { answerInvitation, listOwnInvitations } from '#shared/team/own-contracts';
import type { Profile } from '#shared/users/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import { findClient, requireClient } from '../clients/client-store';
import { commit, type Write } from '../platform/dynamo';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { assignUser } from '../users/client-users';
import { findProfile } from '../users/profile-store';
import { invitations, isOpen, type StoredInvitation } from './invitation-store';

/** An invitation ends with its sender's right to send it. */
export async function stillStands(invitation: StoredInvitation): Promise<boolean> {
  const inviter = isOpen(invitation) && (await findProfile(invitation.inviterId));
  if (!inviter || !inviter.enabled) return false;
  const { clientId, level } = invitation;
  return allowsFor(inviter, 'team:manage', clientId) && mayGiveLevel(inviter, level, clientId);
}

async function isOpenTo(user: Profile, invitation: StoredInvitation): Promise<boolean> {
  if (isStaff(user.role) || user.clientIds.includes(invitation.clientId)) return false;
  return stillStands(invitation);
}

function endingWrites(
  verb: AuditVerb<'invitation'>,
  { clientId, email, level, expiresAt }: StoredInvitation,
  caller: Principal,
): Write[] {
  const unchanged = {
    condition: '#expiresAt = :expiresAt',
    values: { expiresAt },
    orElse: conflict('This invitation has just been changed or answered'),
  };
  const audit = auditWrite({
    actor: actorOf(actingOn(caller, { clientId })),
    action: `invitation.${verb}`,
    subject: { type: 'client', id: clientId },
    before: { email, level },
  });
  return [invitations.toDelete({ clientId, email }, unchanged), audit];
}

export const invitationRoutes = [
  route(listOwnInvitations, async (_, caller) => {
    const user = requireUser(caller);
    const items = [];
    for (const each of await invitations.indexQuery('gsi1', { email: user.email.toLowerCase() })) {
      const client = (await isOpenTo(user, each)) && (await findClient(each.clientId));
      if (client) items.push({ ...each, clientName: client.name });
    }
    return { items };
  }),

  route(answerInvitation, async ({ clientId, accept }, caller) => {
    const user = requireUser(caller);
    if (accept && user.clientIds.includes(clientId)) return {};
    const invitation = await invitations.get({ clientId, email: user.email.toLowerCase() });
    if (!invitation && !accept) return {};
    if (!invitation || (accept && !(await isOpenTo(user, invitation)))) {
      throw conflict('This invitation has expired or been withdrawn');
    }
    const writes = endingWrites(accept ? 'accepted' : 'declined', invitation, caller);
    if (accept) {
      const actor = actorOf(actingOn(caller, { clientId }));
      await assignUser(user.userId, await requireClient(clientId), invitation.level, actor, writes);
    } else {
      await commit(writes);
    }
    await announce(['users', 'clients', 'lines'], {
      clientIds: [clientId],
      userIds: [user.userId],
    });
    return {};
  }),

  clientRoute(withdrawInvitation, async ({ clientId }, { email }, caller) => {
    const invitation = await invitations.get({ clientId, email });
    if (!invitation) throw conflict('This invitation has already been answered or withdrawn');
    await commit(endingWrites('withdrawn', invitation, caller));
    await announce(['users'], { clientIds: [clientId] });
    return {};
  }),
];
