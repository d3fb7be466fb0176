import { conflict, invalidField } from '#shared/api/errors';
import {
  blocksProblem,
  needsRecurringData,
  type Product,
  type RecurringBlocks,
} from '#shared/catalog/product';
import type { Line } from '../../lines/line';
import { fetchLineData, type LineData } from '../../starlink/line-data';
import type { LineDataOrder } from '../../starlink/provisioning';
import type { Facts, Run } from '../command';

export function readLine({ starlink, line }: Run<unknown>): Promise<LineData> {
  return fetchLineData(starlink, line.serviceLineNumber);
}

/** The line as Starlink has it for an order, and as it is stored for a preview. */
export function currentLine({ line, seen }: Facts<LineData>): Line {
  if (!seen) return line;
  const { nickname, active, endDate, delayedProductId, optInProductId, publicIp } = seen;
  const facts = { nickname, active, endDate, delayedProductId, optInProductId, publicIp };
  return { ...line, ...facts, productId: seen.productReferenceId };
}

export function currentProduct(facts: Facts<LineData>): Product {
  const product = facts.products.get(currentLine(facts).productId ?? '');
  if (product) return product;
  throw conflict("The price of this line's package is not known. Refresh the products first.");
}

export function requireActive(facts: Facts<LineData>): void {
  if (!currentLine(facts).active) throw conflict('This line is cancelled. Resume it first.');
}

export function requireNotSuspended({ suspension }: Line): void {
  if (!suspension || suspension.isRestoring) return;
  throw conflict('This line is suspended for non-payment. Its service must be restored first.');
}

export function checkBlocks(product: Product, blocks: RecurringBlocks, field = 'blocks'): void {
  const problem = blocksProblem(product, blocks);
  if (problem) throw invalidField(field, problem);
}

/** Starlink keeps one order for the next cycle, so another would overwrite the pending package's. */
export function requireNoPendingPackage(facts: Facts<LineData>): void {
  const pending = currentLine(facts).delayedProductId;
  if (!pending) return;
  const name = facts.products.get(pending)?.name ?? pending;
  throw conflict(
    `This line changes to ${name} on its next bill date. Use Update Package to change that order or call it off.`,
  );
}

/** Only Starlink knows a line's pool, so a preview from stored data lets this pass. */
export function requireData(
  product: Product,
  blocks: RecurringBlocks,
  { seen }: Facts<LineData>,
  field = 'blocks',
): void {
  checkBlocks(product, blocks, field);
  if (seen && !seen.dataPoolId && product.dataBlocks.length > 0 && blocks.length === 0) {
    throw invalidField(field, needsRecurringData(product.name));
  }
}

/** The blocks, or else the pool: an order that names neither would leave a pooled line with no data. */
export function dataOrderOf(blocks: RecurringBlocks, dataPoolId?: string | null) {
  const pool: LineDataOrder | undefined = dataPoolId ? { dataPoolId } : undefined;
  return blocks.length > 0 ? { recurringDataBlocks: blocks } : pool;
}
