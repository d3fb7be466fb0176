import type * as z from 'zod';
import { idOf, type Principal } from '#shared/access/principal';
import { ApiError, conflict } from '#shared/api/errors';
import { gigabytesOf, recurringBlocksSchema } from '#shared/catalog/product';
import { formatMoney, type Money } from '#shared/money/money';
import type { acceptAdvice, buyTopUp, PurchaseOutcome } from '#shared/purchases/contracts';
import { isSameMoney, type Sale } from '#shared/purchases/sale';
import { digestOf, type StoredAsk } from '../asks/ask-store';
import { findRepeat, raiseAsk, siteOf } from '../asks/raise';
import { actorOf } from '../audit/audit-log';
import { findOrder, type Order } from '../line-commands/order-store';
import type { Line } from '../lines/line';
import { buyingLimits } from '../purchases/purchase-store';
import { describeTopUp, loadQuoter } from '../purchases/quotes';
import { NeedsApproval, sell, wasPlaced, type Selling } from '../purchases/sell';
import { failedWith, OverBudget, StarlinkError } from '../starlink/errors';
import { adviceForClient } from './advice';
import { whyNoTopUps } from './offer';

/** Whoever buys for a client, at one of its lines. */
export interface Buyer {
  caller: Principal;
  line: Line;
  clientId: string;
}

interface Input {
  requestId: string;
  shown: Money | null;
  count?: number;
  adviceId?: string;
}

/** What is wanted, at today's price. */
interface Wish extends Pick<Selling, 'command' | 'description' | 'counted'> {
  sale: Sale | null;
  isOff?: boolean;
  productId: string;
  ask: Pick<StoredAsk, 'kind' | 'count' | 'blockGb' | 'plan'>;
}

export function checkShown(shown: Money | null, price: Money | null): void {
  if (isSameMoney(shown, price)) return;
  const now = price ? `is now ${formatMoney(price.amount, price.currency)}` : 'is no longer set';
  throw conflict(`The price ${now}. Nothing was bought.`);
}

/** The client's limits stand in for the permission to buy, for this one client and order. */
function asPurchaser({ caller, clientId }: Buyer): Principal {
  return { ...caller, permissions: ['service:buy', 'service:top_up'], clientIds: [clientId] };
}

/** Starlink's own words are about the reseller's account, which is not the customer's to know. */
function forCustomer(error: unknown): never {
  if (!(error instanceof StarlinkError) || error instanceof OverBudget) throw error;
  const message = failedWith(error, 'unknown_outcome')
    ? 'Starlink has not confirmed this, so it was not sent again. You pay only if it goes through.'
    : 'Starlink did not take the order, and nothing was bought. Please try again later.';
  throw new ApiError(error.status, error.code, message);
}

function requested({ askId, obstacle = 'off' }: StoredAsk): PurchaseOutcome {
  return { outcome: 'requested', askId, obstacle };
}

function commandOf({ plan, change }: Order): Selling['command'] {
  if (plan.count !== null) return { type: 'top_up', count: plan.count };
  const blocks = recurringBlocksSchema.parse(change.after?.recurringDataBlocks);
  return { type: 'change_package', productId: plan.productId ?? '', blocks, atNextCycle: true };
}

/** Answers from the order, whatever the price is by now. An unconfirmed one is looked for again. */
async function repeat(buyer: Buyer, order: Order, sale: Sale, { count, shown }: Input) {
  if (order.plan.count !== (count ?? null) || !isSameMoney(shown, sale.total)) {
    throw conflict('This was already bought with other details. Check your purchases.');
  }
  const { orderId } = order;
  const again = { line: buyer.line, command: commandOf(order), orderId, sale, description: '' };
  if (order.outcome === 'unconfirmed') await sell(asPurchaser(buyer), again).catch(forCustomer);
  return { outcome: 'bought', total: sale.total } as const;
}

/** Buys it or asks for it, and answers a repeat as it did the first time. */
async function purchase(
  buyer: Buyer,
  input: Input,
  readWish: () => Promise<Wish>,
): Promise<PurchaseOutcome> {
  const { caller, line, clientId } = buyer;
  const askId = digestOf([idOf(caller), clientId, input.requestId]);
  const digest = digestOf(input);
  const orderId = `purchase-${askId}`;
  const [asked, order] = await Promise.all([
    findRepeat({ askId, digest }),
    findOrder(line.serviceLineNumber, orderId),
  ]);
  if (asked) return requested(asked);
  if (wasPlaced(order) && order.sale) return repeat(buyer, order, order.sale, input);

  const { sale, isOff, productId, ask, ...wish } = await readWish();
  checkShown(input.shown, sale?.total ?? null);
  try {
    if (!sale) throw new NeedsApproval(isOff ? 'off' : 'no_price');
    await sell(asPurchaser(buyer), { ...wish, line, orderId, sale }, { shown: { productId } });
    return { outcome: 'bought', total: sale.total };
  } catch (error) {
    if (!(error instanceof NeedsApproval)) forCustomer(error);
    const terms = { sale: sale ?? undefined, counted: wish.counted, obstacle: error.obstacle };
    const draft = { ...siteOf(line), ...ask, ...terms, askId, digest, note: '', isInternal: false };
    return requested(await raiseAsk(actorOf(caller), draft));
  }
}

export function buyBlocks(buyer: Buyer, input: z.output<typeof buyTopUp.input>) {
  const { line, clientId } = buyer;
  const { count } = input;
  return purchase(buyer, input, async () => {
    const quoter = await loadQuoter(line, clientId);
    const problem = whyNoTopUps(line, quoter);
    if (problem || !quoter.block) throw conflict(problem ?? 'This site takes no top-ups.');
    const isOff = !(await buyingLimits.get({ clientId }))?.isOn;
    return {
      command: { type: 'top_up', count },
      description: describeTopUp(quoter.block, count),
      sale: isOff ? null : quoter.topUp(count),
      isOff,
      productId: quoter.block.productId,
      ask: { kind: 'top_up', count, blockGb: gigabytesOf(quoter.block) },
    };
  });
}

export function takeAdvice(buyer: Buyer, input: z.output<typeof acceptAdvice.input>) {
  const { line, clientId } = buyer;
  return purchase(buyer, input, async () => {
    const limits = await buyingLimits.get({ clientId });
    const isOffered = limits?.isOn && limits.offersAdvice;
    const advice = isOffered && (await adviceForClient(line, await loadQuoter(line, clientId)));
    if (!advice || advice.adviceId !== input.adviceId) {
      throw conflict('This recommendation no longer holds. Nothing was changed.');
    }
    const { plan, sale, counted } = advice;
    const { productId, blocks, label } = plan;
    return {
      command: { type: 'change_package', productId, blocks, atNextCycle: true },
      description: label,
      sale,
      counted: counted ?? undefined,
      productId,
      ask: { kind: 'plan_change', plan },
    };
  });
}
