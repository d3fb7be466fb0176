import { productSchema, type Product } from '#shared/catalog/product';
import { defineEntity } from '../platform/entity';

const products = defineEntity({
  name: 'Starlink product',
  pk: 'PRODUCTS#{accountNumber}',
  sk: '{productId}',
  schema: productSchema,
  bound: 'One package and the few blocks that Starlink sells with it',
});

/** Also finds a product that is no longer `offered`: check that before buying it. */
export function findProduct(accountNumber: string, productId: string): Promise<Product | null> {
  return products.get({ accountNumber, productId });
}

export function productsOf(accountNumber: string): Promise<Product[]> {
  return products.query({ accountNumber });
}

export function saveProducts(changed: Product[]): Promise<void> {
  return products.putAll(changed);
}
