import { monthlyPrice } from '#shared/catalog/product';
import type { CommandOf } from '#shared/line-commands/commands';
import { isCancelled, isInService } from '../../starlink/fleet-resources';
import type { LineData } from '../../starlink/line-data';
import { cancelLine, setProduct } from '../../starlink/provisioning';
import type { Command } from '../command';
import { storedKitOf } from '../kits/line-terminals';
import { checkBlocks, currentLine, currentProduct, readLine } from './line-state';

/** Ending now also ends a line that was to run until its cycle's end. */
function hasEnded(line: Pick<LineData, 'active' | 'endDate'>, endNow: boolean): boolean {
  return endNow ? !line.active : isCancelled(line);
}

export const cancel: Command<CommandOf<'cancel'>, LineData> = {
  permission: 'service:end',
  action: 'line.cancelled',
  isSentOnce: false,
  look: readLine,
  plan({ endNow, reason }, facts) {
    const line = currentLine(facts);
    return {
      isUnchanged: hasEnded(line, endNow),
      productId: line.productId,
      applies: endNow ? 'now' : 'next_bill_date',
      kits: line.terminals.map(storedKitOf),
      before: { endDate: line.endDate },
      after: { endNow, reason },
    };
  },
  send: ({ starlink, line, input }) =>
    cancelLine(starlink, line.serviceLineNumber, {
      endNow: input.endNow,
      reasonForCancellation: input.reason || undefined,
    }),
  findEffect: async (run) => hasEnded(await readLine(run), run.input.endNow),
  rereads: () => ['line'],
};

/** Starlink has no call for this: setting a cancelled line's product starts its billing again. */
export const resume: Command<CommandOf<'resume'>, LineData> = {
  permission: 'service:buy',
  action: 'line.resumed',
  isSentOnce: true,
  look: readLine,
  plan({ productId: named, blocks }, facts) {
    if (isInService(currentLine(facts))) return { isUnchanged: true };
    // Starlink itself judges a named product that the catalog has not listed yet.
    const product = named ? facts.products.get(named) : currentProduct(facts);
    if (product) checkBlocks(product, blocks ?? []);
    const productId = named ?? product?.productId;
    return {
      productId,
      price: product ? monthlyPrice(product, blocks ?? []) : null,
      per: 'month',
      after: { productReferenceId: productId, recurringDataBlocks: blocks },
    };
  },
  send({ starlink, line, input }, _seen, { plan }) {
    if (!plan.productId) throw new Error('A resume was planned without its product');
    return setProduct(starlink, line.serviceLineNumber, {
      productReferenceId: plan.productId,
      recurringDataBlocks: input.blocks,
      // A cheaper product would otherwise wait for the next bill date.
      ...(input.productId && { delayUpdate: false }),
    });
  },
  findEffect: async (run) => isInService(await readLine(run)),
  rereads: () => ['line', 'usage'],
};
