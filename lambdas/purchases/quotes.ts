import type { Setup } from '#shared/adviser/contracts';
import { gigabytesOf, type DataBlock } from '#shared/catalog/product';
import type { Money } from '#shared/money/money';
import { saleOf, type AgreedPrice, type Sale } from '#shared/purchases/sale';
import type { ProductKind } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { findBillingProfile } from '../organisation/billing-profile-store';
import { priceBookOf } from '../statements/price-book';
import { loadClientPriceRules } from '../statements/rule-store';
import { readShard, shardOf } from '../usage/usage-store';

export function describeTopUp(block: DataBlock, count: number): string {
  return `Top-up of ${count} × ${gigabytesOf(block)} GB`;
}

/** Prices things for one client's line exactly as its statement would. No cost leaves here. */
export async function loadQuoter(line: Line, clientId: string) {
  const { accountNumber, serviceLineNumber } = line;
  const [rules, profile, { entries }] = await Promise.all([
    loadClientPriceRules(clientId, accountNumber),
    findBillingProfile(clientId),
    readShard(accountNumber, shardOf(line)),
  ]);
  const book = priceBookOf(rules);
  const block = rules.products.find(({ productId }) => productId === line.productId)?.topUp ?? null;
  const sharesPool = entries.get(serviceLineNumber)?.plan?.sharesPool ?? false;

  function priceOf(kind: ProductKind, productId: string, cost: Money | null): AgreedPrice | null {
    const sellable = book.sellable(kind, productId);
    const price = book.ofProduct(sellable, clientId, cost);
    if (!price) return null;
    return {
      ...price,
      productKey: sellable.productKey,
      currency: price.currency ?? profile?.currency ?? cost?.currency ?? 'USD',
      discountPercent: book.discountOf(clientId),
    };
  }

  function monthlyParts({ productId, blocks }: Setup) {
    return [
      { price: priceOf('plan', productId, book.planCost(accountNumber, productId)), quantity: 1 },
      ...blocks.map(({ productId: id, count }) => ({
        price: priceOf('recurring_data', id, book.blockCost(accountNumber, id)),
        quantity: count,
      })),
    ];
  }

  function extraPrice({ productId, extraPrice: amount }: Setup) {
    const product = rules.products.find((each) => each.productId === productId);
    if (!product) return null;
    const cost = { amount, currency: product.currency };
    const { topUp } = product;
    return topUp ? priceOf('top_up', topUp.productId, cost) : priceOf('overage', productId, cost);
  }

  return {
    block,
    /** A pool's blocks are split among its lines by use, so they have no price beforehand. */
    topUp(quantity: number): Sale | null {
      if (!block || sharesPool) return null;
      const cost = { amount: block.price, currency: block.currency };
      return saleOf(clientId, [{ price: priceOf('top_up', block.productId, cost), quantity }]);
    },
    /** A month on a setup, with so many top-ups or gigabytes of overage. */
    month(setup: Setup, extras = 0): Sale | null {
      const extra = extras > 0 ? [{ price: extraPrice(setup), quantity: extras }] : [];
      return saleOf(clientId, [...monthlyParts(setup), ...extra]);
    },
  };
}
export type Quoter = Awaited<ReturnType<typeof loadQuoter>>;
