import { conflict, invalidField } from '#shared/api/errors';
import { CANCELLED_LINE, isAlreadyOrdered, timingOf } from '#shared/catalog/package-change';
import type { LinePackage } from '#shared/catalog/package-change';
import { monthlyPrice, type Product } from '#shared/catalog/product';
import type { CommandOf } from '#shared/line-commands/commands';
import { findProduct } from '../../catalog/product-store';
import { isInService } from '../../starlink/fleet-resources';
import { packageOf, putRecurringData, type LineData } from '../../starlink/line-data';
import { setProduct } from '../../starlink/provisioning';
import type { Command, Facts } from '../command';
import { dataOrderOf, readLine, requireData } from './line-state';

type Input = CommandOf<'change_package'>;

function requireOffered({ productId, blocks }: Input, facts: Facts<LineData>): Product {
  const { line, products } = facts;
  const product = products.get(productId);
  if (!product?.offered) {
    throw invalidField('productId', `Starlink does not offer ${productId} to this account`);
  }
  requireData(product, blocks, facts, 'recurringDataBlocks');
  if (line.terminals.length > (product.maxTerminals ?? Infinity)) {
    throw conflict(
      `This line has ${line.terminals.length} terminals, and ${product.name} allows ${product.maxTerminals}`,
    );
  }
  return product;
}

/** A line's blocks are not stored, so a preview has none. */
function heldPackage({ line, seen }: Facts<LineData>): LinePackage {
  if (seen) return packageOf(seen);
  return {
    productId: line.productId,
    pendingProductId: line.delayedProductId,
    isCancelled: !isInService(line),
    dataPoolId: null,
    currentBlocks: [],
    nextBlocks: [],
  };
}

export const changePackage: Command<Input, LineData> = {
  permission: 'service:buy',
  action: 'line.package_changed',
  isSentOnce: true,
  look: readLine,
  plan(input, facts) {
    const { productId, blocks } = input;
    const product = requireOffered(input, facts);
    const held = heldPackage(facts);
    if (held.isCancelled) throw conflict(CANCELLED_LINE);
    const areBlocksKnown = facts.seen !== undefined || product.dataBlocks.length === 0;
    if (areBlocksKnown && isAlreadyOrdered(held, productId, blocks)) {
      const applies = held.pendingProductId ? 'next_bill_date' : 'now';
      return { isUnchanged: true, productId, applies };
    }
    const heldProduct = facts.products.get(held.productId ?? '') ?? null;
    const applies = input.atNextCycle ? 'next_bill_date' : timingOf(held, heldProduct, product);
    const price = monthlyPrice(product, blocks);
    return {
      productId,
      price,
      per: 'month',
      applies,
      before: {
        productId: held.productId,
        pendingProductId: held.pendingProductId,
        recurringDataBlocks: held.nextBlocks,
      },
      after: { productId, recurringDataBlocks: blocks, applies, monthlyPrice: price },
    };
  },
  async send({ starlink, line, input }, seen, { plan }) {
    const { productId, blocks } = input;
    const data = dataOrderOf(blocks, seen.dataPoolId);
    if (productId === seen.productReferenceId && !seen.delayedProductId) {
      const body = { ...data, applyToCurrentMonth: false };
      return putRecurringData(starlink, line.serviceLineNumber, body);
    }
    const product = await findProduct(line.accountNumber, productId);
    // The timing is always stated, so that it is the one which the buyer was shown.
    return setProduct(starlink, line.serviceLineNumber, {
      productReferenceId: productId,
      delayUpdate: plan.applies === 'next_bill_date',
      ...(product?.dataBlocks.length !== 0 && data),
    });
  },
  async findEffect(run) {
    const { productId, blocks } = run.input;
    return isAlreadyOrdered(packageOf(await readLine(run)), productId, blocks);
  },
  rereads: () => ['line', 'usage'],
  accepted({ productId }, { plan, change }) {
    const isPending = plan.applies === 'next_bill_date' && productId !== change.before?.productId;
    return isPending ? { delayedProductId: productId } : { productId, delayedProductId: null };
  },
  topics: ['catalog'],
};
