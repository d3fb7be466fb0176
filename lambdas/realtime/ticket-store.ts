import { createHash, randomBytes } from 'node:crypto';
import * as z from 'zod';
import { SECOND } from '#shared/time/durations';
import { succeeds } from '../platform/dynamo';
import { EXISTS, mainTable, ttlAt } from '../platform/tables';

const TICKET_LIFE_MS = 30 * SECOND;

const ticketSchema = z.object({ userId: z.string(), expiresAt: z.number() });

function keyOf(ticket: string) {
  return { pk: `SOCKET_TICKET#${createHash('sha256').update(ticket).digest('hex')}`, sk: 'TICKET' };
}

/** A browser cannot put a header on a WebSocket, and a token in an address ends up in logs. */
export async function issueTicket(userId: string): Promise<string> {
  const ticket = randomBytes(32).toString('base64url');
  const expiresAt = Date.now() + TICKET_LIFE_MS;
  await mainTable.put({ ...keyOf(ticket), userId, expiresAt, ttl: ttlAt(expiresAt) });
  return ticket;
}

/** Uses a ticket up. Resolves to its user, or to null if it is unknown, used or too old. */
export async function redeemTicket(ticket: string): Promise<string | null> {
  const stored = await mainTable.get(keyOf(ticket), ticketSchema);
  if (!stored || stored.expiresAt < Date.now()) return null;
  const isFirstUse = await succeeds(mainTable.delete(keyOf(ticket), { condition: EXISTS }));
  return isFirstUse ? stored.userId : null;
}
