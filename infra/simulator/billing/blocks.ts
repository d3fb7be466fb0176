import { entryAt, hundredths } from './model';
import type { Block, Pool, Span, Subscription } from './model';
import { productAt, runsIn, shareLeft } from './periods';
import { findDataProduct, findProduct, type SimProduct } from './products';

/** Blocks of one kind, bought at one time. They expire with their cycle. */
export interface BoughtBlock extends Block {
  type: 'RecurringPerBillingCycle' | 'OneTimePurchase' | 'Overage';
  at: number;
  /** Below 1 for a prorated block. `gigabytes` and `price` are for one block, after proration. */
  share: number;
  gigabytes: number;
  price: number;
  listPrice: number;
  leftGb: number;
  /** By service line number. */
  usedGb: Map<string, number>;
}

export function buyBlock(
  products: SimProduct[],
  order: Block & Pick<BoughtBlock, 'type' | 'at'>,
  share = 1,
): BoughtBlock {
  const listed = findDataProduct(order.productId, products) ?? { gigabytes: 0, price: 0 };
  const gigabytes = hundredths(listed.gigabytes * share);
  return {
    ...order,
    share,
    gigabytes,
    price: hundredths(listed.price * share),
    listPrice: listed.price,
    leftGb: gigabytes * order.count,
    usedGb: new Map(),
  };
}

/** Raising a count within a cycle buys the difference. Lowering one takes nothing back. */
export function recurringBlocksOf(products: SimProduct[], line: Subscription, cycle: Span) {
  const starts = runsIn(line, cycle).map(({ start }) => start);
  const moments = [...starts, ...line.recurring.map(({ from }) => from)];
  const held = new Map<string, number>();
  const bought: BoughtBlock[] = [];
  for (const at of moments.sort((a, b) => a - b)) {
    const entry = entryAt(line.recurring, at);
    if (!entry || at < cycle.start || at >= cycle.end) continue;
    const offered = findProduct(productAt(line, at), products)?.blocks ?? [];
    const share = entry.isWhole && entry.from === at ? 1 : shareLeft(cycle, at);
    for (const { productId, count: wanted } of entry.blocks) {
      const count = wanted - (held.get(productId) ?? 0);
      if (count <= 0 || !offered.some((each) => each.productId === productId)) continue;
      held.set(productId, wanted);
      const type = 'RecurringPerBillingCycle';
      bought.push(buyBlock(products, { type, productId, count, at }, share));
    }
  }
  return bought;
}

/** What was ordered for the line in the cycle, which leaves out automatic top-ups. */
export function orderedBlocksOf(products: SimProduct[], line: Subscription, cycle: Span) {
  const topUps = line.topUps
    .filter(({ at }) => cycle.start <= at && at < cycle.end)
    .map((topUp) => buyBlock(products, { ...topUp, type: 'OneTimePurchase' }));
  return [...recurringBlocksOf(products, line, cycle), ...topUps];
}

export function poolBlocksOf(products: SimProduct[], pool: Pool, cycle: Span): BoughtBlock[] {
  if (cycle.start < pool.from) return [];
  return pool.blocks.map((block) =>
    buyBlock(products, { ...block, type: 'RecurringPerBillingCycle', at: cycle.start }),
  );
}

/** Takes data from the blocks that are there at `at`, oldest first. Returns how much it got. */
export function drawFrom(blocks: BoughtBlock[], lineNumber: string, gb: number, at: number) {
  let drawn = 0;
  for (const block of blocks) {
    const taken = block.at <= at ? Math.min(block.leftGb, gb - drawn) : 0;
    if (taken <= 0) continue;
    block.leftGb -= taken;
    block.usedGb.set(lineNumber, (block.usedGb.get(lineNumber) ?? 0) + taken);
    drawn += taken;
  }
  return drawn;
}
