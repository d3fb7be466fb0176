import * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import { DAY, SECOND } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { ttlAt } from '../platform/tables';
import { mayHaveTakenEffect } from '../starlink/errors';

const NEW_CONFIGS_A_DAY = 10;

const quotas = defineEntity({
  name: 'Router configs made for a line in a day',
  pk: 'ROUTER_CONFIG_QUOTA#{serviceLineNumber}',
  sk: '{day}',
  schema: z.object({ made: z.int(), ttl: z.number() }),
  expiry: { after: 'a day', at: ({ ttl }) => ttl * SECOND },
  bound: 'A counter',
});

/** Starlink cannot delete a config, so a line gets only a few new ones a day. */
export async function withinQuota<Result>(
  serviceLineNumber: string,
  create: () => Promise<Result>,
): Promise<Result> {
  const key = { serviceLineNumber, day: String(Math.floor(Date.now() / DAY)) };
  const count = (change: number) =>
    quotas.update(key, 'SET #ttl = :ttl ADD #made :change', {
      values: { change, ttl: ttlAt(Date.now() + DAY) },
    });
  const { made } = await count(1);
  try {
    if (made <= NEW_CONFIGS_A_DAY) return await create();
    const message = `This line has had ${NEW_CONFIGS_A_DAY} new configurations today. Edit the one that it has, or try again tomorrow.`;
    throw new ApiError(429, 'too_many_configs', message);
  } catch (error) {
    if (!mayHaveTakenEffect(error)) await count(-1);
    throw error;
  }
}
