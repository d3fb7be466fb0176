import Big from 'big.js';
import { sumOf } from '#shared/money/money';
import { DAY } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import { sumGb } from '../usage/cycle';
import { AUTOMATIC, clientOn, currencyOf, moneyOf, sharesByDays, sharesByWeight } from './cost';
import type { Cost, CycleFacts, Weight } from './cost';
import { holderAt } from './held-days';
import type { PriceBook } from './price-book';
import type { OwnBlock } from './shared-blocks';
import { matchSales } from './sold-units';

const RECURRING = 'RecurringPerBillingCycle';
const ONE_TIME = 'OneTimePurchase';
const OPTED_IN = 'Overage';

/** When a block was bought. Starlink may date one at its cycle's start, which says nothing. */
function boughtAt(block: OwnBlock, { cycle }: CycleFacts): number | undefined {
  const at = Date.parse(block.startDate ?? '');
  return at > cycle.start ? at : undefined;
}

function firstDayOf(block: OwnBlock, facts: CycleFacts): number {
  const day = Math.floor((boughtAt(block, facts) ?? 0) / DAY);
  return Math.min(Math.max(day, facts.days[0]?.day ?? 0), facts.terms.end - 1);
}

/** The sums of blocks of one type and product, or of the line's share of them. */
function costOf(blocks: OwnBlock[], facts: CycleFacts): Omit<Cost, 'shares'> {
  const sum = (field: 'count' | 'totalGb' | 'totalPrice') =>
    sumOf(blocks.map((block) => new Big(block[field]).times(block.poolShare ?? 1)));
  const [first] = blocks;
  const currency = first?.currency ?? currencyOf(facts);
  const quantity = sum('count');
  return {
    kind: first?.type === RECURRING ? 'recurring_data' : 'top_up',
    productId: first?.productId ?? null,
    tag: first?.type === OPTED_IN ? AUTOMATIC : '',
    firstDay: Math.min(...blocks.map((block) => firstDayOf(block, facts))),
    lastDay: facts.terms.end - 1,
    quantity,
    gb: first?.type === RECURRING ? new Big(0) : sum('totalGb'),
    unitCost: moneyOf(sum('totalPrice').div(quantity), currency),
    total: moneyOf(sum('totalPrice'), currency),
    poolId: first?.poolShare ? first.poolId : null,
  };
}

/** Blocks that come with a start or an upgrade are prorated like it. Those added later are whole. */
function recurringCost(blocks: OwnBlock[], facts: CycleFacts, book: PriceBook): Cost {
  const cost = costOf(blocks, facts);
  const days = facts.days.filter(({ day }) => day >= cost.firstDay);
  const cameWithPlan = facts.periods.some(({ from }) => Math.floor(from / DAY) === cost.firstDay);
  const isProrated = cameWithPlan && cost.firstDay > facts.terms.start;
  const listCost = isProrated ? book.blockCost(facts.line.accountNumber, cost.productId) : null;
  return {
    ...cost,
    tag: days.length < facts.days.length ? `#${cost.firstDay}` : '',
    unitCost: listCost ?? cost.unitCost,
    shares: cameWithPlan ? sharesByDays(days) : sharesByWeight([], days),
  };
}

function pooledCost(blocks: OwnBlock[], facts: CycleFacts): Cost {
  const cost = costOf(blocks, facts);
  const used = facts.cycle.days.map(([day, [priorityGb]]) => ({
    clientId: clientOn(facts.days, day),
    weight: priorityGb,
  }));
  return { ...cost, tag: `${cost.tag}#${cost.poolId}`, shares: sharesByWeight(used, facts.days) };
}

function eachUnit(blocks: OwnBlock[]): OwnBlock[] {
  return blocks.flatMap((block) => Array.from({ length: block.count }, () => block));
}

