import * as z from 'zod';
import { isStaff } from '#shared/access/permissions';
import { HOUR } from '#shared/time/durations';
import type { Profile } from '#shared/users/contracts';
import { succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS } from '../platform/tables';

/** API Gateway ends every connection at this age, and does not always say so. */
export const SOCKET_LIFE_MS = 2 * HOUR;

/** An open socket. What it hears is decided by its user's profile at the time of each hint. */
const listenerSchema = z.object({
  connectionId: z.string(),
  userId: z.string(),
  connectedAt: z.number(),
  /** Hints about other clients pass it by without a read. Without this, every hint is checked. */
  clientIds: z.array(z.string()).nullish(),
});
export type Listener = z.infer<typeof listenerSchema>;

const listeners = defineEntity({
  name: 'Open socket',
  pk: 'SOCKETS',
  sk: '{connectionId}',
  schema: listenerSchema,
  expiry: { after: '2 hours', at: ({ connectedAt }) => connectedAt + SOCKET_LIFE_MS },
  bound: 'A time, and at most 12 ids',
});

export function addListener(listener: Listener): Promise<void> {
  return listeners.put(listener);
}

/** Every hint reads every socket, so a long list would cost more than the read that it saves. */
const MAX_CLIENTS_LISTED = 10;

export function clientsHeardBy(profile: Profile | null): string[] | null {
  if (!profile || isStaff(profile.role)) return null;
  return profile.clientIds.length > MAX_CLIENTS_LISTED ? null : profile.clientIds;
}

export async function followProfile(listener: Listener, profile: Profile): Promise<void> {
  const clientIds = clientsHeardBy(profile);
  if (clientIds?.join() === listener.clientIds?.join()) return;
  await succeeds(listeners.set(listener, { clientIds }, { condition: EXISTS }));
}

export function removeListener(connectionId: string): Promise<void> {
  return listeners.delete({ connectionId });
}

export function listListeners(): Promise<Listener[]> {
  return listeners.query({});
}
