import * as z from 'zod';
import type { LinePackage } from '#shared/catalog/package-change';
import type { RecurringBlocks } from '#shared/catalog/product';
import { currencySchema } from '#shared/money/money';
import type { StarlinkClient } from './client';
import { isInService, linePath, optionalText, starlinkLineSchema } from './fleet-resources';

const id = z.string().trim().min(1);
const price = z.number().min(0).max(1e11);

/** Null where it is absent or unreadable, so that the package itself is not lost with it. */
const dataProductSchema = z
  .object({
    productId: id,
    price,
    isoCurrencyCode: currencySchema.nullable().catch(null),
    dataAmount: z.number(),
    dataUnit: optionalText,
  })
  .nullable()
  .catch(null);

const starlinkProductSchema = z.object({
  productReferenceId: id,
  name: optionalText,
  price,
  isoCurrencyCode: currencySchema,
  maxNumberOfUserTerminals: z.int().nullable().catch(null),
  dataProducts: z
    .object({
      topUpProduct: dataProductSchema,
      dataBlockProducts: z.array(dataProductSchema).catch([]),
    })
    .catch({ topUpProduct: null, dataBlockProducts: [] }),
});
export type StarlinkProduct = z.infer<typeof starlinkProductSchema>;

/** `isWhole` is false where Starlink's paging dropped a record, or one could not be read. */
export async function fetchProducts(starlink: StarlinkClient) {
  const call = { method: 'GET', path: '/products' } as const;
  const byId = new Map<string, StarlinkProduct>();
  for (let index = 0; ; index++) {
    const page = await starlink.page(call, starlinkProductSchema, index);
    for (const product of page.items) byId.set(product.productReferenceId, product);
    if (page.isLast)
      return { products: [...byId.values()], isWhole: byId.size === page.totalCount };
  }
}

const heldBlocksSchema = z.array(z.object({ productId: optionalText, count: z.int() })).nullish();

const lineWithBlocksSchema = starlinkLineSchema.safeExtend({
  dataBlocks: z
    .object({
      recurringBlocksCurrentBillingCycle: heldBlocksSchema,
      recurringBlocksNextBillingCycle: heldBlocksSchema,
      delayedProductRecurringBlocksNextCycle: heldBlocksSchema,
    })
    .nullish(),
});

/** Starlink lists a block once per purchase, and also with a count of 0. */
function totalBlocks(held: z.infer<typeof heldBlocksSchema>): RecurringBlocks {
  const counts = new Map<string, number>();
  for (const { productId, count } of held ?? []) {
    if (productId && count > 0) counts.set(productId, count + (counts.get(productId) ?? 0));
  }
  return [...counts].map(([productId, count]) => ({ productId, count }));
}

export async function fetchLinePackage(
  starlink: StarlinkClient,
  serviceLineNumber: string,
): Promise<LinePackage> {
  const call = { method: 'GET', path: linePath(serviceLineNumber) } as const;
  const { dataBlocks, ...line } = await starlink.content(call, lineWithBlocksSchema);
  const current = dataBlocks?.recurringBlocksCurrentBillingCycle;
  const next = line.delayedProductId
    ? dataBlocks?.delayedProductRecurringBlocksNextCycle
    : (dataBlocks?.recurringBlocksNextBillingCycle ?? current);
  return {
    productId: line.productReferenceId,
    pendingProductId: line.delayedProductId,
    isCancelled: !isInService(line),
    currentBlocks: totalBlocks(current),
    nextBlocks: totalBlocks(next),
  };
}

/** From the next cycle on. It spends money: send it through `spendOnce`. */
export function setRecurringBlocks(
  starlink: StarlinkClient,
  serviceLineNumber: string,
  recurringDataBlocks: RecurringBlocks,
) {
  const path = `${linePath(serviceLineNumber)}/data/recurring`;
  return starlink.send({
    method: 'PUT',
    path,
    body: { recurringDataBlocks, applyToCurrentMonth: false },
  });
}
