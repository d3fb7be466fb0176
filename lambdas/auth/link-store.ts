import { createHash } from 'node:crypto';
import * as z from 'zod';
import { MINUTE } from '#shared/time/durations';
import { LINK_LIFETIME } from '#shared/users/magic-link';
import { succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

const links = defineEntity({
  name: 'Sign-in link',
  pk: 'MAGIC_LINK#{userId}',
  sk: 'LINK',
  schema: z.object({ hash: z.string(), sentAt: z.number() }),
  expiry: {
    after: `${LINK_LIFETIME / MINUTE} minutes`,
    at: ({ sentAt }) => sentAt + LINK_LIFETIME,
  },
  bound: 'A hash and a time',
});

const hashOf = (token: string) => createHash('sha256').update(token).digest('hex');

/** Replaces the user's link. False if it is under a minute old, so that nobody floods an inbox. */
export function saveLink(userId: string, token: string): Promise<boolean> {
  const now = Date.now();
  return succeeds(
    links.put(
      { userId, hash: hashOf(token), sentAt: now },
      { condition: `${IS_NEW} OR #sentAt < :recently`, values: { recently: now - MINUTE } },
    ),
  );
}

/** True once, for the user's newest link while it lasts. */
export function spendLink(userId: string, token: string): Promise<boolean> {
  return succeeds(
    links.delete(
      { userId },
      {
        condition: '#hash = :hash AND #sentAt > :oldest',
        values: { hash: hashOf(token), oldest: Date.now() - LINK_LIFETIME },
      },
    ),
  );
}
