import { createHash } from 'node:crypto';
import { sortBy } from '#shared/api/lists';
import { requireClient } from '../clients/client-store';
import { storedKitOf } from '../line-commands/kits/line-terminals';
import type { Line } from '../lines/line';
import { loadFleet } from '../lines/read-model';
import { newestRequests } from '../requests/request-store';
import { usersOf } from '../users/client-users';

function warningOf({ protectedAs, suspension }: Line): string | null {
  if (suspension) return 'Suspended. Kits that are held for it stay held until that is lifted';
  return protectedAs ? `Protected: ${protectedAs}` : null;
}

/** Each would give the client a new line after it has left. */
async function openActivationsOf(clientId: string): Promise<string[]> {
  const open = await Promise.all([
    newestRequests('activation', 'pending'),
    newestRequests('activation', 'processing'),
  ]);
  return open
    .flat()
    .filter(({ message }) => message.type === 'activation' && message.clientId === clientId)
    .map((request) => request.requestId);
}

export async function reviewOf(clientId: string) {
  const [client, fleet, profiles, openActivations] = await Promise.all([
    requireClient(clientId),
    loadFleet(),
    usersOf(clientId),
    openActivationsOf(clientId),
  ]);
  const own = fleet.lines.filter((line) => line.clientId === clientId);
  const lines = sortBy(own, (line) => line.serviceLineNumber).map((line) => ({
    serviceLineNumber: line.serviceLineNumber,
    nickname: line.nickname,
    active: line.active,
    kits: line.terminals.map(storedKitOf),
    warning: warningOf(line),
  }));
  const users = profiles
    .filter(({ role, enabled }) => role === 'client' && enabled)
    .map(({ userId, email, clientIds }) => ({
      userId,
      email,
      hasOtherClients: clientIds.length > 1,
    }));
  const reviewId = createHash('sha256').update(JSON.stringify({ lines, users })).digest('hex');
  return { reviewId, clientName: client.name, lines, users, openActivations };
}
