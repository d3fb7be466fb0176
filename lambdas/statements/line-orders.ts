import type { Sale } from '#shared/purchases/sale';
import { earlyEndSchema, type EarlyEnd } from '#shared/statements/statement';
import type { Order } from '../line-commands/order-store';
import type { EarlierPlan } from '../usage/plan-history';

export interface SoldTopUp extends Sale {
  orderId: string;
  at: number;
  productId: string | null;
  count: number;
  isConfirmed: boolean;
}

/** What the portal's own orders add to Starlink's account of a line. Times are epoch milliseconds. */
export interface LineOrders {
  earlierPlans: EarlierPlan[];
  resumes: number[];
  /** Oldest first. `clientPays` is absent where the setting decides. */
  cancellations: { at: number; clientPays?: EarlyEnd }[];
  soldTopUps: SoldTopUp[];
  /** Oldest first. Each fixes the price of the cycle in which it starts. */
  soldPlans: (Sale & { startsAt: number })[];
}

export const NO_ORDERS: LineOrders = {
  earlierPlans: [],
  resumes: [],
  cancellations: [],
  soldTopUps: [],
  soldPlans: [],
};

export function affectsBilling({ type, outcome, sale }: Order): boolean {
  // An unconfirmed sale counts only if Starlink reports what was bought.
  if (sale) return outcome === 'done' || outcome === 'unconfirmed';
  // An unconfirmed cancellation counts only if Starlink reports an end.
  if (type === 'cancel') return outcome === 'done' || outcome === 'unconfirmed';
  return outcome === 'done' && (type === 'change_package' || type === 'resume');
}

function planLeftBy({ plan, change, orderedAt }: Order): EarlierPlan[] {
  const productId = change.before?.productId;
  const isExact = plan.applies === 'now';
  const until = isExact ? orderedAt : plan.effectiveAt;
  if (typeof productId !== 'string' || productId === plan.productId || !until) return [];
  return [{ productId, until: Date.parse(until), isExact }];
}

function soldTopUpOf({ sale, orderId, orderedAt, plan, outcome }: Order): SoldTopUp[] {
  if (!sale) return [];
  const bought = { productId: plan.productId, count: plan.count ?? 0, at: Date.parse(orderedAt) };
  return [{ ...sale, ...bought, orderId, isConfirmed: outcome === 'done' }];
}

export function lineOrdersOf(orders: Order[]): LineOrders {
  const oldestFirst = orders.toSorted((a, b) => a.orderedAt.localeCompare(b.orderedAt));
  const ofType = (type: string) => oldestFirst.filter((order) => order.type === type);
  return {
    earlierPlans: ofType('change_package')
      .filter(({ outcome }) => outcome === 'done')
      .flatMap(planLeftBy),
    soldTopUps: ofType('top_up').flatMap(soldTopUpOf),
    soldPlans: ofType('change_package').flatMap(({ sale, plan }) =>
      sale && plan.effectiveAt ? [{ ...sale, startsAt: Date.parse(plan.effectiveAt) }] : [],
    ),
    resumes: ofType('resume').map((order) => Date.parse(order.orderedAt)),
    cancellations: ofType('cancel').map(({ orderedAt, change }) => ({
      at: Date.parse(orderedAt),
      clientPays: earlyEndSchema.safeParse(change.after?.clientPays).data,
    })),
  };
}