/** To whoever had the line at each purchase: Starlink's date, or else our order's. */
function topUpCost(blocks: OwnBlock[], facts: CycleFacts): Cost {
  const { line, cycle, days, purchases } = facts;
  const orderTimes = purchases
    .filter(({ at }) => cycle.start <= at && at < cycle.end)
    .flatMap(({ at, count }) => Array.from({ length: count }, () => at));
  const times = eachUnit(blocks).map((block) => boughtAt(block, facts) ?? orderTimes.shift());
  const firstClient = days.find((day) => day.clientId)?.clientId;
  const buyers = times.map((at) => ({
    clientId: (at === undefined ? firstClient : holderAt(line.assignments, at)) ?? null,
    weight: 1,
  }));
  const hasChangedHands = new Set(days.map((day) => day.clientId)).size > 1;
  return {
    ...costOf(blocks, facts),
    shares: sharesByWeight(buyers, days),
    isUndated: hasChangedHands && times.includes(undefined),
  };
}

/** Each sale is a cost of its own, which stays with its buyer whoever has the line afterwards. */
function topUpCosts(blocks: OwnBlock[], facts: CycleFacts): Cost[] {
  const { cycle, orders } = facts;
  const isInCycle = ({ at }: { at: number }) => cycle.start <= at && at < cycle.end;
  const sales = orders.soldTopUps.filter(
    (sale) => isInCycle(sale) && sale.productId === blocks[0]?.productId,
  );
  if (sales.length === 0) return [topUpCost(blocks, facts)];

  const units = eachUnit(blocks).map((block) => ({
    ...block,
    at: boughtAt(block, facts),
    count: 1,
    totalGb: block.totalGb / block.count,
    totalPrice: new Big(block.totalPrice).div(block.count).toFixed(),
  }));
  const { sold, rest } = matchSales(units, sales, facts.purchases.filter(isInCycle));
  const costs = sold.map(({ sale, units: own }): Cost => ({
    ...costOf(own, facts),
    tag: `#${sale.orderId}`,
    shares: [{ clientId: sale.clientId, fraction: new Big(1) }],
    sale,
  }));
  const purchases = facts.purchases.filter(
    ({ orderId }) => !sales.some((sale) => sale.orderId === orderId),
  );
  return rest.length > 0 ? [...costs, topUpCost(rest, { ...facts, purchases })] : costs;
}

/** The day on which the line's use passed its other blocks and `boughtGb` of automatic ones. */
function dayOfRunningOut(boughtGb: number, facts: CycleFacts): number {
  const others = facts.cycle.blocks.filter((block) => block.type !== OPTED_IN);
  let usedGb = 0;
  for (const [day, [priorityGb]] of facts.cycle.days) {
    usedGb = sumGb([usedGb, priorityGb]);
    const held = others.filter((block) => firstDayOf(block, facts) <= day);
    if (usedGb > sumGb([boughtGb, ...held.map((block) => block.totalGb)])) return day;
  }
  return facts.cycle.days.at(-1)?.[0] ?? facts.terms.end - 1;
}

/** To whoever had the line when each was bought. One date cannot be that of several purchases. */
function automaticCost(blocks: OwnBlock[], facts: CycleFacts): Cost {
  const buyerOf = (block: OwnBlock, position: number): Weight['clientId'] => {
    const at = block.count === 1 ? boughtAt(block, facts) : undefined;
    if (at !== undefined) return holderAt(facts.line.assignments, at) ?? null;
    return clientOn(facts.days, dayOfRunningOut((position * block.totalGb) / block.count, facts));
  };
  const buyers = eachUnit(blocks).map((block, position) => ({
    clientId: buyerOf(block, position),
    weight: 1,
  }));
  return { ...costOf(blocks, facts), shares: sharesByWeight(buyers, facts.days) };
}

export function blockCosts(facts: CycleFacts, book: PriceBook): Cost[] {
  const groupOf = (block: OwnBlock) => {
    if (block.poolShare) return `${block.productId}#${block.poolId}`;
    return `${block.productId}#${block.type === RECURRING ? firstDayOf(block, facts) : ''}`;
  };
  const costsOf = (
    type: string,
    own: (...all: Parameters<typeof recurringCost>) => Cost | Cost[],
  ) => {
    const ofType = facts.blocks.filter((block) => block.type === type && block.count > 0);
    return [...groupBy(ofType, groupOf).values()].flatMap((blocks) =>
      blocks[0]?.poolShare ? pooledCost(blocks, facts) : own(blocks, facts, book),
    );
  };
  return [
    ...costsOf(RECURRING, recurringCost),
    ...costsOf(OPTED_IN, automaticCost),
    ...costsOf(ONE_TIME, topUpCosts),
  ];
}
