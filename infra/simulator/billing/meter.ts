import { DAY, MINUTE } from '#shared/time/durations';
import { buyBlock, drawFrom, orderedBlocksOf, poolBlocksOf, type BoughtBlock } from './blocks';
import { entryAt, hundredths } from './model';
import type { Books, Demand, Pool, SimDay, Span, Subscription } from './model';
import { productAt, runsIn, shareLeft } from './periods';
import { findProduct, type SimProduct } from './products';

/** Starlink's figures move in steps of about this. */
const REFRESH = 15 * MINUTE;
/** Less than this is a rounding error, and buys no block. */
const NOTHING_GB = 1e-6;

/** A metered plan's count in one cycle. */
export interface Allowance {
  product: SimProduct;
  from: number;
  limitGb: number;
  includedGb: number;
  overageGb: number;
}

export interface MeteredLine {
  subscription: Subscription;
  days: (SimDay & { at: number })[];
  blocks: BoughtBlock[];
  allowances: Allowance[];
}

export interface MeteredPool {
  pool: Pool;
  blocks: BoughtBlock[];
}

export interface MeteredCycle extends Span {
  lines: Map<string, MeteredLine>;
  pools: MeteredPool[];
}

/** A part of a day in which nothing about the line changes. */
interface Slice extends Span {
  product: SimProduct;
}

/** A first allowance is prorated. A change of plan brings the new allowance, less what was used. */
function allowancesOf(products: SimProduct[], line: Subscription, cycle: Span): Allowance[] {
  const runs = runsIn(line, cycle);
  const share = shareLeft(cycle, runs[0]?.start ?? cycle.start);
  return runs.flatMap(({ productId, start }, position) => {
    const product = findProduct(productId, products);
    const isRepeat = runs.findIndex((run) => run.productId === productId) < position;
    if (product?.family !== 'metered' || isRepeat) return [];
    const limitGb = hundredths(product.allowanceGb * share);
    return [{ product, from: start, limitGb, includedGb: 0, overageGb: 0 }];
  });
}

function slicesOf(books: Books, line: Subscription, span: Span): Slice[] {
  const switches = line.pools.length > 0 ? books.pools.flatMap((pool) => pool.automaticTopUp) : [];
  const changes = [...line.products, ...line.recurring, ...line.optIns, ...line.pools, ...switches];
  const cuts = [...changes.map(({ from }) => from), ...line.topUps.map(({ at }) => at)]
    .filter((at) => span.start < at && at < span.end)
    .sort((a, b) => a - b);
  return [span.start, ...cuts].flatMap((start, position) => {
    const product = findProduct(productAt(line, start), books.products);
    return product ? [{ start, end: cuts[position] ?? span.end, product }] : [];
  });
}

/** One line's use in one slice. `paidGb` of it may go beyond what the line has, at a price. */
interface Use {
  line: MeteredLine;
  slice: Slice;
  gb: number;
  paidGb: number;
}

function useAllowance({ line, slice, gb, paidGb }: Use): number {
  const allowance = line.allowances.find(({ product }) => product === slice.product);
  if (!allowance) return 0;
  const usedGb = line.allowances.reduce((sum, each) => sum + each.includedGb, 0);
  const included = Math.min(gb, Math.max(0, allowance.limitGb - usedGb));
  const overage = Math.min(gb - included, paidGb);
  allowance.includedGb += included;
  allowance.overageGb += overage;
  return included + overage;
}

/** One top-up is bought each time that the data runs out. */
function useBlocks(books: Books, blocks: BoughtBlock[], { line, slice, gb, paidGb }: Use): number {
  const { serviceLineNumber } = line.subscription;
  const { topUp } = slice.product;
  let served = drawFrom(blocks, serviceLineNumber, gb, slice.end - 1);
  const wanted = Math.min(gb, served + paidGb);
  while (topUp && wanted - served > NOTHING_GB) {
    const at = Math.floor(slice.start + ((slice.end - slice.start) * served) / gb);
    const { productId } = topUp;
    blocks.push(buyBlock(books.products, { type: 'Overage', productId, count: 1, at }));
    served += drawFrom(blocks, serviceLineNumber, wanted - served, slice.end);
  }
  return served;
}

