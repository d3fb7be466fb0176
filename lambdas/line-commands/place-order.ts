import { randomUUID } from 'node:crypto';
import { conflict } from '#shared/api/errors';
import { differenceFrom, type Shown } from '#shared/line-commands/plan';
import type { Sale } from '#shared/purchases/sale';
import { toIso } from '#shared/time/durations';
import { auditCommand, type AuditEntry } from '../audit/audit-log';
import { commit } from '../platform/dynamo';
import { log } from '../platform/log';
import type { Command, Draft, Effect, Run, Target } from './command';
import { contentOf, type Content } from './content';
import { findFormat1Order } from './format-1-orders';
import { findOrder, outcomeWrite, recordIntent, saveOutcome, type Order } from './order-store';
import { planOf } from './plan';
import { purchaseEventWrite } from './purchase-event';
import { awaitEffect, lookForEffect, sendOrder, wasNotTaken } from './send-order';
import { productsById } from './stored-facts';

export interface Terms {
  /** The caller's own. The same command under it answers as the first did, and another gets 409. */
  orderId?: string;
  shown?: Shown;
  /** What a client agreed to pay. It is stored with the order, so neither exists without the other. */
  sale?: Sale;
  /**
   * For a workflow that opens the line itself, and rereads it at its end. A command that goes
   * through as sent is then not reread, and only a purchase reads the line first.
   */
  isLineFresh?: boolean;
  /** Runs just before a new order is recorded, and stops it by throwing. A repeat skips it. */
  beforeOrder?(): Promise<void>;
  /** Called if the request budget ran out before the line was reread. A repeat rereads it. */
  onLeftStale?(): void;
}

export interface Placing extends Terms {
  command: Command<Content, unknown, Target>;
  run: Run<Content, Target>;
  scope: string;
  /** The audit log's subject. */
  subject: AuditEntry['subject'];
  nextBillDate(): Promise<string | null>;
}

async function findEarlier({ scope, orderId, run, shown }: Placing): Promise<Order | null> {
  if (!orderId) return null;
  const asked = { command: run.input, draft: { applies: shown?.applies, after: run.input } };
  return (
    (await findOrder(scope, orderId)) ??
    (await findFormat1Order({ scope, orderId, line: run.line }, asked))
  );
}

function audited(placing: Placing, order: Order, send: () => Promise<Effect>) {
  const { command, run, subject } = placing;
  const { before, after } = order.change;
  const entry = {
    actor: run.actor,
    action: command.action,
    subject,
    accountNumber: order.accountNumber,
    before,
    after: command.isSentOnce && placing.orderId ? { ...after, purchaseId: order.orderId } : after,
    notes: run.notes,
  };
  return auditCommand(entry, send);
}

/** A purchase reported as failed would be made again, and left unconfirmed it is only looked for. */
function saveOrLog(order: Order): Promise<void> {
  const event = purchaseEventWrite(order);
  const saving = event ? commit([outcomeWrite(order), event]) : saveOutcome(order);
  return saving.catch((error: unknown) =>
    log.error('The outcome of an order was not saved', { error }),
  );
}

async function confirm({ command, run }: Placing, order: Order, effect: Effect, seen?: unknown) {
  const serviceLineNumber = typeof effect === 'string' ? effect : order.serviceLineNumber;
  const done: Order = { ...order, serviceLineNumber, outcome: 'done' };
  await (command.store ? command.store(run, done, outcomeWrite(done), seen) : saveOrLog(done));
  return done;
}

/** Null where the earlier order has no effect to show and is safe to send again. */
async function settle(placing: Placing, earlier: Order): Promise<Order | null> {
  const { command, run } = placing;
  if (earlier.content !== contentOf(run.input)) {
    throw conflict(
      'This was already ordered with other details. Check the line, then start again.',
    );
  }
  if (earlier.outcome !== 'unconfirmed') return earlier;
  const effect = command.isSentOnce
    ? await audited(placing, earlier, () => awaitEffect(command, run, earlier))
    : await lookForEffect(command, run, earlier);
  return effect ? confirm(placing, earlier, effect) : null;
}

async function newOrder(placing: Placing, draft: Draft): Promise<Order> {
  const { run, scope, orderId = randomUUID() } = placing;
  const { before, after, topUpsBefore } = draft;
  const nextBillDate = draft.applies === 'next_bill_date' ? await placing.nextBillDate() : null;
  const now = Date.now();
  return {
    scope,
    orderId,
    type: run.input.type,
    content: contentOf(run.input),
    accountNumber: run.line.accountNumber,
    serviceLineNumber: run.line.serviceLineNumber ?? draft.openedLine ?? null,
    clientId: run.line.clientId,
    actor: run.actor,
    orderedAt: toIso(now),
    plan: planOf(draft, nextBillDate, now),
    sale: placing.sale,
    change: { before, after },
    baseline: { topUpsBefore },
    outcome: draft.isUnchanged ? 'unchanged' : 'unconfirmed',
    attempt: randomUUID(),
  };
}

async function carryOut(placing: Placing, order: Order, seen: unknown): Promise<Order> {
  const { command, run } = placing;
  try {
    const { mustSend } = (await command.begin?.(run, seen, order)) ?? { mustSend: true };
    const send = () => sendOrder(command, run, seen, order);
    const effect = mustSend ? await audited(placing, order, send) : true;
    return await confirm(placing, order, effect, seen);
  } catch (error) {
    if (wasNotTaken(error)) await saveOrLog({ ...order, outcome: 'refused' });
    throw command.fail ? await command.fail(run, error) : error;
  }
}

/** Call it under the line's lock. `isRepeat` means that an earlier attempt placed the order. */
export async function placeOrder(placing: Placing): Promise<{ order: Order; isRepeat: boolean }> {
  const { command, run, shown = {} } = placing;
  const earlier = await findEarlier(placing);
  const settled = earlier && earlier.outcome !== 'refused' && (await settle(placing, earlier));
  if (settled) return { order: settled, isRepeat: true };

  const mustLook = command.isSentOnce || !placing.isLineFresh;
  const seen = mustLook ? await command.look?.(run) : undefined;
  const products = await productsById(run.line.accountNumber);
  const order = await newOrder(
    placing,
    command.plan(run.input, { line: run.line, seen, products }),
  );
  if (order.outcome === 'unchanged') {
    if (placing.orderId) await recordIntent(order, earlier);
    return { order, isRepeat: false };
  }
  const difference = differenceFrom(shown, order.plan);
  if (difference) throw conflict(`${difference} Nothing was changed.`);

  await placing.beforeOrder?.();
  if (!(await recordIntent(order, earlier))) return placeOrder(placing);
  return { order: await carryOut(placing, order, seen), isRepeat: false };
}
