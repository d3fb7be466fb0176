import { sortBy } from '#shared/api/lists';
import type { ListedProduct } from '#shared/catalog/contracts';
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
