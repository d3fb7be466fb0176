import { conflict, invalidField } from '#shared/api/errors';
import { blocksProblem, type Product, type RecurringBlocks } from '#shared/catalog/product';
import type { Line } from '../../lines/line';
import { fetchLineData, type LineData } from '../../starlink/line-data';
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

export function checkBlocks(product: Product, blocks: RecurringBlocks, field = 'blocks'): void {
  const problem = blocksProblem(product, blocks);
  if (problem) throw invalidField(field, problem);
}
