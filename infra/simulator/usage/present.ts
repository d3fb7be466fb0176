import { toIso } from '#shared/time/durations';
import type { BoughtBlock } from '../billing/blocks';
import { meterCycle, pooledLines, wasMember } from '../billing/meter';
import type { Allowance, MeteredLine } from '../billing/meter';
import { entryAt, hundredths } from '../billing/model';
import type { Books, SimDay, Span, Subscription } from '../billing/model';
import { cycleOn, poolAt, runsIn } from '../billing/periods';
import { findProduct, overageIdOf } from '../billing/products';

const timestamps = new Map<number, string>();

/** Starlink writes an offset, not `Z`. Cached, as a year of a large fleet has a million days. */
function timestamp(at: number): string {
  const text = timestamps.get(at) ?? toIso(at).replace(/(\.000)?Z/, '+00:00');
  timestamps.set(at, text);
  return text;
}

function presentAllowance({ product, from, limitGb, includedGb, overageGb }: Allowance) {
  return {
    restricted: product.isMobile ? 1 : 3,
    unrestricted: product.isMobile ? 2 : 4,
    pricePerGB: product.overagePricePerGb,
    usageLimitGB: limitGb,
    overageAmountGB: hundredths(overageGb),
    consumedAmountGB: hundredths(includedGb),
    overagePrice: hundredths(hundredths(overageGb) * product.overagePricePerGb),
    productId: overageIdOf(product.productReferenceId),
    dataOverageType: 1,
    activeFrom: timestamp(from),
  };
}

/** The fields that a block has both here and in a pool's own usage. */
export function presentBlockUse(block: BoughtBlock) {
  const totalAmountGB = hundredths(block.count * block.gigabytes);
  return {
    totalAmountGB,
    consumedAmountGB: hundredths(totalAmountGB - block.leftGb),
    perBlockAmountGB: block.gigabytes,
    dataBlockType: block.type,
    productId: block.productId,
    blocksCount: block.count,
    serviceLineUsage: [...block.usedGb].map(([serviceLineNumber, gb]) => ({
      serviceLineNumber,
      consumedAmountGB: hundredths(gb),
    })),
    monthlyUsage: [],
  };
}

function presentBlocks(owner: string, blocks: BoughtBlock[], cycle: Span) {
  const seen = new Map<string, number>();
  return blocks.map((block) => {
    const position = seen.get(block.type) ?? 0;
    seen.set(block.type, position + 1);
    return {
      dataBlockId: `${owner}-${cycle.start}-${block.type}-${position}`,
      startDateUtc: timestamp(block.at),
      expirationDateUtc: timestamp(cycle.end),
      ...presentBlockUse(block),
      perBlockPrice: block.price,
      totalPrice: hundredths(block.count * block.price),
      isoCurrencyCode: 'USD',
    };
  });
}

interface Query {
  books: Books;
  subscription: Subscription;
  accountNumber: string;
  now: number;
}

/** A line on a block plan reports a pool of its own, besides any that it shares. */
function readCycle({ books, subscription, accountNumber, now }: Query, cycle: Span) {
  const { serviceLineNumber } = subscription;
  const together = subscription.pools.length > 0 ? pooledLines(books) : [subscription];
  const metered = meterCycle(books, together, cycle, now);
  const line = metered.lines.get(serviceLineNumber);
  if (!line) throw new Error(`${serviceLineNumber} was not metered`);

  const lastUpdated = timestamp(line.days.at(-1)?.at ?? cycle.start);
  const present = (dataPoolId: string, owner: string, blocks: BoughtBlock[]) => ({
    accountNumber,
    dataPoolId,
    lastUpdated,
    dataBlocks: presentBlocks(owner, blocks, cycle),
  });
  const shared = metered.pools
    .filter(({ pool }) => wasMember(subscription, pool.dataPoolId, cycle))
    .map(({ pool, blocks }) => present(pool.dataPoolId, pool.dataPoolId, blocks));
  const isOnBlocks = runsIn(subscription, cycle).some(
    ({ productId }) => findProduct(productId, books.products)?.family === 'blocks',
  );
  const hasOwn = line.blocks.length > 0 || (isOnBlocks && shared.length === 0);
  const own = hasOwn ? [present(`POOL-${serviceLineNumber}`, serviceLineNumber, line.blocks)] : [];
  return { ...cycle, line, pools: [...own, ...shared] };
}

