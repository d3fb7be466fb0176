import { totalsByCurrency, type Money } from '#shared/money/money';
import { HOUR } from '#shared/time/durations';
import { productsOf } from '../catalog/product-store';
import type { Line } from '../lines/line';
import type { Block } from '../usage/cycle';
import { packedShards } from '../usage/usage-store';
import { remembered } from './remembered';

/** A pool's blocks stay when one of its lines goes, so they are no cost of that line. */
const isOwnRecurring = (block: Block) =>
  block.type === 'RecurringPerBillingCycle' && !block.isShared;

const readRecurringPrices = remembered(HOUR, async (accountNumber) => {
  const prices = new Map<string, Money[]>();
  for await (const { unpack } of packedShards(accountNumber)) {
    for (const { serviceLineNumber, newest } of unpack()) {
      const own = (newest?.blocks ?? []).filter(isOwnRecurring);
      const amounts = own.map((block) => ({
        amount: block.totalPrice,
        currency: block.currency ?? newest?.currency ?? '',
      }));
      if (amounts.length > 0) prices.set(serviceLineNumber, amounts);
    }
  }
  return prices;
});

/** Each line's package and recurring data at Starlink's list price, where its package is known. */
export async function monthlyCostsOf(lines: Line[]): Promise<Map<string, Money>> {
  const costs = new Map<string, Money>();
  for (const accountNumber of new Set(lines.map((line) => line.accountNumber))) {
    const [products, recurring] = await Promise.all([
      productsOf(accountNumber),
      readRecurringPrices(accountNumber),
    ]);
    for (const line of lines.filter((each) => each.accountNumber === accountNumber)) {
      const product = products.find((each) => each.productId === line.productId);
      if (!product) continue;
      const { price: amount, currency } = product;
      const blocks = recurring.get(line.serviceLineNumber) ?? [];
      const alike = blocks.filter((block) => block.currency === currency);
      const [total] = totalsByCurrency([{ amount, currency }, ...alike]);
      if (total) costs.set(line.serviceLineNumber, total);
    }
  }
  return costs;
}
