import pMap from 'p-map';
import type { Level } from '#shared/access/permissions';
import { conflict } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import type { Client } from '#shared/clients/contracts';
import type { Profile } from '#shared/users/contracts';
import { auditWrite, type Actor } from '../audit/audit-log';
import { clientExistsCheck } from '../clients/client-store';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { findRecipient, recipientDeletions, recipientIdOf } from '../recipients/recipient-store';
import { clientUsers } from './client-user-store';
import {
  clientsWrite,
  findProfile,
  listProfiles,
  requireProfile,
  type StoredProfile,
} from './profile-store';

/** Keeps a profile, which every call reads, far below DynamoDB's 400 KB. */
const MAX_CLIENTS = 1000;

export async function usersWhere(isWanted: (profile: Profile) => boolean): Promise<Profile[]> {
  return sortBy((await listProfiles()).filter(isWanted), (profile) => profile.email);
}

/** Above this many, one query of every profile is about as cheap as a read of each. */
const MAX_SINGLE_READS = 100;

export async function usersOf(clientId: string): Promise<Profile[]> {
  const pointers = await clientUsers.query({ clientId });
  const profiles =
    pointers.length > MAX_SINGLE_READS
      ? await listProfiles()
      : await pMap(pointers, ({ userId }) => findProfile(userId), { concurrency: 16 });
  const assigned = profiles.flatMap((each) => (each?.clientIds.includes(clientId) ? each : []));
  return sortBy(assigned, (profile) => profile.email);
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
      clientUsers.toPut({ clientId: client.clientId, userId }),
      auditWrite({ actor, action: 'user.assigned', subject, after: { ...link, level } }),
      ...alongside,
    ]);
  });
}

/** The client's notices to the user's address end with their access. */
export async function unassignmentWrites(
  profile: StoredProfile,
  client: Client,
  actor: Actor,
): Promise<Write[]> {
  const address = profile.email.toLowerCase();
  const recipient = await findRecipient(recipientIdOf({ address, clientId: client.clientId }));
  const clientIds = profile.clientIds.filter((each) => each !== client.clientId);
  const { [client.clientId]: _ended, ...levels } = profile.levels ?? {};
  const { subject, link } = describeLink(profile, client);
  return [
    clientsWrite(profile, { clientIds, levels }),
    clientUsers.toDelete({ clientId: client.clientId, userId: profile.userId }),
    ...(recipient ? recipientDeletions(recipient) : []),
    auditWrite({ actor, action: 'user.unassigned', subject, before: link }),
  ];
}

/** Resolves to false if the user was not assigned to the client. */
export function unassignUser(userId: string, client: Client, actor: Actor): Promise<boolean> {
  return retryingStaleWrites(async () => {
    const profile = await requireProfile(userId);
    if (!profile.clientIds.includes(client.clientId)) return false;
    await commit(await unassignmentWrites(profile, client, actor));
    return true;
  });
}