/** How much of the use was at priority speed. A pool's switch counts in place of its members'. */
function serve(books: Books, pools: MeteredPool[], use: Use): number {
  const { line, slice, gb } = use;
  if (slice.product.family === 'metered') return useAllowance(use);
  const membership = entryAt(line.subscription.pools, slice.start);
  const shared = pools.find(({ pool }) => pool.dataPoolId === membership?.dataPoolId);
  if (!shared || !membership?.isConsuming) return useBlocks(books, line.blocks, use);
  const own = drawFrom(line.blocks, line.subscription.serviceLineNumber, gb, slice.start);
  const paidGb = entryAt(shared.pool.automaticTopUp, slice.start)?.isEnabled ? gb : 0;
  return own + useBlocks(books, shared.blocks, { ...use, gb: gb - own, paidGb });
}

function demandOn(books: Books, lineNumber: string, day: number, now: number): Demand {
  const revision = books.revisions.findLast(
    (each) => each.serviceLineNumber === lineNumber && each.day === day && each.at <= now,
  );
  return revision ? { counted: revision.counted } : books.demandOf(lineNumber, day);
}

/** The day that uses up an allowance makes up for the others' rounding, so that they total it. */
function roundedPriority({ allowances: [allowance, ...later], days }: MeteredLine, gb: number) {
  const isUsedUp = allowance && allowance.limitGb - allowance.includedGb < NOTHING_GB;
  if (!isUsedUp || gb === 0 || allowance.overageGb > 0 || later.length > 0) return hundredths(gb);
  const rest = allowance.limitGb - days.reduce((sum, day) => sum + day.priorityGB, 0);
  return hundredths(Math.abs(rest - gb) < 0.2 ? Math.max(0, rest) : gb);
}

function meterDay(books: Books, pools: MeteredPool[], line: MeteredLine, at: number, now: number) {
  const { subscription } = line;
  const demand = demandOn(books, subscription.serviceLineNumber, at, now);
  const counted = 'counted' in demand ? demand.counted : undefined;
  const end = Math.min(at + DAY, counted ? now + 1 : Math.floor(now / REFRESH) * REFRESH);
  const slices = slicesOf(books, subscription, { start: at, end });
  const running = slices.reduce((sum, slice) => sum + slice.end - slice.start, 0);
  if (running <= 0) return;

  const dayGb = 'wantedGb' in demand ? (demand.wantedGb * running) / DAY : counted?.priorityGB;
  let priority = 0;
  let optedIn = 0;
  for (const slice of slices) {
    const share = (slice.end - slice.start) / running;
    const gb = (dayGb ?? 0) * share;
    const isOptedIn = entryAt(subscription.optIns, slice.start)?.isOptedIn;
    const paidGb = isOptedIn ? gb : (counted?.optInPriorityGB ?? 0) * share;
    const served = serve(books, pools, { line, slice, gb, paidGb });
    priority += served;
    if (isOptedIn) optedIn += served;
  }
  const day = {
    priorityGB: counted ? hundredths(priority) : roundedPriority(line, priority),
    optInPriorityGB: hundredths(optedIn),
    standardGB: counted ? 0 : hundredths(Math.max(0, (dayGb ?? 0) - priority)),
    nonBillableGB: counted ? 0 : hundredths((dayGb ?? 0) / 200),
    ...counted,
  };
  if (day.priorityGB + day.standardGB + day.nonBillableGB > 0) line.days.push({ at, ...day });
}

/** What the lines used and bought in a cycle, as known at `now`. Pass all of a pool's members. */
export function meterCycle(
  books: Books,
  subscriptions: Subscription[],
  cycle: Span,
  now: number,
): MeteredCycle {
  const { products } = books;
  const lines = subscriptions.map((subscription): MeteredLine => {
    const blocks = orderedBlocksOf(products, subscription, cycle).filter(({ at }) => at <= now);
    const allowances = allowancesOf(products, subscription, cycle);
    return { subscription, days: [], blocks, allowances };
  });
  const pools = books.pools.map((pool) => ({ pool, blocks: poolBlocksOf(products, pool, cycle) }));
  for (let day = cycle.start; day < cycle.end && day <= now; day += DAY) {
    for (const line of lines) meterDay(books, pools, line, day, now);
  }
  const byNumber = new Map(lines.map((line) => [line.subscription.serviceLineNumber, line]));
  return { ...cycle, lines: byNumber, pools };
}

/** The lines that were ever in a pool, whose use depends on each other's. */
export function pooledLines(books: Books): Subscription[] {
  return books.subscriptions.filter(({ pools }) => pools.length > 0);
}

/** Whether the line was in the pool at some time in the span. */
export function wasMember(line: Subscription, dataPoolId: string, span: Span): boolean {
  return runsIn(line, span).some((run) =>
    line.pools.some(
      (each, position) =>
        each.dataPoolId === dataPoolId &&
        each.from < run.end &&
        (line.pools[position + 1]?.from ?? Infinity) > run.start,
    ),
  );
}
