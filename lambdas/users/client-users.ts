import type { Level } from '#shared/access/permissions';
import { conflict } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import type { Client } from '#shared/clients/contracts';
import type { Profile } from '#shared/users/contracts';
import { auditWrite, type Actor } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { clientsWrite, listProfiles, requireProfile, type StoredProfile } from './profile-store';

/** Keeps a profile, which every call reads, far below DynamoDB's 400 KB. */
const MAX_CLIENTS = 1000;

export async function usersWhere(isWanted: (profile: Profile) => boolean): Promise<Profile[]> {
  return sortBy((await listProfiles()).filter(isWanted), (profile) => profile.email);
}

export function usersOf(clientId: string): Promise<Profile[]> {
  return usersWhere((profile) => profile.clientIds.includes(clientId));
}

function describeLink({ userId, email }: Profile, { clientId, name }: Client) {
  return { subject: { type: 'user', id: userId }, link: { email, clientId, clientName: name } };
}

export function assignUser(
  userId: string,
  client: Client,
  level: Level,
  actor: Actor,
  alongside: Write[] = [],
): Promise<void> {
  return retryingStaleWrites(async () => {
    const profile = await requireProfile(userId);
    if (profile.role !== 'client') throw conflict('Staff already see every client');
    if (profile.clientIds.includes(client.clientId)) {
      throw conflict('User is already assigned to this client');
    }
    if (profile.clientIds.length >= MAX_CLIENTS) {
      throw conflict('A user can be assigned to at most 1,000 clients');
    }
    const { subject, link } = describeLink(profile, client);
    await commit([
      clientExistsCheck(client.clientId),
      clientsWrite(profile, {
        clientIds: [...profile.clientIds, client.clientId],
        levels: { ...profile.levels, [client.clientId]: level },
      }),
      auditWrite({ actor, action: 'user.assigned', subject, after: { ...link, level } }),
      ...alongside,
    ]);
  });
}

export function unassignmentWrites(profile: StoredProfile, client: Client, actor: Actor): Write[] {
  const clientIds = profile.clientIds.filter((each) => each !== client.clientId);
  const { [client.clientId]: _ended, ...levels } = profile.levels ?? {};
  const { subject, link } = describeLink(profile, client);
  return [
    clientsWrite(profile, { clientIds, levels }),
    auditWrite({ actor, action: 'user.unassigned', subject, before: link }),
  ];
}

/** Resolves to false if the user was not assigned to the client. */
export function unassignUser(userId: string, client: Client, actor: Actor): Promise<boolean> {
  return retryingStaleWrites(async () => {
    const profile = await requireProfile(userId);
    if (!profile.clientIds.includes(client.clientId)) return false;
    await commit(unassignmentWrites(profile, client, actor));
    return true;
  });
}
