import Big from 'big.js';
import type { Product } from '#shared/catalog/product';
import { toAmount, type Money } from '#shared/money/money';
import type { PriceItem } from '#shared/pricing/contracts';
import {
  billingFor,
  NO_CHARGE,
  type ClientPrice,
  type Rate,
  type Sellable,
} from '#shared/statements/price-contracts';
import type { EarlyEnd, ProductKind } from '#shared/statements/statement';
import type { ClientTerms, Markup } from '#shared/statements/terms-contracts';

export interface PriceRules {
  items: PriceItem[];
  products: Product[];
  defaults: { productKey: string; itemId: string }[];
  clientPrices: ClientPrice[];
  rates: Rate[];
  markups: Markup[];
  clientTerms: ClientTerms[];
  earlyEnd: EarlyEnd;
}

export interface Price {
  description: string;
  unitPrice: string;
  /** Null for no charge, which fits any currency. */
  currency: string | null;
}

const KIND_NAMES = {
  plan: 'Plan',
  recurring_data: 'Recurring data',
  top_up: 'Top-up',
  overage: 'Overage per GB',
};

const keyOf = (kind: ProductKind, productId: string | null) => `${kind}:${productId ?? 'unknown'}`;

/** All that can be bought from Starlink with these plans. */
export function sellablesOf(products: Product[]): (Sellable & { cost: Money | null })[] {
  const all = products.flatMap((plan) => {
    const { productId, name, price, currency, dataBlocks, topUp } = plan;
    const ofBlock = (kind: ProductKind, block: Product['dataBlocks'][number]) => ({
      productKey: keyOf(kind, block.productId),
      kind,
      name: `${name}: ${block.dataAmount} ${block.dataUnit} ${KIND_NAMES[kind].toLowerCase()}`,
      cost: { amount: block.price, currency: block.currency },
    });
    const ofPlan = (kind: ProductKind, label: string, cost: Money | null) => ({
      productKey: keyOf(kind, productId),
      kind,
      name: label,
      cost,
    });
    return [
      ofPlan('plan', name, { amount: price, currency }),
      ...dataBlocks.map((block) => ofBlock('recurring_data', block)),
      topUp ? ofBlock('top_up', topUp) : ofPlan('overage', `${name}: overage per GB`, null),
    ];
  });
  return [...new Map(all.map((each) => [each.productKey, each])).values()];
}

export function markupId({ clientId, productKey }: Omit<Markup, 'percent'>): string {
  return `${clientId ?? 'all'}#${productKey ?? 'all'}`;
}

/** The most particular rule wins, and a client's own comes before a product's. */
export function markupFinder(markups: Markup[]) {
  const percents = new Map(markups.map((each) => [markupId(each), each.percent]));
  return (productKey: string, clientId: string | null): string | undefined =>
    percents.get(markupId({ clientId, productKey })) ??
    percents.get(markupId({ clientId, productKey: null })) ??
    percents.get(markupId({ clientId: null, productKey })) ??
    percents.get(markupId({ clientId: null, productKey: null }));
}

export function markedUp({ amount, currency }: Money, percent: string): Money {
  const factor = new Big(percent).div(100).plus(1);
  return { amount: toAmount(factor.times(amount), currency), currency };
}

/** What Starlink sells, by name and at its list price for an account. */
function catalogOf(products: Product[]) {
  const names = new Map(sellablesOf(products).map((each) => [each.productKey, each.name]));
  const plans = new Map(products.map((each) => [`${each.accountNumber}#${each.productId}`, each]));
  const blocks = new Map(
    products.flatMap(({ accountNumber, dataBlocks }) =>
      dataBlocks.map((block) => [`${accountNumber}#${block.productId}`, block] as const),
    ),
  );
  const costOf = (listed?: { price: string; currency: string }): Money | null =>
    listed ? { amount: listed.price, currency: listed.currency } : null;
  return {
    sellable(kind: ProductKind, productId: string | null): Sellable {
      const productKey = keyOf(kind, productId);
      const name = names.get(productKey) ?? `${KIND_NAMES[kind]} (${productId ?? 'unknown'})`;
      return { productKey, kind, name };
    },
    planCost: (accountNumber: string, productId: string | null) =>
      costOf(plans.get(`${accountNumber}#${productId}`)),
    blockCost: (accountNumber: string, productId: string | null) =>
      costOf(blocks.get(`${accountNumber}#${productId}`)),
  };
}

/** What a client pays for one of the reseller's items or Starlink's products, before its discount. */
function sellingPricesOf({ items, defaults, clientPrices, markups }: PriceRules) {
  const markupOf = markupFinder(markups);
  const itemsById = new Map(items.map((item) => [item.itemId, item]));
  const defaultItems = new Map(defaults.map((each) => [each.productKey, each.itemId]));
  const overrides = new Map(clientPrices.map((each) => [`${each.clientId}#${each.itemId}`, each]));

  /** An item that has since changed between monthly and one-off no longer prices what it did. */
  function ofItem(itemId: string, billing: PriceItem['billing'], clientId: string) {
    const item = itemsById.get(itemId);
    if (item?.billing !== billing) return null;
    const { price, currency } = overrides.get(`${clientId}#${itemId}`) ?? item;
    return { description: item.name, unitPrice: price, currency };
  }

  /** A product's item if it has one, and otherwise its cost with the markup. */
  function ofProduct(product: Sellable, clientId: string, unitCost: Money | null): Price | null {
    const { productKey, kind, name } = product;
    const itemId = defaultItems.get(productKey);
    if (itemId === NO_CHARGE) return { description: name, unitPrice: '0', currency: null };
    const listed = itemId && ofItem(itemId, billingFor(kind), clientId);
    if (listed) return listed;
    const percent = markupOf(productKey, clientId);
    if (!percent || !unitCost) return null;
    const { amount, currency } = markedUp(unitCost, percent);
    return { description: name, unitPrice: amount, currency };
  }

  return { ofItem, ofProduct };
}

/** Today's prices, looked up by product, item and client. */
export function priceBookOf(rules: PriceRules) {
  const terms = new Map(rules.clientTerms.map((each) => [each.clientId, each]));
  return {
    ...catalogOf(rules.products),
    ...sellingPricesOf(rules),
    earlyEnd: rules.earlyEnd,
    billsInAdvance: (clientId: string) => terms.get(clientId)?.billsInAdvance ?? false,
    discountOf: (clientId: string) => terms.get(clientId)?.discountPercent ?? undefined,
    rate: (from: string, to: string) =>
      rules.rates.find((each) => each.from === from && each.to === to)?.rate ?? null,
  };
}
export type PriceBook = ReturnType<typeof priceBookOf>;
