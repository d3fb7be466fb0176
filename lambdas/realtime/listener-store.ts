import * as z from 'zod';
import { HOUR } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';

/** API Gateway ends every connection at this age, and does not always say so. */
export const SOCKET_LIFE_MS = 2 * HOUR;

/** An open socket. It names its user and nothing that they may do, as that can change. */
const listenerSchema = z.object({
  connectionId: z.string(),
  userId: z.string(),
  connectedAt: z.number(),
});
export type Listener = z.infer<typeof listenerSchema>;

const listeners = defineEntity({
  name: 'Open socket',
  pk: 'SOCKETS',
  sk: '{connectionId}',
  schema: listenerSchema,
  expiry: { after: '2 hours', at: ({ connectedAt }) => connectedAt + SOCKET_LIFE_MS },
  bound: 'Two ids and a time',
});

export function addListener(listener: Listener): Promise<void> {
  return listeners.put(listener);
}

export function removeListener(connectionId: string): Promise<void> {
  return listeners.delete({ connectionId });
}

export function listListeners(): Promise<Listener[]> {
  return listeners.query({});
}
