import * as z from 'zod';
import { levelSchema } from '#shared/access/permissions';
import { ApiError } from '#shared/api/errors';
import { DAY, toIso } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { ttlAt } from '../platform/tables';

/** Each is an e-mail in the reseller's name, to an address that a customer chose. */
const INVITATIONS_A_DAY = 20;

const storedSchema = z.object({
  clientId: z.string(),
  email: z.string(),
  level: levelSchema,
  inviterId: z.string(),
  invitedBy: z.string(),
  expiresAt: z.string(),
});
export type StoredInvitation = z.infer<typeof storedSchema>;

export const invitations = defineEntity({
  name: "Manager's invitation to a client",
  pk: 'INVITATIONS#{clientId}',
  sk: '{email}',
  indexes: { gsi1: { pk: 'INVITED#{email}', sk: '{clientId}' } },
  schema: storedSchema,
  expiry: { after: '7 days', at: ({ expiresAt }) => Date.parse(expiresAt) },
  bound: 'Two addresses',
});

const dailyCounts = defineEntity({
  name: "A client's invitations on one day",
  pk: 'INVITATIONS_SENT#{clientId}',
  sk: '{day}',
  schema: z.object({ day: z.string(), sent: z.int() }),
  expiry: { after: '2 days', at: ({ day }) => Date.parse(day) + 2 * DAY },
  bound: 'One counter',
});

export function isOpen({ expiresAt }: StoredInvitation): boolean {
  return Date.parse(expiresAt) > Date.now();
}

export async function countInvitation(clientId: string): Promise<void> {
  const day = toIso(Date.now()).slice(0, 10);
  const message = `You can send ${INVITATIONS_A_DAY} invitations a day. Please try again tomorrow.`;
  await dailyCounts.update({ clientId, day }, 'SET #ttl = :ttl ADD #sent :one', {
    condition: 'attribute_not_exists(#sent) OR #sent < :limit',
    values: { one: 1, limit: INVITATIONS_A_DAY, ttl: ttlAt(Date.parse(day) + 2 * DAY) },
    orElse: new ApiError(429, 'rate_limited', message),
  });
}
