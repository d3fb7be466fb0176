import * as z from 'zod';
import { HOUR } from '#shared/time/durations';
import { mainTable, ttlAt } from '../platform/tables';

/** API Gateway ends every connection at this age, and does not always say so. */
export const SOCKET_LIFE_MS = 2 * HOUR;

/** An open socket. It names its user and nothing that they may do, as that can change. */
const listenerSchema = z.object({
  connectionId: z.string(),
  userId: z.string(),
  connectedAt: z.number(),
});
export type Listener = z.infer<typeof listenerSchema>;

function keyOf(connectionId: string) {
  return { pk: 'SOCKETS', sk: connectionId };
}

export function addListener(listener: Listener): Promise<void> {
  const ttl = ttlAt(listener.connectedAt + SOCKET_LIFE_MS);
  return mainTable.put({ ...keyOf(listener.connectionId), ...listener, ttl });
}

export function removeListener(connectionId: string): Promise<void> {
  return mainTable.delete(keyOf(connectionId));
}

export function listListeners(): Promise<Listener[]> {
  return mainTable.query({ pk: 'SOCKETS' }, listenerSchema);
}
