import Big from 'big.js';
import * as z from 'zod';
import type { Product, RecurringBlocks } from './product';

export const timingSchema = z.enum(['now', 'next_bill_date']);
export type Timing = z.infer<typeof timingSchema>;

const blocksSchema = z.array(z.object({ productId: z.string(), count: z.int() }));

export const linePackageSchema = z.object({
  productId: z.string().nullable(),
  pendingProductId: z.string().nullable(),
  isCancelled: z.boolean().describe('Also while it runs to the end of its last cycle'),
  dataPoolId: z.string().nullable().describe('The shared pool that it has in place of blocks'),
  currentBlocks: blocksSchema,
  nextBlocks: blocksSchema.describe('From the next bill date, with the pending product if any'),
});
export type LinePackage = z.infer<typeof linePackageSchema>;

export const CANCELLED_LINE =
  'This service line is cancelled. Starlink would take a package change as an order to resume it and bill it again.';

/** Equal for the same blocks in any order. */
export function blocksKey(blocks: RecurringBlocks): string {
  return blocks
    .map(({ productId, count }) => `${productId}*${count}`)
    .sort()
    .join();
}

/** Whether the line has this package and these blocks, or is already due to. */
export function isAlreadyOrdered(
  line: LinePackage,
  productId: string,
  blocks: RecurringBlocks,
): boolean {
  return (
    (line.pendingProductId ?? line.productId) === productId &&
    blocksKey(line.nextBlocks) === blocksKey(blocks)
  );
}

/**
 * A package that costs no less applies now, and so does a return to the current one, which calls
 * off a pending change. Anything else waits, as does a change whose prices cannot be compared.
 */
export function timingOf(line: LinePackage, current: Product | null, wanted: Product): Timing {
  if (wanted.productId === line.productId) return line.pendingProductId ? 'now' : 'next_bill_date';
  const costsNoLess =
    current?.currency === wanted.currency && new Big(wanted.price).gte(current.price);
  return costsNoLess ? 'now' : 'next_bill_date';
}
