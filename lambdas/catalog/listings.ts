import { sortBy } from '#shared/api/lists';
import type { LineProduct, ListedProduct } from '#shared/catalog/contracts';
import type { Line } from '../lines/line';
import { loadPlanFacts } from './plan-facts';
import { productsOf } from './product-store';

export async function offeredProducts(accountNumber: string): Promise<ListedProduct[]> {
  const [products, facts] = await Promise.all([
    productsOf(accountNumber),
    loadPlanFacts(accountNumber),
  ]);
  return products
    .filter((product) => product.offered)
    .map((product) => ({ ...product, isMobile: facts.isMobile(product.productId) }));
}

/** Prices are compared only within a currency. */
export function sortProducts(
  products: ListedProduct[],
  sort: 'type' | 'name' | 'price',
  order: 'asc' | 'desc',
) {
  if (sort === 'name') return sortBy(products, (product) => product.name, order);
  const byAmount = sortBy(
    products,
    (product) => Number(product.price),
    sort === 'price' ? order : 'asc',
  );
  const byPrice = sortBy(byAmount, (product) => product.currency);
  if (sort === 'price') return byPrice;
  return sortBy(byPrice, ({ isMobile }) => (isMobile === null ? null : !isMobile), order);
}

/** Those of an account's lines that have a product. */
export async function lineProducts(accountNumber: string, lines: Line[]): Promise<LineProduct[]> {
  const [listed, facts] = await Promise.all([
    productsOf(accountNumber),
    loadPlanFacts(accountNumber),
  ]);
  const products = new Map(listed.map((product) => [product.productId, product]));
  return lines.flatMap(
    ({ serviceLineNumber, nickname, active, endDate, productId, delayedProductId }) => {
      if (!productId) return [];
      const product = products.get(productId);
      const plan = facts.planOf(serviceLineNumber, productId);
      const pending = delayedProductId && {
        productId: delayedProductId,
        productName: products.get(delayedProductId)?.name ?? null,
        date: facts.nextBillDate(serviceLineNumber),
      };
      return {
        serviceLineNumber,
        accountNumber,
        nickname,
        active,
        endDate,
        productId,
        productName: product?.name ?? null,
        overageName: plan?.overageName ?? null,
        isMobile: plan?.isMobilePlan ?? null,
        currency: product?.currency ?? plan?.currency ?? null,
        pending: pending || null,
      };
    },
  );
}
