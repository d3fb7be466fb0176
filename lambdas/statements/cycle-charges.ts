import Big from 'big.js';
import { sumOf, type Money } from '#shared/money/money';
import { dateOf, dayOf } from '#shared/statements/calendar';
import type { Attachment, Sellable } from '#shared/statements/price-contracts';
import type { ProductKind } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { groupBy } from '../platform/chunks';
import { roundGb, sumGb, type Block, type Cycle } from '../usage/cycle';
import { daysByClient, daysWithoutService, holderAt } from './held-days';
import type { CycleTerms, Entry } from './ledger';
import type { PriceBook } from './price-book';

/** What a client owes for, before it is priced. A monthly price applies if `ofDays` is set. */
export interface Charge extends Omit<Entry, 'unitPrice' | 'amount' | 'currency'> {
  source: Sellable | Attachment;
  ofDays: number | null;
  isUndated?: boolean;
}

export interface Purchase {
  at: number;
  count: number;
}

export interface CycleFacts {
  line: Line;
  /** Without the shared blocks that another line pays for. */
  cycle: Cycle;
  terms: CycleTerms;
  /** The first day that no earlier cycle has billed. */
  unbilledFrom: number;
  attachments: Attachment[];
  /** Top-ups bought through the portal, oldest first. */
  purchases: Purchase[];
}

export const NO_FIGURES = { daysHeld: 0, usageGb: 0, topUpGb: 0, daysCharged: 0, quantity: 1 };

function covers({ firstDay, lastDay }: Attachment, day: number): boolean {
  return dayOf(firstDay) <= day && (lastDay === null || day <= dayOf(lastDay));
}

/** Who bought how many of each top-up block. Starlink may date one at its cycle's start. */
function topUpBuyers({ line, cycle, purchases }: CycleFacts, firstHolder: string | undefined) {
  const times = purchases
    .filter(({ at }) => cycle.start <= at && at < cycle.end)
    .flatMap(({ at, count }) => Array.from({ length: count }, () => at));
  const dateOfBlock = (block: Block) => Date.parse(block.startDate ?? '') || 0;
  return cycle.blocks
    .filter((block) => block.type === 'OneTimePurchase')
    .flatMap((block) => {
      const ownDate = dateOfBlock(block) > cycle.start ? dateOfBlock(block) : undefined;
      return Array.from({ length: block.count }, () => {
        const at = ownDate ?? times.shift();
        const clientId = at === undefined ? firstHolder : holderAt(line.assignments, at);
        return { block, clientId, isUndated: at === undefined };
      });
    });
}

