import { totalsByCurrency, type Money } from '#shared/money/money';
import { HOUR } from '#shared/time/durations';
import { productsOf } from '../catalog/product-store';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import { loadNewestUsage } from '../usage/newest-usage';

/** A line's recurring data seldom changes, so this does not follow each change of usage. */
const recurringCache = new Cache<Map<string, Money[] | undefined>>(HOUR);

async function readRecurringPrices(accountNumber: string) {
  const usage = [...(await loadNewestUsage(accountNumber))];
  return new Map(usage.map(([number, { newest }]) => [number, newest?.recurringPrices]));
}

async function loadAccountCosts(accountNumber: string) {
  const [products, recurring] = await Promise.all([
    productsOf(accountNumber),
    recurringCache.get(accountNumber, () => readRecurringPrices(accountNumber)),
  ]);
  const add = (productId: Line['productId'], blocks: Money[]): Money | undefined => {
    const product = products.find((each) => each.productId === productId);
    if (!product) return undefined;
    const { price: amount, currency } = product;
    const alike = blocks.filter((block) => block.currency === currency);
    return totalsByCurrency([{ amount, currency }, ...alike])[0];
  };
  // Exact sums are slow, and thousands of lines share a few plans.
  const byPlan = new Map<string, Money | undefined>();
  return ({ productId, serviceLineNumber }: Line) => {
    const blocks = recurring.get(serviceLineNumber) ?? [];
    const plan = `${productId} ${blocks.map(({ amount, currency }) => amount + currency).join()}`;
    if (!byPlan.has(plan)) byPlan.set(plan, add(productId, blocks));
    return byPlan.get(plan);
  };
}

/** Gives a line's package and recurring data at Starlink's list price, where its package is known. */
export async function loadMonthlyCosts(lines: Line[]): Promise<(line: Line) => Money | undefined> {
  const accounts = new Map<string, (line: Line) => Money | undefined>();
  for (const { accountNumber } of lines) {
    if (!accounts.has(accountNumber))
      accounts.set(accountNumber, await loadAccountCosts(accountNumber));
  }
  return (line) => accounts.get(line.accountNumber)?.(line);
}
