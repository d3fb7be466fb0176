import Big from 'big.js';
import type { RecurringBlocks } from '#shared/catalog/product';
import type { FleetRow } from '#shared/fleet-table/query';
import { toAmount, totalsByCurrency, type Money } from '#shared/money/money';
import type { Sellable } from '#shared/statements/price-contracts';
import type { Line } from '../lines/line';
import type { PriceBook } from '../statements/price-book';

export type LineMoney = Pick<FleetRow, 'price' | 'cost' | 'margin'>;
type Priced = Pick<Line, 'accountNumber' | 'productId' | 'clientId'>;

/** The package, or one size of recurring block. */
interface Part {
  sellable: Sellable;
  unitCost: Money | null;
  count: number;
}

function partsOf({ accountNumber, productId }: Priced, blocks: RecurringBlocks, book: PriceBook) {
  const plan: Part = {
    sellable: book.sellable('plan', productId),
    unitCost: book.planCost(accountNumber, productId),
    count: 1,
  };
  const data = blocks.map((block) => ({
    sellable: book.sellable('recurring_data', block.productId),
    unitCost: book.blockCost(accountNumber, block.productId),
    count: block.count,
  }));
  return [plan, ...data];
}

/** Null if a part is unknown or currencies differ: a partial sum would pass for the whole. */
function totalOf(amounts: (Money | null)[]): Money | null {
  const known = amounts.filter((amount) => amount !== null);
  const [total = null, ...others] = totalsByCurrency(known);
  return known.length === amounts.length && others.length === 0 ? total : null;
}

function costOf({ unitCost, count }: Part): Money | null {
  return unitCost && { ...unitCost, amount: new Big(unitCost.amount).times(count).toFixed() };
}

function priceOf(parts: Part[], clientId: string, book: PriceBook): Money | null {
  const paidShare = new Big(100).minus(book.discountOf(clientId) ?? 0).div(100);
  const prices = parts.map(({ sellable, unitCost, count }) => {
    const price = book.ofProduct(sellable, clientId, unitCost);
    return price && { ...price, amount: paidShare.times(price.unitPrice).times(count) };
  });
  // What is given for no charge has no currency of its own.
  const usual = prices.find((price) => price?.currency)?.currency ?? parts[0]?.unitCost?.currency;
  return totalOf(
    prices.map((price) => {
      const currency = price?.currency ?? usual;
      return price && currency ? { amount: toAmount(price.amount, currency), currency } : null;
    }),
  );
}

function marginOf(price: Money, cost: Money, book: PriceBook): Money | null {
  const { currency } = price;
  const rate = cost.currency === currency ? 1 : book.rate(cost.currency, currency);
  if (rate === null) return null;
  const converted = toAmount(new Big(cost.amount).times(rate), currency);
  return { amount: toAmount(new Big(price.amount).minus(converted), currency), currency };
}

/** Gives a whole month of a line's package and recurring data, at today's prices. */
export function moneyFinder(book: PriceBook) {
  // Exact sums are slow, and a client's lines share a few plans.
  const known = new Map<string, LineMoney>();
  const workOut = (line: Priced, blocks: RecurringBlocks): LineMoney => {
    const parts = partsOf(line, blocks, book);
    const cost = totalOf(parts.map(costOf));
    const price = line.clientId === null ? null : priceOf(parts, line.clientId, book);
    return { price, cost, margin: price && cost && marginOf(price, cost, book) };
  };
  return (line: Priced, blocks: RecurringBlocks): LineMoney => {
    const data = blocks.map(({ productId, count }) => `${productId}*${count}`).join();
    const key = `${line.accountNumber} ${line.clientId} ${line.productId} ${data}`;
    const money = known.get(key) ?? workOut(line, blocks);
    known.set(key, money);
    return money;
  };
}
