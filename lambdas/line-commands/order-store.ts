import { createHash } from 'node:crypto';
import pMap from 'p-map';
import * as z from 'zod';
import { planSchema } from '#shared/line-commands/plan';
import { saleSchema } from '#shared/purchases/sale';
import { actorSchema } from '../audit/audit-log';
import { succeeds, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

const fields = z.record(z.string(), z.unknown());

const orderSchema = z.object({
  /** What the id is unique within: the line's number, or the address of a line to be opened. */
  scope: z.string(),
  orderId: z.string(),
  type: z.string(),
  /** The command as text, which a repeat must match. */
  content: z.string(),
  accountNumber: z.string(),
  /** Null until a new line is confirmed. */
  serviceLineNumber: z.string().nullable(),
  /** Who held the line when the order was sent. */
  clientId: z.string().nullable(),
  actor: actorSchema,
  orderedAt: z.string(),
  plan: planSchema,
  /** Set where a client bought it at a price that it was shown. */
  sale: saleSchema.optional(),
  change: z.object({ before: fields.optional(), after: fields.optional() }),
  /** What the effect is compared with. */
  baseline: z.object({ topUpsBefore: z.number().optional() }),
  /** `unconfirmed` from before it is sent. `refused` means that Starlink did not take it. */
  outcome: z.enum(['unconfirmed', 'done', 'unchanged', 'refused']),
  /** Random for each attempt, so that a late write cannot undo another attempt's. */
  attempt: z.string(),
});
export type Order = z.infer<typeof orderSchema>;

const orders = defineEntity({
  name: 'Order',
  pk: 'ORDERS#{scope}',
  sk: '{orderId}',
  indexes: {
    gsi1: {
      pk: 'LINE_ORDERS#{serviceLineNumber}',
      sk: '{orderedAt}',
      partsOf: (order: Order) => (order.serviceLineNumber ? order : null),
    },
    gsi2: { pk: 'ACCOUNT_ORDERS#{accountNumber}', sk: '{orderedAt}' },
  },
  schema: orderSchema,
  bound: 'One command, with at most 20 blocks',
});

/** Both of an order's indexes are in use. One that points to no order of its client is skipped. */
const clientOrders = defineEntity({
  name: "Pointer to an order on a client's line",
  pk: 'CLIENT_ORDERS#{clientId}',
  sk: '{place}',
  schema: z.object({ place: z.string(), scope: z.string(), orderId: z.string() }),
  onlyInKey: ['place'],
  bound: 'Two ids',
});

/** Sorts orders by time, and differs for each. */
export function placeOf({ orderedAt, scope, orderId }: Order): string {
  const digest = createHash('sha256').update(`${scope} ${orderId}`).digest('hex');
  return `${orderedAt}#${digest.slice(0, 16)}`;
}

export function findOrder(scope: string, orderId: string): Promise<Order | null> {
  return orders.get({ scope, orderId });
}

/** False if another attempt came first. The SDK may repeat a write, so its own attempt passes. */
export async function recordIntent(order: Order, earlier: Order | null): Promise<boolean> {
  const { clientId, scope, orderId, outcome } = order;
  // First, so that a failure here leaves no unconfirmed order that was never sent.
  if (clientId !== null && outcome !== 'unchanged') {
    await clientOrders.put({ clientId, place: placeOf(order), scope, orderId });
  }
  const condition = `${IS_NEW} OR #attempt IN (:own, :earlier)`;
  const values = { own: order.attempt, earlier: (earlier ?? order).attempt };
  return succeeds(orders.put(order, { condition, values }));
}

function sameAttempt({ attempt }: Order) {
  return { condition: `${IS_NEW} OR #attempt = :attempt`, values: { attempt } };
}

export function saveOutcome(order: Order): Promise<void> {
  return orders.put(order, sameAttempt(order));
}

export function outcomeWrite(order: Order): Write {
  return orders.toPut(order, sameAttempt(order));
}

/** Every order on an existing line, oldest first. A consistent read, so it may decide money. */
export async function allOrdersOf(serviceLineNumber: string): Promise<Order[]> {
  const found = await orders.query({ scope: serviceLineNumber });
  return found.sort((a, b) => a.orderedAt.localeCompare(b.orderedAt));
}

/** For showing: a line's newest orders between two places. */
export function latestOrdersOfLine(
  serviceLineNumber: string,
  between: [string, string],
  limit: number,
): Promise<Order[]> {
  return orders.indexQuery('gsi1', { serviceLineNumber }, { between, descending: true, limit });
}

/** The same for the lines that a client held. A place has no order if a later attempt replaced it. */
export async function latestOrdersOfClient(
  clientId: string,
  between: [string, string],
  limit: number,
) {
  const range = { between, descending: true, eventual: true, limit };
  return pMap(await clientOrders.query({ clientId }, range), async ({ place, ...key }) => {
    const order = await orders.get(key, { eventual: true });
    return { place, order: order && placeOf(order) === place ? order : null };
  });
}

/** A line's or an account's orders between two times, newest first. The latest may be missing. */
export function ordersBetween(
  of: { serviceLineNumber: string } | { accountNumber: string },
  between: [from: string, to: string],
): AsyncGenerator<Order> {
  const index = 'serviceLineNumber' in of ? 'gsi1' : 'gsi2';
  return orders.indexRows(index, of, { between, descending: true });
}
