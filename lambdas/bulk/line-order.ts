import * as z from 'zod';
import type { Principal } from '#shared/access/principal';
import { ApiError, conflict } from '#shared/api/errors';
import { lineCommandSchema } from '#shared/line-commands/commands';
import { shownSchema } from '#shared/line-commands/plan';
import { ItemMustWait, type Attempt, type Outcome } from '../batches/batch-kind';
import { findOrder, type Order } from '../line-commands/order-store';
import { LineBusy, runCommand } from '../line-commands/run-command';
import { requireLine } from '../lines/line-access';
import { retrying } from '../platform/backoff';
import { failedWith } from '../starlink/errors';
import { fetchLine } from '../starlink/fleet-resources';

/** A batch's item that is one command to one line. */
export const lineOrderSchema = z.object({
  serviceLineNumber: z.string(),
  /** Whose line it was when the batch was planned. Another client is not made to pay for it. */
  clientId: z.string().nullable(),
  command: lineCommandSchema,
  shown: shownSchema.optional(),
});
export type LineOrder = z.infer<typeof lineOrderSchema>;

export const CHANGED_HANDS = 'This line has changed hands since the batch was started';

/** About three seconds, which most other changes to a line are over in. */
const TRIES_FOR_LOCK = 10;

export function orderIdOf({ batchId, position }: Pick<Attempt, 'batchId' | 'position'>): string {
  return `batch#${batchId}#${position}`;
}

async function place(principal: Principal, item: LineOrder, attempt: Attempt): Promise<Order> {
  const { serviceLineNumber, clientId, command, shown } = item;
  const orderId = orderIdOf(attempt);
  const beforeOrder = async () => {
    const line = await requireLine(principal, serviceLineNumber);
    if (line.clientId !== clientId) throw conflict(CHANGED_HANDS);
  };
  let isStale = false;
  const onLeftStale = () => void (isStale = true);
  const { deadline } = attempt;
  const options = { orderId, holder: orderId, deadline, shown, beforeOrder, onLeftStale };
  const order = await retrying(
    (error) => error instanceof LineBusy,
    () => runCommand(principal, serviceLineNumber, command, options),
    TRIES_FOR_LOCK,
  );
  // Old figures invite a second purchase, and mislead the batch's next step on this line.
  if (isStale) throw new ItemMustWait('The line has yet to be reread');
  return order;
}

/** With the budget spent, a lost reply's effect was never looked for. Throwing makes the item wait. */
async function requireBudget(order: Order, attempt: Attempt): Promise<void> {
  await fetchLine(attempt.starlinkFor(order.accountNumber), order.scope).catch((error: unknown) => {
    if (failedWith(error, 'rate_limited')) throw error;
  });
}

/** The stored order says whether anything was sent, on this attempt or an earlier one. */
async function outcomeOfError(error: ApiError, item: LineOrder, attempt: Attempt) {
  const { message } = error;
  const order = await findOrder(item.serviceLineNumber, orderIdOf(attempt));
  if (!order || order.outcome === 'refused') return { status: 'failed', message } as const;
  if (order.outcome === 'unconfirmed') await requireBudget(order, attempt);
  return { status: 'unconfirmed', message, clientId: order.clientId } as const;
}

/** Runs a line command as an item of a batch: once, however often the item is attempted. */
export async function runLineOrder(
  principal: Principal,
  item: LineOrder,
  attempt: Attempt,
): Promise<Outcome> {
  try {
    const { outcome, plan, clientId } = await place(principal, item, attempt);
    if (outcome === 'unchanged') return { status: 'skipped', message: 'Already as asked' };
    const { price, per, effectiveAt } = plan;
    return { status: 'succeeded', clientId, detail: { price, per, effectiveAt } };
  } catch (error) {
    if (error instanceof LineBusy) throw new ItemMustWait(error.message);
    if (failedWith(error, 'rate_limited') || !(error instanceof ApiError)) throw error;
    return outcomeOfError(error, item, attempt);
  }
}
