import { DAY, toIso } from '#shared/time/durations';
import type { Demand } from '../billing/model';
import { findDataProduct, findProduct } from '../billing/products';
import { productsOf, subscriptionOf } from '../plans';
import { Random, seedOf } from '../random';
import type { SimLine } from '../records';
import type { Store } from '../store';
import { usageControls } from './controls';
import { habits } from './habits';

/** Most lines stay well inside their allowance, one in eight comes close, and one in eight overruns. */
function appetite(random: Random): number {
  const kind = random.int(1, 8);
  if (kind === 1) return 1.2 + random.next();
  return kind === 2 ? 0.9 + 0.15 * random.next() : 0.15 + 0.6 * random.next();
}

function firstAllowanceGb(store: Store, line: SimLine): number {
  const products = productsOf(store);
  const subscription = subscriptionOf(store, line);
  const product = findProduct(subscription.products[0]?.productId ?? null, products);
  const blocks = product?.family === 'blocks' ? (subscription.recurring[0]?.blocks ?? []) : [];
  return blocks.reduce(
    (sum, { productId, count }) =>
      sum + count * (findDataProduct(productId, products)?.gigabytes ?? 0),
    product?.allowanceGb ?? 0,
  );
}

function gbPerDayOf(store: Store, line: SimLine, seed: number): number {
  const known = habits(store).get(line.serviceLineNumber);
  if (known) return known.gbPerDay;
  const gbPerDay = (appetite(new Random(seed)) * (firstAllowanceGb(store, line) || 50)) / 30;
  return habits(store).put(line.serviceLineNumber, { gbPerDay }).gbPerDay;
}

/** From now on, and in its past, the line uses up a cycle's allowance in about so many days. */
export function exhaustAllowanceIn(store: Store, line: SimLine, days: number): void {
  habits(store).put(line.serviceLineNumber, { gbPerDay: firstAllowanceGb(store, line) / days });
}

/** What the site wants each day: less at weekends, and now and then nothing. */
export function demandOf(store: Store, line: SimLine): (day: number) => Demand {
  const exact = usageControls(store).get(line.serviceLineNumber)?.days;
  if (exact) return (day) => ({ counted: exact[toIso(day).slice(0, 10)] ?? {} });
  const seed = seedOf(line.serviceLineNumber);
  const gbPerDay = gbPerDayOf(store, line, seed);
  return (day) => {
    const random = new Random(seed, day / DAY);
    if (random.next() < 0.05) return { wantedGb: 0 };
    const isWeekend = [0, 6].includes(new Date(day).getUTCDay());
    return { wantedGb: gbPerDay * (isWeekend ? 0.6 : 1.2) * (0.6 + 0.8 * random.next()) };
  };
}
