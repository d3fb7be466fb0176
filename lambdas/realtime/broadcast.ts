import pMap from 'p-map';
import * as z from 'zod';
import { isStaff } from '#shared/access/permissions';
import { hintSchema } from '#shared/realtime/contracts';
import { SECOND } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { groupBy } from '../platform/chunks';
import { log } from '../platform/log';
import { findProfile } from '../users/profile-store';
import { dropListener } from './connections';
import {
  followProfile,
  listListeners,
  removeListener,
  SOCKET_LIFE_MS,
  type Listener,
} from './listener-store';
import { sendHint } from './socket-api';

/** A socket is stored before its handshake ends, and until then API Gateway calls it gone. */
const HANDSHAKE_MS = 30 * SECOND;

export const changeSchema = hintSchema.extend({
  clientIds: z.array(z.string()),
  userIds: z.array(z.string()),
});
type Change = z.infer<typeof changeSchema>;

function mayHear(profile: Profile, change: Change): boolean {
  return (
    isStaff(profile.role) ||
    change.userIds.includes(profile.userId) ||
    profile.clientIds.some((clientId) => change.clientIds.includes(clientId))
  );
}

/** A change of access names its user, which brings their sockets' `clientIds` up to date. */
function isConcerned({ userId, clientIds, connectedAt }: Listener, change: Change): boolean {
  if (!clientIds || Date.now() - connectedAt > SOCKET_LIFE_MS) return true;
  return change.userIds.includes(userId) || clientIds.some((id) => change.clientIds.includes(id));
}

async function tell(listener: Listener, profile: Profile | null, change: Change): Promise<void> {
  const age = Date.now() - listener.connectedAt;
  if (age > SOCKET_LIFE_MS || !profile?.enabled) return dropListener(listener);
  await followProfile(listener, profile);
  if (!mayHear(profile, change)) return;
  const isOpen = await sendHint(listener.connectionId, { topics: change.topics });
  if (!isOpen && age > HANDSHAKE_MS) await removeListener(listener.connectionId);
}

/** Sends a change's topics to whoever may know of it now, by their profile as it is now. */
export async function broadcast(change: Change): Promise<void> {
  const concerned = (await listListeners()).filter((each) => isConcerned(each, change));
  const byUser = groupBy(concerned, (listener) => listener.userId);
  const tellUser = async ([userId, listeners]: [string, Listener[]]) => {
    try {
      const profile = await findProfile(userId);
      await Promise.all(listeners.map((listener) => tell(listener, profile, change)));
    } catch (error) {
      log.warn('A hint was not delivered', { userId, error });
    }
  };
  await pMap(byUser, tellUser, { concurrency: 16 });
}
