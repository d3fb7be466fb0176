import type { Product } from '#shared/catalog/product';
import { toIso } from '#shared/time/durations';
import { productsOf } from '../catalog/product-store';
import type { Line } from '../lines/line';
import { readLineUsage } from '../usage/usage-store';

export async function productsById(accountNumber: string): Promise<Map<string, Product>> {
  const products = await productsOf(accountNumber);
  return new Map(products.map((product) => [product.productId, product]));
}

export async function nextBillDateOf(line: Line): Promise<string | null> {
  const cycle = (await readLineUsage(line))?.cycles.at(-1);
  return cycle && cycle.end > Date.now() ? toIso(cycle.end) : null;
}
