import * as z from 'zod';
import { currencySchema } from '#shared/money/money';
import type { StarlinkClient } from './client';
import { optionalText } from './fleet-resources';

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

export const starlinkProductSchema = z.object({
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
