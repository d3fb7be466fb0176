import { earlyEndSchema, type EarlyEnd } from '#shared/statements/statement';
import type { Order } from '../line-commands/order-store';
import type { EarlierPlan } from '../usage/plan-history';

/** What the portal's own orders add to Starlink's account of a line. Times are epoch milliseconds. */
export interface LineOrders {
  earlierPlans: EarlierPlan[];
  resumes: number[];
  /** Oldest first. `clientPays` is absent where the setting decides. */
  cancellations: { at: number; clientPays?: EarlyEnd }[];
}

export const NO_ORDERS: LineOrders = { earlierPlans: [], resumes: [], cancellations: [] };

export function affectsBilling({ type, outcome }: Order): boolean {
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

export function lineOrdersOf(orders: Order[]): LineOrders {
  const oldestFirst = orders.toSorted((a, b) => a.orderedAt.localeCompare(b.orderedAt));
  const ofType = (type: string) => oldestFirst.filter((order) => order.type === type);
  return {
    earlierPlans: ofType('change_package').flatMap(planLeftBy),
    resumes: ofType('resume').map((order) => Date.parse(order.orderedAt)),
    cancellations: ofType('cancel').map(({ orderedAt, change }) => ({
      at: Date.parse(orderedAt),
      clientPays: earlyEndSchema.safeParse(change.after?.clientPays).data,
    })),
  };
}
