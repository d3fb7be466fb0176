import { sortBy } from '#shared/api/lists';
import { findProfile } from '../users/profile-store';
import {
  addListener,
  clientsHeardBy,
  listListeners,
  removeListener,
  type Listener,
} from './listener-store';
import { closeSocket } from './socket-api';
import { redeemTicket } from './ticket-store';

/** Every socket slows every hint a little, so one user cannot have any number. */
const MAX_SOCKETS_PER_USER = 20;

/** The answer of the `$connect` authorizer. */
export async function authorizeSocket(ticket: string, methodArn: string) {
  const userId = await redeemTicket(ticket);
  const profile = userId ? await findProfile(userId) : null;
  const Effect = profile?.enabled ? 'Allow' : 'Deny';
  return {
    principalId: userId ?? 'nobody',
    policyDocument: {
      Version: '2012-10-17',
      Statement: [{ Action: 'execute-api:Invoke', Effect, Resource: methodArn }],
    },
  };
}

export async function dropListener({ connectionId }: Listener): Promise<void> {
  await closeSocket(connectionId);
  await removeListener(connectionId);
}

/** Past the limit the oldest gives way, since it is the likeliest to be dead already. */
export async function acceptSocket(connectionId: string, userId: string): Promise<void> {
  const own = (await listListeners()).filter((listener) => listener.userId === userId);
  const newestFirst = sortBy(own, (listener) => listener.connectedAt, 'desc');
  await Promise.all(newestFirst.slice(MAX_SOCKETS_PER_USER - 1).map(dropListener));
  const clientIds = clientsHeardBy(await findProfile(userId));
  await addListener({ connectionId, userId, clientIds, connectedAt: Date.now() });
}
