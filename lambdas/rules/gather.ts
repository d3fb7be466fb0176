import { gigabytesOf, topUpPrice } from '#shared/catalog/product';
import { spends } from '#shared/rules/rule';
import { findProduct } from '../catalog/product-store';
import { allOrdersOf, type Order } from '../line-commands/order-store';
import { findLine } from '../lines/line-store';
import type { Cycle } from '../usage/cycle';
import { readShard, shardOf } from '../usage/usage-store';
import { fitsBudget, spendOf } from './budget-store';
import { countOneTime, type SentTopUp, type Situation } from './decide';
import { isServed, limitationOf } from './reach';
import { loadRuleBook, ruleFor } from './rule-store';
import { ruleStates } from './state-store';

export function countBlocks({ blocks }: Cycle, type: 'OneTimePurchase' | 'Overage'): number {
  return blocks.filter((block) => block.type === type).reduce((sum, { count }) => sum + count, 0);
}

function sentTopUps(orders: Order[]): SentTopUp[] {
  return orders
    .filter(({ type, outcome }) => type === 'top_up' && outcome !== 'refused')
    .map(({ plan, baseline, outcome }) => ({
      count: plan.count ?? 0,
      blocksBefore: baseline.topUpsBefore ?? 0,
      isConfirmed: outcome === 'done',
    }));
}

/** All that a rule decides on, read consistently. Null where no rule is to act on the line. */
export async function gather(serviceLineNumber: string, syncedAt: number) {
  const [line, book] = await Promise.all([findLine(serviceLineNumber), loadRuleBook()]);
  const applied = line && ruleFor(book, line);
  if (!line || !applied || book.isPaused || !isServed(line)) return null;

  const [{ entries }, product, allOrders, state] = await Promise.all([
    readShard(line.accountNumber, shardOf(line)),
    findProduct(line.accountNumber, line.productId ?? 'unknown'),
    spends(applied.rule) ? allOrdersOf(serviceLineNumber) : [],
    ruleStates.get({ serviceLineNumber }),
  ]);
  const { newest: cycle, plan } = entries.get(serviceLineNumber) ?? {};
  if (!cycle?.allowanceGb || cycle.start > Date.now()) return null;

  const orders = allOrders.filter(({ orderedAt }) => Date.parse(orderedAt) >= cycle.start);
  const topUps = sentTopUps(orders);
  const oneTimeBlocks = countBlocks(cycle, 'OneTimePurchase');
  const block = limitationOf(line, product, plan) ? null : (product?.topUp ?? null);
  const [price] = block ? topUpPrice(block, 1) : [];
  const spendId = `${serviceLineNumber}#${cycle.start}#${countOneTime(oneTimeBlocks, topUps) + 1}`;
  const spend = line.clientId && price ? spendOf(line.clientId, spendId, price) : null;
  const budget = book.budgets.get(line.clientId ?? '');
  const automaticBefore = state?.cycleStart === cycle.start ? state.automaticBlocks : 0;

  const situation: Situation = {
    rule: applied.rule,
    now: Date.now(),
    syncedAt,
    cycleEnd: cycle.end,
    usedGb: cycle.totals[0],
    allowanceGb: cycle.allowanceGb,
    oneTimeBlocks,
    automaticBlocks: Math.max(automaticBefore, countBlocks(cycle, 'Overage')),
    topUps,
    blockGb: block && gigabytesOf(block),
    isOptedIn: line.optInProductId !== null,
    // Automatic top-ups are staff's to switch, so a client's own rule never opts out either.
    isProtected: Boolean(line.protectedAs ?? applied.agreement),
    fitsBudget: !spend || (await fitsBudget(spend, budget)),
  };
  return { line, book, applied, cycle, orders, block, spend, budget, automaticBefore, situation };
}

export type Gathered = NonNullable<Awaited<ReturnType<typeof gather>>>;
