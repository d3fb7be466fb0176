import type { Money } from '#shared/money/money';
import type { AgreedPrice } from '#shared/purchases/sale';
import { dateOf, dayOf } from '#shared/statements/calendar';
import type { Attachment, Sellable } from '#shared/statements/price-contracts';
import { groupBy } from '../platform/chunks';
import { sumGb } from '../usage/cycle';
import { moneyOf, type Cost, type Share } from './cost';
import type { Entry } from './tally';
import type { CostedCycle } from './line-costs';
import type { PaidDay } from './paid-days';
import type { PriceBook } from './price-book';

/** What a client owes for, before it is priced. A monthly price applies if `ofDays` is set. */
export interface Charge extends Omit<Entry, 'unitPrice' | 'amount' | 'currency'> {
  source: Sellable | Attachment;
  ofDays: number | null;
  /** What a markup is added to. */
  unitCost: Money | null;
  /** The cost that it is a share of. */
  origin?: Cost;
  /** What the client was shown when it bought this itself. */
  agreed?: AgreedPrice;
}

export interface ChargedCycle extends CostedCycle {
  attachments: Attachment[];
}

export const NO_FIGURES = { daysHeld: 0, usageGb: 0, topUpGb: 0, daysCharged: 0, quantity: 1 };

const QUANTITY_DECIMALS = 6;

function monthlyItemsOf({ attachments }: ChargedCycle, clientId: string): Attachment[] {
  return attachments.filter((each) => each.clientId === clientId && each.billing === 'monthly');
}

function isCovered({ day }: PaidDay, items: Attachment[]): boolean {
  return items.some(
    ({ firstDay, lastDay }) => dayOf(firstDay) <= day && (!lastDay || day <= dayOf(lastDay)),
  );
}

function datesOf({ terms }: ChargedCycle) {
  return { firstDay: dateOf(terms.start), lastDay: dateOf(terms.end - 1) };
}

/** Billable data on these days. For a whole cycle it is Starlink's own total. */
function usageOn(own: PaidDay[], { cycle, terms }: ChargedCycle): number {
  const days = new Set(own.map(({ day }) => day));
  const withinCycle = (day: number) => Math.min(Math.max(day, terms.start), terms.end - 1);
  const used =
    days.size === terms.end - terms.start
      ? [cycle.totals]
      : cycle.days.filter(([day]) => days.has(withinCycle(day))).map(([, amounts]) => amounts);
  return sumGb(used.map(([priorityGb, , standardGb]) => priorityGb + standardGb));
}

function planFigures(days: PaidDay[], clientId: string, facts: ChargedCycle) {
  const replacements = monthlyItemsOf(facts, clientId).filter((each) => each.replacesPlan);
  return {
    daysHeld: days.filter((day) => day.isServed).length,
    usageGb: usageOn(days, facts),
    daysCharged: days.filter((day) => day.isCharged && !isCovered(day, replacements)).length,
  };
}

function figuresOf(cost: Cost, { days, fraction }: Share, clientId: string, facts: ChargedCycle) {
  if (!days) {
    return {
      quantity: cost.quantity.times(fraction).round(QUANTITY_DECIMALS).toNumber(),
      topUpGb: cost.gb.times(fraction).round(QUANTITY_DECIMALS).toNumber(),
      ofDays: null,
    };
  }
  return {
    quantity: cost.quantity.toNumber(),
    daysCharged: days.filter((day) => day.isCharged).length,
    ofDays: facts.terms.end - facts.terms.start,
    ...(cost.kind === 'plan' && planFigures(days, clientId, facts)),
  };
}

export function costOfShare({ total }: Cost, { fraction }: Share): Money | null {
  return total && moneyOf(fraction.times(total.amount), total.currency);
}

function agreedPrice(cost: Cost, clientId: string, productKey: string, facts: ChargedCycle) {
  const { cycle, orders } = facts;
  const sale =
    cost.sale ??
    orders.soldPlans.findLast(
      (plan) =>
        plan.clientId === clientId && cycle.start <= plan.startsAt && plan.startsAt < cycle.end,
    );
  return sale?.prices.find((price) => price.productKey === productKey);
}

function productCharges(cost: Cost, facts: ChargedCycle, book: PriceBook): Charge[] {
  const source = book.sellable(cost.kind, cost.productId);
  const dates = datesOf(facts);
  return cost.shares.flatMap((share) => {
    const { clientId } = share;
    if (clientId === null) return [];
    return {
      ...NO_FIGURES,
      ...dates,
      ...figuresOf(cost, share, clientId, facts),
      key: `${clientId}#${dates.firstDay}#${source.productKey}${cost.tag}`,
      clientId,
      kind: cost.kind,
      description: source.name,
      source,
      unitCost: cost.unitCost,
      cost: costOfShare(cost, share),
      origin: cost,
      agreed: agreedPrice(cost, clientId, source.productKey, facts),
    };
  });
}

/** An item in place of the plan runs on with it after an early end. Any other stops with service. */
function addOnCharges(clientId: string, facts: ChargedCycle): Charge[] {
  const dates = datesOf(facts);
  const days = facts.days.filter((day) => day.clientId === clientId && day.isCharged);
  const byItem = groupBy(monthlyItemsOf(facts, clientId), (each) => each.itemId);
  return [...byItem.values()].flatMap((alike) => {
    const replacements = alike.filter((each) => each.replacesPlan);
    const charged = days.filter((day) => isCovered(day, day.isServed ? alike : replacements));
    const source = replacements[0] ?? alike[0];
    if (!source || charged.length === 0) return [];
    return {
      ...NO_FIGURES,
      ...dates,
      key: `${clientId}#${dates.firstDay}#${source.itemId}`,
      clientId,
      kind: 'add_on',
      description: source.itemName,
      source,
      daysCharged: charged.length,
      ofDays: facts.terms.end - facts.terms.start,
      unitCost: null,
      cost: null,
    };
  });
}

/** Every client's charges for one cycle of a line: its plans, its own items, then data. */
export function cycleCharges(facts: ChargedCycle, book: PriceBook): Charge[] {
  const clientIds = new Set(facts.days.flatMap((day) => day.clientId ?? []));
  const products = facts.costs.flatMap((cost) => productCharges(cost, facts, book));
  const charges = [
    ...products.filter((charge) => charge.kind === 'plan'),
    ...[...clientIds].flatMap((clientId) => addOnCharges(clientId, facts)),
    ...products.filter((charge) => charge.kind !== 'plan'),
  ];
  return [...groupBy(charges, (charge) => charge.clientId).values()].flat();
}

/** What can be billed of a cycle before it ends. Its days held and usage follow a month later. */
export function advanceCharges(facts: ChargedCycle, book: PriceBook): Charge[] {
  const isPlanOrData = ({ source, ofDays }: Charge) =>
    ofDays !== null && ('productKey' in source || source.replacesPlan);
  return cycleCharges(facts, book)
    .filter((charge) => book.billsInAdvance(charge.clientId) && isPlanOrData(charge))
    .map((charge) => ({ ...charge, daysHeld: 0, usageGb: 0, isInAdvance: true }));
}

export function oneOffCharge(source: Attachment): Charge {
  const { clientId, firstDay, itemId, itemName, quantity } = source;
  return {
    ...NO_FIGURES,
    key: `${clientId}#${firstDay}#once#${itemId}`,
    clientId,
    kind: 'one_off',
    description: itemName,
    source,
    firstDay,
    lastDay: firstDay,
    quantity,
    ofDays: null,
    unitCost: null,
    cost: null,
  };
}
