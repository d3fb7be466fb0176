import * as z from 'zod';
import type { LinePackage } from '#shared/catalog/package-change';
import type { StarlinkClient } from './client';
import { isInService, linePath, optionalText, starlinkLineSchema } from './fleet-resources';
import type { DataBlock, LineDataOrder } from './provisioning';

/** Starlink lists blocks with a count of 0, and may list one product twice. */
const blocksSchema = z
  .array(z.object({ productId: z.string().nullable().catch(null), count: z.number() }))
  .nullish()
  .transform((blocks): DataBlock[] | null => {
    if (!blocks) return null;
    const counts = new Map<string, number>();
    for (const { productId, count } of blocks) {
      if (count > 0) counts.set(productId ?? '', (counts.get(productId ?? '') ?? 0) + count);
    }
    return [...counts].map(([productId, count]) => ({ productId, count }));
  });

const lineWithDataSchema = starlinkLineSchema.safeExtend({
  dataPoolId: optionalText,
  dataBlocks: z
    .object({
      recurringBlocksCurrentBillingCycle: blocksSchema,
      recurringBlocksNextBillingCycle: blocksSchema,
      delayedProductRecurringBlocksNextCycle: blocksSchema,
      topUpBlocksOneTimePurchase: blocksSchema,
    })
    .nullish(),
});

/** A line with the data blocks that it has bought. */
export async function fetchLineData(starlink: StarlinkClient, serviceLineNumber: string) {
  const call = { method: 'GET', path: linePath(serviceLineNumber) } as const;
  const { dataBlocks, ...line } = await starlink.content(call, lineWithDataSchema);
  const topUps = dataBlocks?.topUpBlocksOneTimePurchase ?? [];
  const currentBlocks = dataBlocks?.recurringBlocksCurrentBillingCycle ?? [];
  return {
    ...line,
    currentBlocks,
    nextBlocks: dataBlocks?.recurringBlocksNextBillingCycle ?? currentBlocks,
    pendingProductBlocks: dataBlocks?.delayedProductRecurringBlocksNextCycle ?? [],
    topUpsThisCycle: topUps.reduce((sum, block) => sum + block.count, 0),
  };
}

export type LineData = Awaited<ReturnType<typeof fetchLineData>>;

export function packageOf(line: LineData): LinePackage {
  const named = (blocks: DataBlock[]) => blocks.filter((block) => block.productId);
  return {
    productId: line.productReferenceId,
    pendingProductId: line.delayedProductId,
    isCancelled: !isInService(line),
    dataPoolId: line.dataPoolId,
    currentBlocks: named(line.currentBlocks),
    nextBlocks: named(line.delayedProductId ? line.pendingProductBlocks : line.nextBlocks),
  };
}

/** A repeat buys again: only a line command sends it. */
export function buyTopUp(starlink: StarlinkClient, serviceLineNumber: string, body: DataBlock) {
  return starlink.send({
    method: 'POST',
    path: `${linePath(serviceLineNumber)}/data/top-up`,
    body,
  });
}

/** It spends money: only a line command sends it. */
export function putRecurringData(
  starlink: StarlinkClient,
  serviceLineNumber: string,
  body: LineDataOrder & { applyToCurrentMonth?: boolean },
) {
  return starlink.send({
    method: 'PUT',
    path: `${linePath(serviceLineNumber)}/data/recurring`,
    body,
  });
}

export function setOptIn(starlink: StarlinkClient, serviceLineNumber: string, isOptedIn: boolean) {
  const path = `${linePath(serviceLineNumber)}/data/${isOptedIn ? 'opt-in' : 'opt-out'}`;
  return starlink.send({ method: 'POST', path, repeatable: true });
}
