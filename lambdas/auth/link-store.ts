import { createHash } from 'node:crypto';
import { MINUTE } from '#shared/time/durations';
import { LINK_LIFETIME } from '#shared/users/magic-link';
import { succeeds } from '../platform/dynamo';
import { IS_NEW, mainTable, ttlAt } from '../platform/tables';

const keyOf = (userId: string) => ({ pk: `MAGIC_LINK#${userId}`, sk: 'LINK' });
const hashOf = (token: string) => createHash('sha256').update(token).digest('hex');

/** Replaces the user's link. False if it is under a minute old, so that nobody floods an inbox. */
export function saveLink(userId: string, token: string): Promise<boolean> {
  const now = Date.now();
  return succeeds(
    mainTable.put(
      { ...keyOf(userId), hash: hashOf(token), sentAt: now, ttl: ttlAt(now + LINK_LIFETIME) },
      { condition: `${IS_NEW} OR #sentAt < :recently`, values: { recently: now - MINUTE } },
    ),
  );
}

/** True once, for the user's newest link while it lasts. */
export function spendLink(userId: string, token: string): Promise<boolean> {
  return succeeds(
    mainTable.delete(keyOf(userId), {
      condition: '#hash = :hash AND #sentAt > :oldest',
      values: { hash: hashOf(token), oldest: Date.now() - LINK_LIFETIME },
    }),
  );
}
