import { toIso } from '#shared/time/durations';
import { orderedBlocksOf, type BoughtBlock } from './billing/blocks';
import { booksOf } from './billing/books';
import { meterCycle } from './billing/meter';
import { entryAt, type Block, type Span, type Subscription } from './billing/model';
import { findDataProduct } from './billing/products';
import { cycleAt, productsOf, subscriptionOf } from './plans';
import type { SimLine } from './records';
import type { Store } from './store';

function blocksIn(store: Store, line: SimLine, subscription: Subscription, now: number) {
  const cycle = cycleAt(line, now);
  // Metering is slow over a large fleet, and only a line that has opted in needs it.
  if (subscription.pools.length > 0 || !subscription.optIns.some((each) => each.isOptedIn)) {
    return orderedBlocksOf(productsOf(store), subscription, cycle);
  }
  const books = booksOf(store, line.accountNumber, [line]);
  return meterCycle(books, [subscription], cycle, now).lines.get(line.serviceLineNumber)?.blocks;
}

/** A line's `dataBlocks`, as Starlink shows them. */
export function presentDataBlocks(store: Store, line: SimLine, now: number) {
  const subscription = subscriptionOf(store, line);
  const current = cycleAt(line, now);
  const next = cycleAt(line, current.end);
  const present = ({ productId, count }: Block, { start, end }: Span) => ({
    productId,
    count,
    startDate: toIso(start),
    expirationDate: toIso(end),
    dataAmount: findDataProduct(productId, productsOf(store))?.gigabytes ?? 0,
    dataUnitType: 'GB',
  });
  const bought = blocksIn(store, line, subscription, now) ?? [];
  const ofType = (type: BoughtBlock['type']) => bought.filter((block) => block.type === type);
  const topUps = (type: BoughtBlock['type']) =>
    ofType(type).map((block) => present(block, { start: block.at, end: current.end }));
  const held = new Map<string, number>();
  for (const { productId, count } of ofType('RecurringPerBillingCycle')) {
    held.set(productId, (held.get(productId) ?? 0) + count);
  }
  const nextBlocks = entryAt(subscription.recurring, next.start)?.blocks ?? [];
  const upcoming = nextBlocks.map((block) => present(block, next));
  return {
    recurringBlocksCurrentBillingCycle: [...held].map(([productId, count]) =>
      present({ productId, count }, current),
    ),
    recurringBlocksNextBillingCycle: line.delayedProductId ? [] : upcoming,
    delayedProductRecurringBlocksNextCycle: line.delayedProductId ? upcoming : [],
    topUpBlocksOptInPurchase: topUps('Overage'),
    topUpBlocksOneTimePurchase: topUps('OneTimePurchase'),
  };
}
