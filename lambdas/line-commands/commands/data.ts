import { conflict } from '#shared/api/errors';
import { monthlyPrice, topUpPrice } from '#shared/catalog/product';
import type { CommandOf } from '#shared/line-commands/commands';
import { buyTopUp, putRecurringData, setOptIn, type LineData } from '../../starlink/line-data';
import type { DataBlock } from '../../starlink/provisioning';
import type { Command } from '../command';
import { blocksOrderedSince } from '../top-ups';
import {
  currentLine,
  currentProduct,
  readLine,
  requireActive,
  requireData,
  requireNoPendingPackage,
  requireNotSuspended,
} from './line-state';

export const topUp: Command<CommandOf<'top_up'>, LineData> = {
  permission: 'service:top_up',
  action: 'line.topped_up',
  isSentOnce: true,
  look: readLine,
  plan({ count }, facts) {
    const product = currentProduct(facts);
    if (!product.topUp) throw conflict(`${product.name} has no top-up`);
    requireActive(facts);
    requireNotSuspended(facts.line);
    const block = { productId: product.topUp.productId, count };
    const price = topUpPrice(product.topUp, count);
    return { ...block, price, after: block, topUpsBefore: facts.seen?.topUpsThisCycle };
  },
  send({ starlink, line, input }, _seen, { plan }) {
    if (!plan.productId) throw new Error('A top-up was planned without its block');
    const block = { productId: plan.productId, count: input.count };
    return buyTopUp(starlink, line.serviceLineNumber, block);
  },
  async findEffect(run, order) {
    const { topUpsThisCycle } = await readLine(run);
    const { topUpsBefore = Infinity } = order.baseline;
    return topUpsThisCycle >= topUpsBefore + (await blocksOrderedSince(order));
  },
  rereads: () => ['line', 'usage'],
};

function covers(held: DataBlock[], wanted: DataBlock[]): boolean {
  return wanted.every(({ productId, count }) =>
    held.some((each) => each.productId === productId && each.count >= count),
  );
}

export const setRecurringData: Command<CommandOf<'set_recurring_data'>, LineData> = {
  permission: 'service:buy',
  action: 'line.recurring_data_changed',
  isSentOnce: true,
  look: readLine,
  plan({ blocks, applyNow }, facts) {
    const product = currentProduct(facts);
    requireActive(facts);
    if (applyNow) requireNotSuspended(facts.line);
    requireNoPendingPackage(facts);
    requireData(product, blocks, facts);
    return {
      isUnchanged: Boolean(facts.seen?.dataPoolId) && blocks.length === 0,
      productId: product.productId,
      price: monthlyPrice(product, blocks),
      per: 'month',
      applies: applyNow ? 'now' : 'next_bill_date',
      after: { blocks, applyNow },
    };
  },
  send: ({ starlink, line, input }) =>
    putRecurringData(starlink, line.serviceLineNumber, {
      recurringDataBlocks: input.blocks,
      applyToCurrentMonth: input.applyNow,
    }),
  async findEffect(run) {
    const { blocks, applyNow } = run.input;
    const { currentBlocks, nextBlocks } = await readLine(run);
    const isNext = covers(nextBlocks, blocks) && covers(blocks, nextBlocks);
    return isNext && (!applyNow || covers(currentBlocks, blocks));
  },
  rereads: ({ applyNow }) => (applyNow ? ['line', 'usage'] : ['line']),
};

export const setOverage: Command<CommandOf<'set_overage'>, LineData> = {
  permission: 'service:buy',
  action: 'line.overage_changed',
  isSentOnce: false,
  look: readLine,
  plan({ isOptedIn }, facts) {
    if (isOptedIn) requireNotSuspended(facts.line);
    const before = { isOptedIn: currentLine(facts).optInProductId !== null };
    return { isUnchanged: before.isOptedIn === isOptedIn, before, after: { isOptedIn } };
  },
  send: ({ starlink, line, input }) => setOptIn(starlink, line.serviceLineNumber, input.isOptedIn),
  async findEffect(run) {
    const isOptedIn = (await readLine(run)).optInProductId !== null;
    return isOptedIn === run.input.isOptedIn;
  },
  rereads: () => ['line', 'usage'],
};
