import { SECOND, toIso } from '#shared/time/durations';
import { withEntry, type Block, type Span, type Subscription } from './billing/model';
import { applyOrder, type Order } from './billing/orders';
import { cycleOn, productAt } from './billing/periods';
import { findProduct, overageIdOf, PRODUCTS, type SimProduct } from './billing/products';
import { liftDataLimit } from './conditions';
import { seedOf } from './random';
import { lines, type SimLine } from './records';
import { defineCollection, type Store } from './store';
import { habits } from './usage/habits';

export { findProduct, PRODUCTS };

export const addedProducts = defineCollection<SimProduct>('products');

export function productsOf(store: Store): SimProduct[] {
  return [...PRODUCTS, ...addedProducts(store).all()];
}

/** A start on the 29th or later is billed on the 28th. */
export function billDayAt(at: number): number {
  return Math.min(28, new Date(at).getUTCDate());
}

export function billDayOf(line: SimLine): number {
  return line.billDay ?? billDayAt(Date.parse(line.startDate));
}

export function cycleAt(line: SimLine, at: number): Span {
  return cycleOn(billDayOf(line), at);
}

/** What a line has ordered. Where a timeline is absent, the line's own record has always held. */
type SimPlan = Pick<Subscription, 'recurring' | 'topUps'> &
  Partial<Pick<Subscription, 'products' | 'optIns' | 'pools'>>;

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

export function savePlan(store: Store, subscription: Subscription): void {
  const { serviceLineNumber, billDay: _billDay, ...plan } = subscription;
  plans(store).put(serviceLineNumber, plan);
}

export function setRecurringBlocks(store: Store, line: SimLine, from: number, blocks: Block[]) {
  const plan = planOf(store, line);
  const recurring = withEntry(plan.recurring, { from, blocks });
  plans(store).put(line.serviceLineNumber, { ...plan, recurring });
}

/** By line number: the bill date on which its delayed product or its cancellation takes effect. */
export const dueChanges = defineCollection<{ serviceLineNumber: string; at: number }>('due');

/** The timelines of a line that has had no order of their kind. */
function timelinesOf(store: Store, line: SimLine): Pick<Subscription, 'products' | 'optIns'> {
  const start = Date.parse(line.startDate);
  const today = { productId: line.productReferenceId, isOptedIn: Boolean(line.optInProductId) };
  const saved = habits(store).get(line.serviceLineNumber)?.terms ?? [];
  const from = Math.max(start, saved.at(-1)?.from ?? 0);
  const earlier = saved.map((term) => ({ ...term, from: Math.max(start, term.from) }));
  const terms = withEntry(earlier, { ...today, from });

  const due = dueChanges(store).get(line.serviceLineNumber)?.at;
  const endsAt = line.endDate ? Math.max(due ?? 0, Date.parse(line.endDate)) : undefined;
  let products: Subscription['products'] = terms.map(({ from, productId }) => ({
    from,
    productId,
  }));
  if (endsAt) products = withEntry(products, { from: endsAt, productId: null });
  else if (due && line.delayedProductId) {
    products = withEntry(products, { from: due, productId: line.delayedProductId });
  }
  return { products, optIns: terms.map(({ from, isOptedIn }) => ({ from, isOptedIn })) };
}

export function subscriptionOf(store: Store, line: SimLine): Subscription {
  return {
    serviceLineNumber: line.serviceLineNumber,
    billDay: billDayOf(line),
    pools: [],
    ...timelinesOf(store, line),
    ...planOf(store, line),
  };
}

/** What an order changes on the line's own record. */
function shownChange(line: SimLine, ordered: Subscription, order: Order, at: number) {
  switch (order.kind) {
    case 'product': {
      const isDelayed = productAt(ordered, at) !== order.productId;
      return {
        productReferenceId: isDelayed ? line.productReferenceId : order.productId,
        delayedProductId: isDelayed ? order.productId : null,
        active: true,
        endDate: null,
      };
    }
    case 'cancel': {
      // Starlink's end date falls on the day before the bill day.
      const endsAt = order.endNow ? at : cycleAt(line, at).end - SECOND;
      return { active: !order.endNow, endDate: toIso(endsAt) };
    }
    case 'opt':
      return { optInProductId: order.isOptedIn ? overageIdOf(line.productReferenceId) : null };
    default:
      return {};
  }
}

export function recordOrder(store: Store, line: SimLine, order: Order, at: number): void {
  const { serviceLineNumber } = line;
  const ordered = applyOrder(subscriptionOf(store, line), order, at, productsOf(store));
  savePlan(store, ordered);
  if (order.kind === 'top-up' || (order.kind === 'opt' && order.isOptedIn)) {
    liftDataLimit(store, serviceLineNumber);
  }
  const changed = { ...line, ...shownChange(line, ordered, order, at) };
  lines(store).put(serviceLineNumber, changed);
  if (changed.active && (changed.delayedProductId || changed.endDate)) {
    dueChanges(store).put(serviceLineNumber, { serviceLineNumber, at: cycleAt(line, at).end });
  }
}

/** A line that ends with a downgrade pending shows the product that it never ran on. */
export function applyDueChanges(store: Store, now: number): void {
  for (const { serviceLineNumber, at } of dueChanges(store).all()) {
    const line = lines(store).get(serviceLineNumber);
    if (!line || at > now) continue;
    savePlan(store, subscriptionOf(store, line));
    lines(store).put(serviceLineNumber, {
      ...line,
      productReferenceId: line.delayedProductId ?? line.productReferenceId,
      delayedProductId: null,
      active: line.endDate === null,
    });
    dueChanges(store).delete(serviceLineNumber);
  }
}
