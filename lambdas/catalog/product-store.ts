import { productSchema, type Product } from '#shared/catalog/product';
import { mainTable } from '../platform/tables';

function partitionOf(accountNumber: string): string {
  return `PRODUCTS#${accountNumber}`;
}

/** Also finds a product that is no longer `offered`: check that before buying it. */
export function findProduct(accountNumber: string, productId: string): Promise<Product | null> {
  return mainTable.get({ pk: partitionOf(accountNumber), sk: productId }, productSchema);
}

export function productsOf(accountNumber: string): Promise<Product[]> {
  return mainTable.query({ pk: partitionOf(accountNumber) }, productSchema);
}

export function saveProducts(products: Product[]): Promise<void> {
  return mainTable.putAll(
    products.map((each) => ({ pk: partitionOf(each.accountNumber), sk: each.productId, ...each })),
  );
}
