import { invalidField } from '#shared/api/errors';
import { monthlyPrice, needsRecurringData, type RecurringBlocks } from '#shared/catalog/product';
import { createLine, fetchLinesAt } from '../../starlink/provisioning';
import type { Command, Run, Target } from '../command';
import { storeOpened } from '../reread';
import { dataOrderOf } from './line-state';

/** The address must be made for this line alone, so that any line on it is this one. */
export type OpenLine = {
  type: 'open_line';
  addressReferenceId: string;
  productId: string;
  blocks: RecurringBlocks;
  dataPoolId?: string;
};

export function scopeOfNewLine(addressReferenceId: string): string {
  return `address#${addressReferenceId}`;
}

async function findOpened({ starlink, input }: Run<OpenLine, Target>) {
  const [line] = await fetchLinesAt(starlink, input.addressReferenceId);
  return line?.serviceLineNumber ?? null;
}

/** Billing starts here. Starlink itself judges a product that the catalog has not listed yet. */
export const openLine: Command<OpenLine, string | null, Target> = {
  permission: 'service:buy',
  action: 'line.created',
  isSentOnce: true,
  look: findOpened,
  plan({ addressReferenceId, productId, blocks, dataPoolId }, { seen, products }) {
    if (seen) return { isUnchanged: true, openedLine: seen };
    const product = products.get(productId);
    if (dataPoolId && blocks.length > 0) {
      throw invalidField('blocks', 'A line has recurring data blocks or a pool, not both');
    }
    if (product?.dataBlocks.length && !dataOrderOf(blocks, dataPoolId)) {
      throw invalidField('blocks', needsRecurringData(product.name));
    }
    return {
      productId,
      price: product ? monthlyPrice(product, blocks) : null,
      per: 'month',
      after: { addressReferenceId, productReferenceId: productId, blocks, dataPoolId },
    };
  },
  async send({ starlink, actor, line, input }) {
    const { addressReferenceId, productId, blocks, dataPoolId } = input;
    const wanted = { addressReferenceId, productReferenceId: productId };
    const opened = await createLine(starlink, wanted, dataOrderOf(blocks, dataPoolId));
    await storeOpened(line.accountNumber, opened, actor);
    return opened.serviceLineNumber;
  },
  findEffect: async (run) => (await findOpened(run)) ?? false,
  rereads: () => ['devices'],
};
