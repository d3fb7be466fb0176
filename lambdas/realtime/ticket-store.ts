import { createHash, randomBytes } from 'node:crypto';
import * as z from 'zod';
import { SECOND } from '#shared/time/durations';
import { succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { EXISTS } from '../platform/tables';

const TICKET_LIFE_MS = 30 * SECOND;

const tickets = defineEntity({
  name: 'Ticket to open a socket',
  pk: 'SOCKET_TICKET#{hash}',
  sk: 'TICKET',
  schema: z.object({ userId: z.string(), expiresAt: z.number() }),
  expiry: { after: '30 seconds', at: ({ expiresAt }) => expiresAt },
  bound: 'An id and a time',
});

function keyOf(ticket: string) {
  return { hash: createHash('sha256').update(ticket).digest('hex') };
}

/** A browser cannot put a header on a WebSocket, and a token in an address ends up in logs. */
export async function issueTicket(userId: string): Promise<string> {
  const ticket = randomBytes(32).toString('base64url');
  const expiresAt = Date.now() + TICKET_LIFE_MS;
  await tickets.put({ ...keyOf(ticket), userId, expiresAt });
  return ticket;
}

/** Uses a ticket up. Resolves to its user, or to null if it is unknown, used or too old. */
export async function redeemTicket(ticket: string): Promise<string | null> {
  const stored = await tickets.get(keyOf(ticket));
  if (!stored || stored.expiresAt < Date.now()) return null;
  const isFirstUse = await succeeds(tickets.delete(keyOf(ticket), { condition: EXISTS }));
  return isFirstUse ? stored.userId : null;
}
