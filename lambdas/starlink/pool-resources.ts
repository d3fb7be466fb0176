import * as z from 'zod';
import { normaliseLineNumber } from '#shared/fleet/ids';
import type { StarlinkClient } from './client';
import { optionalText } from './fleet-resources';
import { listOf, time } from './usage-resources';

const dataPoolId = z.string().trim().min(1).max(200);
const serviceLineNumber = z.string().overwrite(normaliseLineNumber);
const figure = z.number().catch(0);

export const listedPoolSchema = z.object({
  dataPoolId,
  nickname: optionalText,
  productId: optionalText,
  automaticTopUpEnabled: z.boolean(),
  restricted: z.boolean().catch(false),
});
export type ListedPool = z.infer<typeof listedPoolSchema>;

const poolBlockSchema = z.object({
  startDate: time,
  endDate: time,
  dataBlockType: optionalText,
  blocksCount: figure,
  totalAmountGB: figure,
  consumedAmountGB: figure,
  serviceLineUsage: listOf(z.object({ serviceLineNumber, consumedAmountGB: figure })),
});
export type PoolBlock = z.infer<typeof poolBlockSchema>;

function only(poolId: string | undefined) {
  return poolId ? { dataPoolIds: [poolId] } : {};
}

export function fetchPools(starlink: StarlinkClient, poolId?: string): Promise<ListedPool[]> {
  const call = { method: 'GET', path: '/data-pools', query: only(poolId) } as const;
  return starlink.all(call, listedPoolSchema);
}

/** The blocks that are live at this moment, by pool. */
export async function fetchPoolBlocks(starlink: StarlinkClient, poolId?: string) {
  const pools = await starlink.all(
    { method: 'GET', path: '/data-pools/usage', query: { ...only(poolId), limit: 100 } },
    z.object({ dataPoolId, dataBlocks: listOf(poolBlockSchema) }),
  );
  return new Map(pools.map((pool) => [pool.dataPoolId, pool.dataBlocks]));
}

export async function fetchPoolMembersPage(starlink: StarlinkClient, poolId: string, page: number) {
  const call = { method: 'GET', path: '/service-lines', query: { dataPoolId: poolId } } as const;
  const { items, isLast } = await starlink.page(call, z.object({ serviceLineNumber }), page);
  return { members: items.map((line) => line.serviceLineNumber), isLast };
}

export function setAutomaticTopUp(starlink: StarlinkClient, poolId: string, enabled: boolean) {
  return starlink.send({
    method: 'POST',
    path: `/data-pools/${encodeURIComponent(poolId)}/set-automatic-top-up`,
    // Left out, it would default to true.
    query: { enabled },
    repeatable: true,
  });
}