type ReadCycle = ReturnType<typeof readCycle>;

function total({ days }: MeteredLine, field: keyof SimDay): number {
  return hundredths(days.reduce((sum, day) => sum + day[field], 0));
}

function presentCycle({ start, end, line, pools }: ReadCycle) {
  return {
    startDate: timestamp(start),
    endDate: timestamp(end),
    dailyDataUsage: line.days.map(({ at, ...day }) => ({ date: timestamp(at), ...day })),
    // Starlink drops an overage line that nothing was charged on.
    overageLines: line.allowances.map(presentAllowance).filter((each) => each.overageAmountGB > 0),
    dataPoolUsage: pools,
    totalPriorityGB: total(line, 'priorityGB'),
    totalStandardGB: total(line, 'standardGB'),
    totalOptInPriorityGB: total(line, 'optInPriorityGB'),
    totalNonBillableGB: total(line, 'nonBillableGB'),
  };
}

function presentPlan({ books, subscription, now }: Query, { line, pools }: ReadCycle) {
  const runs = runsIn(subscription, { start: 0, end: Infinity });
  const run = runs.findLast(({ start }) => start <= now);
  const product = findProduct(run?.productId ?? null, books.products);
  const allowance = line.allowances.find((each) => each.product === product);
  const sharedPool = pools.find(({ dataPoolId }) => dataPoolId === poolAt(subscription, now));
  const pool = product?.family === 'blocks' ? (sharedPool ?? pools[0]) : undefined;
  const overageName = product?.isMobile ? 'Mobile Priority Data' : 'Priority Data';
  const choice = subscription.optIns.at(-1);
  const last = subscription.products.at(-1);
  const hasOptedOut = choice?.isOptedIn === false && entryAt(subscription.optIns, choice.from - 1);
  return {
    productId: run?.productId ?? '',
    isoCurrencyCode: 'USD',
    isMobilePlan: product?.isMobile ?? false,
    activeFrom: run ? timestamp(run.start) : null,
    subscriptionActiveFrom: runs[0] ? timestamp(runs[0].start) : null,
    subscriptionEndDate: last?.productId === null ? timestamp(last.from) : null,
    overageName: pool ? 'Top-Up Data' : overageName,
    overageDescription: 'More priority data once the allowance is used',
    isOptedIntoOverage: choice?.isOptedIn ?? false,
    overageLineDeactivatedDate: hasOptedOut ? timestamp(choice.from) : null,
    overageLine: allowance && presentAllowance(allowance),
    dataPoolUsage: pool,
    usageLimitGB: pool
      ? hundredths(pool.dataBlocks.reduce((sum, block) => sum + block.totalAmountGB, 0))
      : (allowance?.limitGb ?? 0),
    dataCategoryMapping: {},
  };
}

/** The line's last cycle and up to `earlier` before it, oldest first. */
function cyclesOf(subscription: Subscription, now: number, earlier: number): Span[] {
  const runs = runsIn(subscription, { start: 0, end: now + 1 });
  const startedAt = subscription.products[0]?.from ?? now;
  const cycles: Span[] = [];
  let cycle = cycleOn(subscription.billDay, Math.max(startedAt, (runs.at(-1)?.end ?? 0) - 1));
  while (cycles.length <= earlier && cycle.end > startedAt) {
    cycles.unshift(cycle);
    cycle = cycleOn(subscription.billDay, cycle.start - 1);
  }
  return cycles;
}

/** A line's record in a usage query's reply. The same time gives the same. */
export function usageReplyOf(
  books: Books,
  serviceLineNumber: string,
  now: number,
  earlierCycles: number,
  accountNumber = 'ACC-0000000-00000-00',
) {
  const subscription = books.subscriptions.find(
    (each) => each.serviceLineNumber === serviceLineNumber,
  );
  if (!subscription) throw new Error(`The books have no line ${serviceLineNumber}`);
  const query = { books, subscription, accountNumber, now };
  const cycles = cyclesOf(subscription, now, earlierCycles).map((each) => readCycle(query, each));
  const newest = cycles.at(-1);
  return {
    accountNumber,
    serviceLineNumber,
    startDate: toIso(cycles[0]?.start ?? now),
    endDate: toIso(newest?.end ?? now),
    billingCycles: cycles.map(presentCycle),
    servicePlan: newest && presentPlan(query, newest),
    lastUpdated: toIso(now),
  };
}