/** Every client's charges for one cycle of a line. */
export function cycleCharges(facts: CycleFacts, book: PriceBook): Charge[] {
  const { line, cycle, terms } = facts;
  const length = terms.end - terms.start;
  const span = { start: Math.max(terms.start, facts.unbilledFrom), end: terms.end };
  const held = daysByClient(line.assignments, span, daysWithoutService(line));
  const period = { firstDay: dateOf(terms.start), lastDay: dateOf(terms.end - 1) };
  const base = { ...NO_FIGURES, ...period, ofDays: null };
  const ofProduct = (clientId: string, kind: ProductKind, productId: string | null, tag = '') => {
    const source = book.sellable(kind, productId);
    const key = `${clientId}#${period.firstDay}#${source.productKey}${tag}`;
    return { ...base, key, clientId, kind, source, description: source.name };
  };
  const costOf = (amount: Big, currency: string | null | undefined): Money | null => {
    const known = currency ?? cycle.currency ?? terms.planCost?.currency;
    return known ? { amount: amount.toFixed(), currency: known } : null;
  };
  const blocksOf = (type: string) =>
    [
      ...groupBy(
        cycle.blocks.filter((block) => block.type === type),
        (block) => block.productId,
      ),
    ].map(([productId, blocks]) => ({
      productId,
      count: sumOf(blocks.map((block) => block.count)),
      gb: sumOf(blocks.map((block) => block.totalGb)),
      price: sumOf(blocks.map((block) => block.totalPrice)),
      currency: blocks[0]?.currency,
    }));

  const chargesOf = ([clientId, days]: [string, number[]]): Charge[] => {
    const byDays = (amount: Big.BigSource) => new Big(amount).times(days.length).div(length);
    const used = cycle.days
      .filter(([day]) => days.includes(Math.min(Math.max(day, terms.start), terms.end - 1)))
      .map(([, amounts]) => amounts);
    const counted = days.length === length ? [cycle.totals] : used;
    const optIn = sumGb(used.map((amounts) => amounts[1]));
    const allOptIn = sumGb(cycle.days.map(([, amounts]) => amounts[1]));
    const byOptIn = (amount: Big) =>
      allOptIn > 0 ? amount.times(optIn).div(allOptIn) : byDays(amount);

    const monthly = facts.attachments.filter(
      (each) => each.clientId === clientId && each.billing === 'monthly',
    );
    const daysUnder = (some: Attachment[]) =>
      days.filter((day) => some.some((each) => covers(each, day))).length;
    const plan = {
      ...ofProduct(clientId, 'plan', terms.productId),
      daysHeld: days.length,
      usageGb: sumGb(counted.map(([priority, , standard]) => priority + standard)),
      daysCharged: days.length - daysUnder(monthly.filter((each) => each.replacesPlan)),
      ofDays: length,
      cost: terms.planCost && costOf(byDays(terms.planCost.amount), terms.planCost.currency),
    };
    const addOns = [...groupBy(monthly, (each) => each.itemId).values()].flatMap((alike) => {
      const [source] = alike;
      const daysCharged = daysUnder(alike);
      if (!source || daysCharged === 0) return [];
      const key = `${clientId}#${period.firstDay}#${source.itemId}`;
      const named = { kind: 'add_on' as const, description: source.itemName, cost: null };
      return [{ ...base, ...named, key, clientId, source, daysCharged, ofDays: length }];
    });
    const recurring = blocksOf('RecurringPerBillingCycle').map((blocks) => ({
      ...ofProduct(clientId, 'recurring_data', blocks.productId),
      quantity: blocks.count.toNumber(),
      daysCharged: days.length,
      ofDays: length,
      cost: costOf(byDays(blocks.price), blocks.currency),
    }));
    const automatic = blocksOf('Overage').map((blocks) => ({
      ...ofProduct(clientId, 'top_up', blocks.productId, '#automatic'),
      quantity: byOptIn(blocks.count).round(3).toNumber(),
      topUpGb: byOptIn(blocks.gb).round(3).toNumber(),
      cost: costOf(byOptIn(blocks.price), blocks.currency),
    }));
    const overageGb = sumOf(cycle.overageLines.map((each) => each.overageGb));
    const overage = {
      ...ofProduct(clientId, 'overage', terms.productId),
      quantity: byOptIn(overageGb).round(3).toNumber(),
      cost: costOf(byOptIn(sumOf(cycle.overageLines.map((each) => each.price))), null),
    };
    return [plan, ...addOns, ...recurring, ...automatic, overage].filter(
      (charge) => charge.quantity > 0,
    );
  };

  const isSplit = [...held.values()][0]?.length !== length;
  const bought = groupBy(
    topUpBuyers(facts, [...held.keys()][0]),
    ({ clientId, block }) => `${clientId}#${block.productId}`,
  );
  const topUps = [...bought.values()].flatMap((units) => {
    const [first] = units;
    if (!first?.clientId) return [];
    const price = sumOf(units.map(({ block }) => new Big(block.totalPrice).div(block.count)));
    return {
      ...ofProduct(first.clientId, 'top_up', first.block.productId),
      quantity: units.length,
      topUpGb: roundGb(sumGb(units.map(({ block }) => block.totalGb / block.count))),
      cost: costOf(price, first.block.currency),
      isUndated: isSplit && units.some((unit) => unit.isUndated),
    };
  });
  return [...[...held].flatMap(chargesOf), ...topUps];
}
