import { MINUTE } from '#shared/time/durations';
import { entryAt, withEntry, type Block, type Subscription } from './model';
import { cycleOn, poolAt, productAt } from './periods';
import { findProduct, type SimProduct } from './products';

/** Starlink says 15 to 30 minutes, and bills meanwhile. */
export const OPT_OUT_DELAY = 30 * MINUTE;

interface DataChoice {
  blocks?: Block[];
  dataPoolId?: string;
}

export type Order =
  /** Also resumes a cancelled line. Without `delay`, only a downgrade waits for the bill day. */
  | ({ kind: 'product'; productId: string; delay?: boolean } & DataChoice)
  | ({ kind: 'recurring'; applyNow?: boolean } & DataChoice)
  | { kind: 'cancel'; endNow: boolean }
  | ({ kind: 'top-up' } & Block)
  | { kind: 'opt'; isOptedIn: boolean }
  | { kind: 'consume'; isConsuming: boolean };

type OrderOf<Kind> = Extract<Order, { kind: Kind }>;

/** A new line is opted in. */
export function startSubscription(
  wanted: { serviceLineNumber: string; billDay: number; productId: string } & DataChoice,
  from: number,
): Subscription {
  const { serviceLineNumber, billDay, productId, blocks = [], dataPoolId } = wanted;
  return {
    serviceLineNumber,
    billDay,
    products: [{ from, productId }],
    recurring: [{ from, blocks }],
    topUps: [],
    optIns: [{ from, isOptedIn: true }],
    pools: dataPoolId ? [{ from, dataPoolId, isConsuming: true }] : [],
  };
}

/** A line has its own blocks or a pool, so ordering blocks takes it out of its pool. */
function withData(line: Subscription, choice: DataChoice, from: number): Subscription {
  const { blocks = [], dataPoolId = null } = choice;
  const isConsuming = dataPoolId !== poolAt(line, from) || entryAt(line.pools, from)?.isConsuming;
  const membership = { from, dataPoolId, isConsuming: isConsuming ?? true };
  return {
    ...line,
    recurring: withEntry(line.recurring, { from, blocks }),
    pools: dataPoolId || line.pools.length > 0 ? withEntry(line.pools, membership) : [],
  };
}

function changeProduct(
  line: Subscription,
  order: OrderOf<'product'>,
  at: number,
  products: SimProduct[],
): Subscription {
  const { productId } = order;
  const running = productAt(line, at);
  const priceOf = (id: string | null) => findProduct(id, products)?.price ?? 0;
  const isDelayed = running !== null && (order.delay ?? priceOf(productId) < priceOf(running));
  const from = isDelayed ? cycleOn(line.billDay, at).end : at;
  const past = line.products.filter((each) => each.from <= at);
  const changed = { ...line, products: withEntry(past, { from, productId }) };

  const last = past.findLast((each) => each.productId)?.productId;
  if (productId !== last || order.blocks || order.dataPoolId) return withData(changed, order, from);
  // The same product with no word on data keeps what it has, and drops what was pending.
  const blocks = entryAt(line.recurring, at)?.blocks;
  return withData(changed, { blocks, dataPoolId: poolAt(line, at) ?? undefined }, from);
}

function changeRecurring(line: Subscription, order: OrderOf<'recurring'>, at: number) {
  if (!order.applyNow && !order.dataPoolId) {
    return withData(line, order, cycleOn(line.billDay, at).end);
  }
  const changed = withData(line, order, at);
  const entry = { from: at, blocks: order.blocks ?? [], isWhole: true };
  return { ...changed, recurring: withEntry(changed.recurring, entry) };
}

/** The subscription after an order that Starlink accepted at `at`. */
export function applyOrder(
  line: Subscription,
  order: Order,
  at: number,
  products: SimProduct[],
): Subscription {
  switch (order.kind) {
    case 'product':
      return changeProduct(line, order, at, products);
    case 'recurring':
      return changeRecurring(line, order, at);
    case 'cancel': {
      const from = order.endNow ? at : cycleOn(line.billDay, at).end;
      return { ...line, products: withEntry(line.products, { from, productId: null }) };
    }
    case 'top-up': {
      const { productId, count } = order;
      return { ...line, topUps: [...line.topUps, { productId, count, at }] };
    }
    case 'opt': {
      const { isOptedIn } = order;
      if (!isOptedIn && !line.optIns.at(-1)?.isOptedIn) return line;
      const from = isOptedIn ? at : at + OPT_OUT_DELAY;
      return { ...line, optIns: withEntry(line.optIns, { from, isOptedIn }) };
    }
    case 'consume': {
      const entry = { from: at, dataPoolId: poolAt(line, at), isConsuming: order.isConsuming };
      return { ...line, pools: withEntry(line.pools, entry) };
    }
  }
}
