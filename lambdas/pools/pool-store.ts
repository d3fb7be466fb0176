import * as z from 'zod';
import { poolSchema, type Pool } from '#shared/pools/contracts';
import { toIso } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { readLargeValue, saveLargeValue } from '../platform/large-value';
import { EXISTS } from '../platform/tables';

const storedPoolSchema = poolSchema.extend({
  membersEdition: z.string(),
  switchedAt: z.string().optional(),
});
export type StoredPool = z.infer<typeof storedPoolSchema>;

const membersSchema = z.array(
  z.object({
    serviceLineNumber: z.string(),
    usedGb: z.number(),
    sharePercent: z.number(),
    hasLeft: z.boolean(),
  }),
);
type Members = z.infer<typeof membersSchema>;

const pools = defineEntity({
  name: 'Shared data pool',
  pk: 'POOLS',
  sk: '{accountNumber}#{poolId}',
  schema: storedPoolSchema,
  bound: 'A name and a few figures. Its members are a large value',
});

const membersName = ({ accountNumber, poolId }: Pool) => `POOL#${accountNumber}#${poolId}`;

export function storedPools(accountNumber?: string): Promise<StoredPool[]> {
  return pools.query(accountNumber ? { accountNumber } : {});
}

export function readMembers(pool: StoredPool): Promise<Members> {
  return readLargeValue(membersName(pool), pool.membersEdition, membersSchema);
}

export async function savePool(pool: Pool, members: Members): Promise<void> {
  const before = await pools.get(pool);
  const membersEdition = await saveLargeValue(membersName(pool), members, before?.membersEdition);
  // Automatic top-up may have been switched while a long list of members was being read.
  const { switchedAt } = before ?? {};
  const { hasAutomaticTopUp } = before && switchedAt && switchedAt > pool.readAt ? before : pool;
  await pools.put({ ...pool, hasAutomaticTopUp, switchedAt, membersEdition });
}

export function saveTopUpChoice(pool: Pool, hasAutomaticTopUp: boolean): Promise<void> {
  return pools.set(
    pool,
    { hasAutomaticTopUp, switchedAt: toIso(Date.now()) },
    { condition: EXISTS },
  );
}

export function forgetPools(gone: Pool[]): Promise<void> {
  return pools.deleteAll(gone);
}
