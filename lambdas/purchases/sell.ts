import { randomUUID } from 'node:crypto';
import type { Principal } from '#shared/access/principal';
import { conflict } from '#shared/api/errors';
import type { CommandOf } from '#shared/line-commands/commands';
import type { Money } from '#shared/money/money';
import { OBSTACLES, obstacleTo, type Obstacle } from '#shared/purchases/limits';
import { isSameMoney, type Sale } from '#shared/purchases/sale';
import { monthAt } from '#shared/statements/calendar';
import { toIso } from '#shared/time/durations';
import { findOrder, type Order } from '../line-commands/order-store';
import { runCommand, type Options } from '../line-commands/run-command';
import type { Line } from '../lines/line';
import { findLine } from '../lines/line-store';
import { succeeds } from '../platform/dynamo';
import { announce } from '../platform/events';
import { log } from '../platform/log';
import { EXISTS, IS_NEW } from '../platform/tables';
import { purchases, purchaseVersions, type Purchase } from './purchase-store';
import { settle } from './settle';
import { readStanding } from './standing';

/** Nothing was bought, and staff may still approve it. */
export class NeedsApproval extends Error {
  constructor(readonly obstacle: Obstacle) {
    super(OBSTACLES[obstacle]);
  }
}

export interface Selling {
  line: Line;
  command: CommandOf<'top_up' | 'change_package'>;
  orderId: string;
  sale: Sale;
  description: string;
  /** What it takes from the monthly limit. By default, its total. */
  counted?: Money;
  /** Set where staff approved this person's request, which is counted but which no limit stops. */
  approvedFor?: string;
}

function purchaseOf(buyer: Principal, selling: Selling, at: number): Purchase {
  const { line, command, orderId, sale, description, counted = sale.total } = selling;
  return {
    clientId: sale.clientId,
    month: monthAt(at),
    serviceLineNumber: line.serviceLineNumber,
    orderId,
    at: toIso(at),
    siteName: line.nickname ?? line.serviceLineNumber,
    description,
    blocks: command.type === 'top_up' ? command.count : 0,
    total: sale.total,
    per: command.type === 'top_up' ? 'once' : 'month',
    counted,
    boughtBy: selling.approvedFor ?? buyer.name,
    status: 'pending',
    attempt: randomUUID(),
  };
}

/** Takes up what an earlier attempt under the same id reserved, if there is any. */
async function takeUp(purchase: Purchase): Promise<boolean> {
  const earlier = await purchases.get(purchase);
  if (!earlier) return false;
  if (earlier.blocks !== purchase.blocks || !isSameMoney(earlier.counted, purchase.counted)) {
    throw conflict('This is already being bought with other details. Check your purchases.');
  }
  const { attempt, at } = purchase;
  return succeeds(purchases.set(purchase, { attempt, at }, { condition: EXISTS }));
}

/** Counts the purchase against the limits, unless an earlier attempt has. */
async function reserve(purchase: Purchase, isApproved: boolean): Promise<void> {
  const { clientId, serviceLineNumber } = purchase;
  if (await takeUp(purchase)) return;
  await purchaseVersions.change({ clientId }, async () => {
    // The standing is read first: if it counts a twin of this purchase, the twin is found below.
    const obstacle = isApproved
      ? null
      : obstacleTo(purchase, await readStanding(clientId, serviceLineNumber));
    if (await takeUp(purchase)) return null;
    if (obstacle) throw new NeedsApproval(obstacle);
    return { row: {}, writes: [purchases.toPut(purchase, { condition: IS_NEW })] };
  });
}

/** Whether the order was, or may have been, carried out. */
export function wasPlaced(order: Order | null): order is Order {
  return order !== null && order.outcome !== 'refused';
}

/**
 * Places an order that a client pays an agreed price for. The limit is taken before Starlink is
 * called, and given back if nothing was bought. A repeat buys nothing more.
 */
export async function sell(buyer: Principal, selling: Selling, options: Options = {}) {
  const { line, command, orderId, sale } = selling;
  const isApproved = selling.approvedFor !== undefined;
  const { serviceLineNumber } = line;
  const earlier = await findOrder(serviceLineNumber, orderId);
  const at = wasPlaced(earlier) ? Date.parse(earlier.orderedAt) : Date.now();
  const purchase = purchaseOf(buyer, selling, at);
  if (!wasPlaced(earlier)) await reserve(purchase, isApproved);

  const beforeOrder = async () => {
    if ((await findLine(serviceLineNumber))?.clientId !== sale.clientId) {
      throw conflict('This line has gone to another client. Nothing was bought.');
    }
    // A twin that gave up waiting for the line may have given the reservation back.
    await reserve(purchase, isApproved);
    await options.beforeOrder?.();
  };
  try {
    return await runCommand(buyer, serviceLineNumber, command, {
      ...options,
      orderId,
      sale,
      beforeOrder,
    });
  } finally {
    // A purchase reported as failed would be made again. The next read settles it instead.
    await settle(purchase).catch((error: unknown) =>
      log.error('A purchase was not settled', { error }),
    );
    await announce(['purchases'], { clientIds: [sale.clientId] });
  }
}
