import { isDeepStrictEqual } from 'node:util';
import type { DataBlock, Product } from '#shared/catalog/product';
import { toAmount } from '#shared/money/money';
import type { JobRun } from '../jobs/job-runner';
import { announce } from '../platform/events';
import { fetchProducts, type StarlinkProduct } from '../starlink/product-resources';
import { productsOf, saveProducts } from './product-store';

export const PRODUCT_SYNC = 'product-sync';

function toProduct(accountNumber: string, listed: StarlinkProduct): Product {
  const { topUpProduct, dataBlockProducts } = listed.dataProducts;
  const toBlock = (block: NonNullable<typeof topUpProduct>): DataBlock => {
    const currency = block.isoCurrencyCode ?? listed.isoCurrencyCode;
    return {
      productId: block.productId,
      price: toAmount(block.price, currency),
      currency,
      dataAmount: block.dataAmount,
      dataUnit: block.dataUnit ?? 'GB',
    };
  };
  return {
    accountNumber,
    productId: listed.productReferenceId,
    name: listed.name ?? listed.productReferenceId,
    price: toAmount(listed.price, listed.isoCurrencyCode),
    currency: listed.isoCurrencyCode,
    maxTerminals: listed.maxNumberOfUserTerminals,
    dataBlocks: dataBlockProducts.filter((block) => block !== null).map(toBlock),
    topUp: topUpProduct && toBlock(topUpProduct),
    offered: true,
  };
}

/** A product is never deleted, as lines may be on it, and is withdrawn only by a whole listing. */
export async function syncProducts({ accountNumber, starlink, report }: JobRun): Promise<void> {
  const { products, isWhole } = await fetchProducts(starlink);
  const stored = new Map((await productsOf(accountNumber)).map((each) => [each.productId, each]));
  const listed = products.map((product) => toProduct(accountNumber, product));
  const listedIds = new Set(listed.map((product) => product.productId));
  const withdrawn = [...stored.values()]
    .filter(({ productId }) => isWhole && listed.length > 0 && !listedIds.has(productId))
    .map((product) => ({ ...product, offered: false }));

  const changed = [...listed, ...withdrawn].filter(
    (product) => !isDeepStrictEqual(product, stored.get(product.productId)),
  );
  await saveProducts(changed);
  if (changed.length > 0) await announce(['catalog']);
  await report({ label: 'Reading data packages', done: listed.length, total: listed.length });
}
