import { seedOf } from './random';
import { lines, type SimLine } from './records';
import { defineCollection, type Store } from './store';

export interface DataProduct {
  productId: string;
  price: number;
  gigabytes: number;
}

export interface SimProduct {
  productReferenceId: string;
  name: string;
  price: number;
  /** A metered plan has an allowance and a price per GB beyond it. A block plan buys its data. */
  family: 'metered' | 'blocks';
  isMobile: boolean;
  maxTerminals: number;
  allowanceGb: number;
  overagePricePerGb: number;
  topUp: DataProduct | null;
  blocks: DataProduct[];
}

function blockPlan(scope: 'local' | 'global', price: number, pricePer50Gb: number): SimProduct {
  const block = (kind: string, gigabytes: number, blockPrice: number) => ({
    productId: `demo-${scope}-priority-${gigabytes}gb-${kind}-usd`,
    price: blockPrice,
    gigabytes,
  });
  const isGlobal = scope === 'global';
  return {
    productReferenceId: `demo-${scope}-priority-terminal-access-fee-usd`,
    name: isGlobal ? 'Global Priority' : 'Local Priority',
    price,
    family: 'blocks',
    isMobile: isGlobal,
    maxTerminals: isGlobal ? 2 : 1,
    allowanceGb: 0,
    overagePricePerGb: 0,
    topUp: block('top-up', 50, pricePer50Gb),
    blocks: [block('block', 50, pricePer50Gb), block('block', 500, 5 * pricePer50Gb)],
  };
}

function meteredPlan(id: string, name: string, price: number, allowanceGb: number): SimProduct {
  const isMobile = id.startsWith('mobile');
  return {
    productReferenceId: `demo-${id}-usd`,
    name,
    price,
    family: 'metered',
    isMobile,
    maxTerminals: 1,
    allowanceGb,
    overagePricePerGb: isMobile ? 2 : 0.5,
    topUp: null,
    blocks: [],
  };
}

/** Made-up plans and prices, all in US dollars. No demo line is on the last. */
export const PRODUCTS = [
  blockPlan('local', 40, 25),
  meteredPlan('business-fixed-1tb', 'Business Fixed 1 TB', 249.9, 1000),
  meteredPlan('business-fixed-40gb', 'Business Fixed 40 GB', 70, 40),
  meteredPlan('mobile-priority-50gb', 'Mobile Priority 50 GB', 150, 50),
  blockPlan('global', 150, 100),
  meteredPlan('business-fixed-2tb', 'Business Fixed 2 TB', 480, 2000),
];

export function findProduct(productReferenceId: string | null): SimProduct | undefined {
  return PRODUCTS.find((product) => product.productReferenceId === productReferenceId);
}

export function findDataProduct(productId: string): DataProduct | undefined {
  return PRODUCTS.flatMap((each) => [...each.blocks, ...(each.topUp ? [each.topUp] : [])]).find(
    (each) => each.productId === productId,
  );
}

/** Cycles run from midnight UTC on the day of the month that the line started, the 28th at latest. */
export function cycleAt(line: SimLine, at: number): { start: number; end: number } {
  const billDay = Math.min(28, new Date(line.startDate).getUTCDate());
  const date = new Date(at);
  const month = date.getUTCMonth() - Number(date.getUTCDate() < billDay);
  const billDate = (inMonth: number) => Date.UTC(date.getUTCFullYear(), inMonth, billDay);
  return { start: billDate(month), end: billDate(month + 1) };
}

export interface Block {
  productId: string;
  count: number;
}

/** What a line has bought. Opt-in and a delayed product are on the line itself. */
export interface SimPlan {
  /** Oldest first. Each entry holds for the cycles that start at or after `from`. */
  recurring: { from: number; blocks: Block[] }[];
  topUps: (Block & { at: number })[];
}

export const plans = defineCollection<SimPlan>('plans');

/** A demo line on a block plan starts with some recurring data. */
export function planOf(store: Store, line: SimLine): SimPlan {
  const seed = seedOf(line.serviceLineNumber);
  const block = findProduct(line.productReferenceId)?.blocks[seed % 2];
  const blocks = block
    ? [{ productId: block.productId, count: block.gigabytes < 100 ? 4 : 1 }]
    : [];
  return (
    plans(store).get(line.serviceLineNumber) ?? { recurring: [{ from: 0, blocks }], topUps: [] }
  );
}

export function recurringBlocksAt(plan: SimPlan, cycleStart: number): Block[] {
  return plan.recurring.findLast((each) => each.from <= cycleStart)?.blocks ?? [];
}

export function setRecurringBlocks(store: Store, line: SimLine, from: number, blocks: Block[]) {
  const plan = planOf(store, line);
  const recurring = [...plan.recurring.filter((each) => each.from < from), { from, blocks }];
  plans(store).put(line.serviceLineNumber, { ...plan, recurring });
}

/** By line number: the bill date on which its delayed product or its cancellation takes effect. */
export const dueChanges = defineCollection<{ serviceLineNumber: string; at: number }>('due');

export function applyDueChanges(store: Store, now: number): void {
  for (const { serviceLineNumber, at } of dueChanges(store).all()) {
    const line = lines(store).get(serviceLineNumber);
    if (!line || at > now) continue;
    lines(store).put(serviceLineNumber, {
      ...line,
      productReferenceId: line.delayedProductId ?? line.productReferenceId,
      delayedProductId: null,
      active: line.endDate === null,
    });
    dueChanges(store).delete(serviceLineNumber);
  }
}

/** A line's `dataBlocks`, as Starlink shows them. */
export function presentDataBlocks(store: Store, line: SimLine, now: number) {
  const plan = planOf(store, line);
  const current = cycleAt(line, now);
  const next = cycleAt(line, current.end);
  const present = (blocks: Block[], { start, end }: typeof current) =>
    blocks.map(({ productId, count }) => ({
      productId,
      count,
      startDate: new Date(start).toISOString(),
      expirationDate: new Date(end).toISOString(),
      dataAmount: findDataProduct(productId)?.gigabytes ?? 0,
      dataUnitType: 'GB',
    }));
  const upcoming = present(recurringBlocksAt(plan, next.start), next);
  return {
    recurringBlocksCurrentBillingCycle: present(recurringBlocksAt(plan, current.start), current),
    recurringBlocksNextBillingCycle: line.delayedProductId ? [] : upcoming,
    delayedProductRecurringBlocksNextCycle: line.delayedProductId ? upcoming : [],
    topUpBlocksOptInPurchase: [],
    topUpBlocksOneTimePurchase: plan.topUps
      .filter((topUp) => topUp.at >= current.start)
      .flatMap((topUp) => present([topUp], { start: topUp.at, end: current.end })),
  };
}
