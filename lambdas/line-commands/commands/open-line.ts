import { monthlyPrice, type RecurringBlocks } from '#shared/catalog/product';
import { createLine, fetchLinesAt } from '../../starlink/provisioning';
import type { Command, Run, Target } from '../command';

/** The address must be made for this line alone, so that any line on it is this one. */
export type OpenLine = {
  type: 'open_line';
  addressReferenceId: string;
  productId: string;
  blocks: RecurringBlocks;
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
  plan({ addressReferenceId, productId, blocks }, { seen, products }) {
    if (seen) return { isUnchanged: true, openedLine: seen };
    const product = products.get(productId);
    return {
      productId,
      price: product ? monthlyPrice(product, blocks) : null,
      per: 'month',
      after: { addressReferenceId, productReferenceId: productId, blocks },
    };
  },
  async send({ starlink, input: { addressReferenceId, productId, blocks } }) {
    const line = { addressReferenceId, productReferenceId: productId };
    return (await createLine(starlink, line, blocks)).serviceLineNumber;
  },
  findEffect: async (run) => (await findOpened(run)) ?? false,
  rereads: () => ['devices'],
};
