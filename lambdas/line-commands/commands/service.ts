import { blocksKey } from '#shared/catalog/package-change';
import { monthlyPrice } from '#shared/catalog/product';
import type { CommandOf } from '#shared/line-commands/commands';
import { SECOND, toIso } from '#shared/time/durations';
import { findProduct } from '../../catalog/product-store';
import { isCancelled, isInService } from '../../starlink/fleet-resources';
import { packageOf, type LineData } from '../../starlink/line-data';
import { cancelLine, setProduct } from '../../starlink/provisioning';
import type { Command, Facts } from '../command';
import { storedKitOf } from '../kits/line-terminals';
import { currentLine, currentProduct, dataOrderOf, readLine, requireData } from './line-state';

/** Ending now also ends a line that was to run until its cycle's end. */
function hasEnded(line: Pick<LineData, 'active' | 'endDate'>, endNow: boolean): boolean {
  return endNow ? !line.active : isCancelled(line);
}

export const cancel: Command<CommandOf<'cancel'>, LineData> = {
  permission: 'service:end',
  action: 'line.cancelled',
  isSentOnce: false,
  look: readLine,
  plan({ endNow, reason, clientPays }, facts) {
    const line = currentLine(facts);
    return {
      isUnchanged: hasEnded(line, endNow),
      productId: line.productId,
      applies: endNow ? 'now' : 'next_bill_date',
      kits: line.terminals.map(storedKitOf),
      before: { endDate: line.endDate },
      after: { endNow, reason, clientPays },
    };
  },
  send: ({ starlink, line, input }) =>
    cancelLine(starlink, line.serviceLineNumber, {
      endNow: input.endNow,
      reasonForCancellation: input.reason || undefined,
    }),
  findEffect: async (run) => hasEnded(await readLine(run), run.input.endNow),
  rereads: () => ['line'],
  // Starlink's own end date stands where the reread has brought it.
  accepted({ endNow }, { plan, change }, stored) {
    const isShown = !stored.active || (stored.endDate && stored.endDate !== change.before?.endDate);
    if (isShown) return {};
    if (endNow) return { active: false, endDate: toIso(Date.now()) };
    // Starlink's end date falls on the day before the bill date.
    return plan.effectiveAt ? { endDate: toIso(Date.parse(plan.effectiveAt) - SECOND) } : {};
  },
};

/**
 * Unless another package is named, a line resumes as it was last ordered, which includes a downgrade
 * or a cut in blocks that was waiting for the bill date.
 */
function resumedOrder({ productId: named, blocks }: CommandOf<'resume'>, facts: Facts<LineData>) {
  const line = currentLine(facts);
  const isOwn = !named || named === line.productId || named === line.delayedProductId;
  const productId = isOwn ? (line.delayedProductId ?? line.productId) : named;
  const ownBlocks = isOwn && facts.seen ? packageOf(facts.seen).nextBlocks : [];
  return {
    productId: productId ?? currentProduct(facts).productId,
    blocks: blocks ?? ownBlocks,
    staysPending: isOwn && line.active && line.delayedProductId !== null,
  };
}

/** Starlink has no call for this: setting a cancelled line's product starts its billing again. */
export const resume: Command<CommandOf<'resume'>, LineData> = {
  permission: 'service:buy',
  action: 'line.resumed',
  isSentOnce: true,
  look: readLine,
  plan(input, facts) {
    const line = currentLine(facts);
    if (isInService(line)) return { isUnchanged: true };
    const { productId, blocks, staysPending } = resumedOrder(input, facts);
    // Starlink itself judges a named product that the catalog has not listed yet.
    const product =
      facts.products.get(productId) ?? (input.productId ? undefined : currentProduct(facts));
    if (product) requireData(product, blocks, facts);
    return {
      productId,
      price: product ? monthlyPrice(product, blocks) : null,
      per: 'month',
      applies: staysPending ? 'next_bill_date' : 'now',
      before: { isOptedIn: line.optInProductId !== null },
      after: { productReferenceId: productId, recurringDataBlocks: blocks },
    };
  },
  async send({ starlink, line, input }, seen) {
    const facts = { line, seen, products: new Map() };
    const { productId, blocks, staysPending } = resumedOrder(input, facts);
    // Ordered at once, the next cycle's blocks would be charged for the running cycle too.
    const isRunning = seen.active && productId === seen.productReferenceId;
    const blocksWait = isRunning && blocksKey(blocks) !== blocksKey(packageOf(seen).currentBlocks);
    const product = await findProduct(line.accountNumber, productId);
    return setProduct(starlink, line.serviceLineNumber, {
      productReferenceId: productId,
      // A cheaper product would otherwise wait for the next bill date.
      delayUpdate: staysPending || blocksWait,
      ...(product?.dataBlocks.length !== 0 && dataOrderOf(blocks, seen.dataPoolId)),
    });
  },
  findEffect: async (run) => isInService(await readLine(run)),
  rereads: () => ['line', 'usage'],
  // Starlink starts lines opted in, and may do the same to one that it starts again.
  followUp({ change }) {
    const isOptedIn = change.before?.isOptedIn;
    if (typeof isOptedIn !== 'boolean') return null;
    const failure = 'The line was resumed, but its overage choice could not be checked';
    return { command: { type: 'set_overage', isOptedIn }, failure };
  },
};
