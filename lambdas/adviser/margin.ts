import Big from 'big.js';
import type { Advice, Setup } from '#shared/adviser/contracts';
import { sumOf, toAmount, type Money } from '#shared/money/money';
import type { ProductKind } from '#shared/statements/statement';
import type { Product } from '#shared/catalog/product';
import type { PriceBook } from '../statements/price-book';
import { extrasNeeded } from './setups';

type Unpriced = Omit<Advice, 'marginChange'>;
type Part = { kind: ProductKind; productId: string; cost: Money | null; quantity: Big.BigSource };

/** What a client is sold in an average cycle on this setup. */
function partsOf(setup: Setup, product: Product, advice: Unpriced, book: PriceBook): Part[] {
  const { accountNumber, productId, topUp, currency } = product;
  const extras = advice.evidence.map(({ usedGb }) => extrasNeeded(setup, usedGb));
  return [
    { kind: 'plan', productId, cost: book.planCost(accountNumber, productId), quantity: 1 },
    ...setup.blocks.map((block): Part => ({
      kind: 'recurring_data',
      productId: block.productId,
      cost: book.blockCost(accountNumber, block.productId),
      quantity: block.count,
    })),
    {
      kind: topUp ? 'top_up' : 'overage',
      productId: topUp?.productId ?? productId,
      cost: { amount: setup.extraPrice, currency },
      quantity: sumOf(extras).div(extras.length),
    },
  ];
}

/** The saving, less what the client would no longer be charged. Null if a price is missing. */
export function marginChangeOf(advice: Unpriced, products: Product[], book: PriceBook) {
  const { clientId, currency } = advice;
  if (!clientId) return null;
  const chargeFor = ({ kind, productId, cost, quantity }: Part) => {
    if (new Big(quantity).eq(0)) return new Big(0);
    const price = book.ofProduct(book.sellable(kind, productId), clientId, cost);
    const isComparable = price && (price.currency ?? currency) === currency;
    return isComparable ? new Big(price.unitPrice).times(quantity) : null;
  };
  const salesOf = (setup: Setup) => {
    const product = products.find(({ productId }) => productId === setup.productId);
    const charges = product ? partsOf(setup, product, advice, book).map(chargeFor) : [null];
    return charges.every((charge) => charge !== null) ? sumOf(charges) : null;
  };
  const [before, after] = [salesOf(advice.current), salesOf(advice.advised)];
  if (!before || !after) return null;
  const paidShare = new Big(100).minus(book.discountOf(clientId) ?? 0).div(100);
  return toAmount(after.minus(before).times(paidShare).plus(advice.saving), currency);
}
