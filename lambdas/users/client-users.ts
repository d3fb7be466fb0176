import { conflict } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import type { Client } from '#shared/clients/contracts';
import type { Profile } from '#shared/users/contracts';
import { auditWrite, type Actor } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { commit, retryingStaleWrites } from '../platform/dynamo';
import { listProfiles, profiles, requireProfile } from './profile-store';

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

/** This and `unassignUser` change one entry of one field, so they undo no other change to a profile. */
export function assignUser(userId: string, client: Client, actor: Actor): Promise<void> {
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
      profiles.toUpdate({ userId }, 'SET #clientIds = list_append(#clientIds, :added)', {
        condition: '#role = :role AND NOT contains(#clientIds, :clientId)',
        values: { role: profile.role, clientId: client.clientId, added: [client.clientId] },
      }),
      auditWrite({ actor, action: 'user.assigned', subject, after: link }),
    ]);
  });
}

/** Resolves to false if the user was not assigned to the client. */
export function unassignUser(userId: string, client: Client, actor: Actor): Promise<boolean> {
  return retryingStaleWrites(async () => {
    const profile = await requireProfile(userId);
    const position = profile.clientIds.indexOf(client.clientId);
    if (position < 0) return false;
    const { subject, link } = describeLink(profile, client);
    await commit([
      profiles.toUpdate({ userId }, `REMOVE #clientIds[${position}]`, {
        condition: `#clientIds[${position}] = :clientId`,
        values: { clientId: client.clientId },
      }),
      auditWrite({ actor, action: 'user.unassigned', subject, before: link }),
    ]);
    return true;
  });
}
