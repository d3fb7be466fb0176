import Big from 'big.js';
import * as z from 'zod';
import { amountSchema, toAmount } from '#shared/money/money';

const dataBlockSchema = z.object({
  productId: z.string(),
  price: amountSchema,
  currency: z.string(),
  dataAmount: z.number(),
  dataUnit: z.string(),
});
export type DataBlock = z.infer<typeof dataBlockSchema>;

export function gigabytesOf({ dataAmount, dataUnit }: DataBlock): number {
  return dataUnit.toUpperCase() === 'TB' ? dataAmount * 1000 : dataAmount;
}

/** One of Starlink's data packages, at the price that Starlink charges this account. */
export const productSchema = z.object({
  accountNumber: z.string(),
  productId: z.string(),
  name: z.string(),
  price: amountSchema.describe('Each month, before tax'),
  currency: z.string(),
  maxTerminals: z.int().nullable(),
  dataBlocks: z.array(dataBlockSchema).describe('What can be bought as recurring data'),
  topUp: dataBlockSchema.nullable(),
  offered: z.boolean().describe('False once Starlink stops listing it. Lines may still be on it'),
});
export type Product = z.infer<typeof productSchema>;

export const productIdSchema = z
  .string('Product ID is required')
  .trim()
  .min(1, 'Product ID is required')
  .max(200, 'Product ID must be 200 characters or less');

export const MAX_BLOCK_COUNT = 999;

export const recurringBlocksSchema = z
  .array(z.object({ productId: productIdSchema, count: z.int().min(1).max(MAX_BLOCK_COUNT) }))
  .max(20)
  .refine(
    (blocks) => new Set(blocks.map((block) => block.productId)).size === blocks.length,
    'Name each data block once',
  );
export type RecurringBlocks = z.infer<typeof recurringBlocksSchema>;

/** Why these blocks cannot be bought with the product, if they cannot. */
export function blocksProblem(product: Product, blocks: RecurringBlocks): string | null {
  const unknown = blocks.find(
    ({ productId }) => !product.dataBlocks.some((block) => block.productId === productId),
  );
  return unknown ? `${product.name} has no data block ${unknown.productId}` : null;
}

/** Starlink requires recurring data of every line on a block plan, unless the line is in a pool. */
export function needsRecurringData(packageName: string): string {
  return `${packageName} has no data of its own. Add at least one recurring data block, or use a pool.`;
}

export const dataPoolIdSchema = z.string().trim().min(1, 'Choose a pool').max(100);

/** The package and its recurring blocks for a month: one total per currency, the package's first. */
export function monthlyPrice(product: Product, blocks: RecurringBlocks) {
  const totals = new Map([[product.currency, new Big(product.price)]]);
  for (const { productId, price, currency } of product.dataBlocks) {
    const count = blocks.find((block) => block.productId === productId)?.count;
    if (count) totals.set(currency, new Big(price).times(count).plus(totals.get(currency) ?? 0));
  }
  return [...totals].map(([currency, total]) => ({ amount: toAmount(total, currency), currency }));
}

export function topUpPrice({ price, currency }: DataBlock, count: number) {
  return [{ amount: toAmount(new Big(price).times(count), currency), currency }];
}
