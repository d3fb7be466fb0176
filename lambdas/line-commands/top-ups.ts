import pMap from 'p-map';
import { DAY, toIso } from '#shared/time/durations';
import { auditedTopUps } from './audited-top-ups';
import { findFormat1Intent, format1TopUpNotes } from './format-1-orders';
import { allOrdersOf, findOrder, ordersBetween, type Order } from './order-store';

const WARNING_TIME = 7 * DAY;

/** A top-up that was or may have been bought. `at` is when it was sent, in epoch milliseconds. */
interface TopUp {
  orderId: string;
  at: number;
  count: number;
  isConfirmed: boolean;
}

function topUpsAmong(orders: Order[]): TopUp[] {
  return orders
    .filter(({ type, outcome }) => type === 'top_up' && outcome !== 'refused')
    .map(({ orderId, orderedAt, plan, outcome }) => ({
      orderId,
      at: Date.parse(orderedAt),
      count: plan.count ?? 0,
      isConfirmed: outcome === 'done',
    }));
}

/** Oldest first, each once. Of two records of one top-up, the later in the list counts. */
function merged(topUps: TopUp[]): TopUp[] {
  const byId = new Map(topUps.map((topUp) => [topUp.orderId, topUp]));
  return [...byId.values()].sort((a, b) => a.at - b.at);
}

function intentOf(serviceLineNumber: string, purchaseId: string) {
  return findFormat1Intent(`line#${serviceLineNumber}#${purchaseId}`);
}

/** Format 1's recent top-ups that have not become orders since. A refused one has no intent. */
async function notedTopUps(serviceLineNumber: string): Promise<TopUp[]> {
  const describe = async ({ purchaseId, count }: { purchaseId: string; count: number }) => {
    const intent = await intentOf(serviceLineNumber, purchaseId);
    if (!intent || (await findOrder(serviceLineNumber, purchaseId))) return [];
    const isConfirmed = intent.outcome !== undefined;
    return [{ orderId: purchaseId, at: intent.startedAt, count, isConfirmed }];
  };
  const notes = await format1TopUpNotes(serviceLineNumber);
  return (await pMap(notes, describe, { concurrency: 8 })).flat();
}

/**
 * The blocks of this top-up and of every later one. Starlink shows only a total, so a smaller rise
 * may be someone else's purchase.
 */
export async function blocksOrderedSince(order: Order): Promise<number> {
  const [noted, orders] = await Promise.all([notedTopUps(order.scope), allOrdersOf(order.scope)]);
  return merged([...noted, ...topUpsAmong([...orders, order])])
    .filter((topUp) => topUp.at >= Date.parse(order.orderedAt))
    .reduce((sum, topUp) => sum + topUp.count, 0);
}

/** A new dialog has a new order id, so it must warn of a top-up that may still go through. */
export async function unconfirmedTopUpAt(serviceLineNumber: string): Promise<string | null> {
  const since = Date.now() - WARNING_TIME;
  const recent: Order[] = [];
  const between: [string, string] = [toIso(since), toIso(Date.now() + DAY)];
  for await (const order of ordersBetween({ serviceLineNumber }, between)) recent.push(order);
  const topUps = merged([...(await notedTopUps(serviceLineNumber)), ...topUpsAmong(recent)]);
  const open = topUps.findLast((topUp) => !topUp.isConfirmed && topUp.at > since);
  return open ? toIso(open.at) : null;
}

/** The top-ups that the portal is known to have bought for a line, oldest first. */
export async function boughtTopUps(serviceLineNumber: string): Promise<TopUp[]> {
  const ordered = topUpsAmong(await allOrdersOf(serviceLineNumber));
  const confirmed = ordered.filter((topUp) => topUp.isConfirmed);
  // The audit log alone knows of format 1's, and of one whose outcome could not be saved.
  const audited = (await auditedTopUps(serviceLineNumber)).filter(
    ({ purchaseId }) => !confirmed.some((topUp) => topUp.orderId === purchaseId),
  );
  const others = await pMap(
    audited,
    async ({ purchaseId, count, at }) => {
      // A row may be of a repeat that confirmed the purchase days after it was sent.
      const sentAt =
        ordered.find((topUp) => topUp.orderId === purchaseId)?.at ??
        (await intentOf(serviceLineNumber, purchaseId))?.startedAt;
      return { orderId: purchaseId, at: sentAt ?? Date.parse(at), count, isConfirmed: true };
    },
    { concurrency: 8 },
  );
  return merged([...others, ...confirmed]);
}
