import { allowsFor, givenLevel, type Level } from '#shared/access/permissions';
import {
  checkMayGive,
  idOf,
  levelTooLow,
  requireUser,
  seesAllClients,
  type Principal,
} from '#shared/access/principal';
import { conflict, notFound } from '#shared/api/errors';
import type { Client } from '#shared/clients/contracts';
import { actorOf, auditWrite } from '../audit/audit-log';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { unassignmentWrites } from '../users/client-users';
import {
  clientsWrite,
  findProfile,
  requireProfile,
  sameClientsCheck,
  type StoredProfile,
} from '../users/profile-store';
import { invitations } from './invitation-store';

async function stillManagerChecks(caller: Principal, clientId: string): Promise<Write[]> {
  if (seesAllClients(caller)) return [];
  const manager = await requireProfile(requireUser(caller).userId);
  if (!allowsFor(manager, 'team:manage', clientId)) throw levelTooLow(manager, [clientId]);
  return [sameClientsCheck(manager)];
}

/**
 * Nobody changes their own place, and a change commits only if its author is still a manager.
 * So managers cannot leave a client without one, however their requests overlap.
 */
function changeMember(
  { clientId }: Client,
  userId: string,
  caller: Principal,
  writesFor: (member: StoredProfile) => Promise<Write[]>,
): Promise<void> {
  if (userId === idOf(caller)) {
    throw conflict('You cannot change your own access. Ask another manager.');
  }
  return retryingStaleWrites(async () => {
    const checks = await stillManagerChecks(caller, clientId);
    const member = await findProfile(userId);
    if (!member?.clientIds.includes(clientId)) throw notFound('Team member');
    const writes = await writesFor(member);
    if (writes.length > 0) await commit([...checks, ...writes]);
  });
}

export function setLevel(client: Client, userId: string, level: Level, caller: Principal) {
  const { clientId, name: clientName } = client;
  return changeMember(client, userId, caller, async (member) => {
    const { email, clientIds, levels } = member;
    const before = givenLevel(member, clientId);
    if (before === level) return [];
    checkMayGive(caller, level, clientId);
    const audit = auditWrite({
      actor: actorOf(caller),
      action: 'user.level_changed',
      subject: { type: 'user', id: userId },
      before: { email, clientId, clientName, level: before },
      after: { email, clientId, clientName, level },
    });
    return [clientsWrite(member, { clientIds, levels: { ...levels, [clientId]: level } }), audit];
  });
}

/** An invitation left unanswered goes too, as it would let them back in. */
async function leavingWrites(member: StoredProfile, client: Client, caller: Principal) {
  return [
    ...(await unassignmentWrites(member, client, actorOf(caller))),
    invitations.toDelete({ clientId: client.clientId, email: member.email.toLowerCase() }),
  ];
}

export function removeFromTeam(client: Client, userId: string, caller: Principal) {
  return changeMember(client, userId, caller, (member) => leavingWrites(member, client, caller));
}

/** Staff's Unassign, on the client's page. */
export function unassignMember(client: Client, userId: string, caller: Principal) {
  return retryingStaleWrites(async () => {
    const member = await requireProfile(userId);
    if (!member.clientIds.includes(client.clientId)) {
      throw conflict('User is not assigned to this client');
    }
    await commit(await leavingWrites(member, client, caller));
  });
}
