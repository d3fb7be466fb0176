import { DAY, MINUTE } from '#shared/time/durations';
import {
  cycleAt,
  findDataProduct,
  findProduct,
  planOf,
  recurringBlocksAt,
  type Block,
  type SimProduct,
} from '../plans';
import { Random, seedOf } from '../random';
import type { SimLine } from '../records';
import { defineCollection, type Store } from '../store';
import { usageControls, type SimDay } from './controls';

/** Starlink's figures move in steps of about this. */
const REFRESH = 15 * MINUTE;

/** Remembered from a line's first query on, so that changing its plan does not rewrite its past. */
interface Habit {
  gbPerDay: number;
  /** Oldest first. Each holds for the cycles that start at or after `from`. */
  terms: { from: number; productId: string; isOptedIn: boolean }[];
}

const habits = defineCollection<Habit>('usageHabits');

export interface SimCycle {
  start: number;
  end: number;
  product: SimProduct | undefined;
  recurring: Block[];
  topUps: Block[];
  allowanceGb: number;
  days: (SimDay & { at: number })[];
}

export const hundredths = (amount: number) => Math.round(amount * 100) / 100;

function gigabytesOf(blocks: Block[]): number {
  return blocks.reduce(
    (sum, { productId, count }) => sum + count * (findDataProduct(productId)?.gigabytes ?? 0),
    0,
  );
}

function purchases(
  store: Store,
  line: SimLine,
  productId: string,
  { start, end }: { start: number; end: number },
) {
  const product = findProduct(productId);
  const plan = planOf(store, line);
  const hasBlocks = product?.family === 'blocks';
  const recurring = hasBlocks ? recurringBlocksAt(plan, start) : [];
  const topUps = hasBlocks ? plan.topUps.filter(({ at }) => start <= at && at < end) : [];
  const allowanceGb = (product?.allowanceGb ?? 0) + gigabytesOf([...recurring, ...topUps]);
  return { product, recurring, topUps, allowanceGb };
}

/** Most lines stay well inside their allowance, one in eight comes close, and one in eight overruns. */
function appetite(random: Random): number {
  const kind = random.int(1, 8);
  if (kind === 1) return 1.2 + random.next();
  return kind === 2 ? 0.9 + 0.15 * random.next() : 0.15 + 0.6 * random.next();
}

function habitOf(store: Store, line: SimLine, now: number): Habit {
  const cycle = cycleAt(line, now);
  const today = { productId: line.productReferenceId, isOptedIn: Boolean(line.optInProductId) };
  const known = habits(store).get(line.serviceLineNumber);
  if (!known) {
    const allowanceGb = purchases(store, line, today.productId, cycle).allowanceGb || 50;
    const gbPerDay = (appetite(new Random(seedOf(line.serviceLineNumber))) * allowanceGb) / 30;
    return habits(store).put(line.serviceLineNumber, { gbPerDay, terms: [{ from: 0, ...today }] });
  }
  const last = known.terms.at(-1);
  if (last?.productId === today.productId && last.isOptedIn === today.isOptedIn) return known;
  const terms = [...known.terms, { from: cycle.start, ...today }];
  return habits(store).put(line.serviceLineNumber, { ...known, terms });
}

/** What the site wanted on the day that starts at `at`: less at weekends, and now and then nothing. */
function demandOn(seed: number, { gbPerDay }: Habit, at: number, until: number): number {
  const random = new Random(seed, at / DAY);
  if (random.next() < 0.05) return 0;
  const isWeekend = [0, 6].includes(new Date(at).getUTCDay());
  const elapsed = Math.min(1, (until - at) / DAY);
  return gbPerDay * (isWeekend ? 0.6 : 1.2) * (0.6 + 0.8 * random.next()) * elapsed;
}

/** Priority data until the allowance is gone. After that it is standard, or opt-in priority. */
function split(demand: number, allowanceLeft: number, isOptedIn: boolean): SimDay {
  const included = hundredths(Math.min(demand, Math.max(0, allowanceLeft)));
  const beyond = hundredths(Math.max(0, demand - Math.max(0, allowanceLeft)));
  return {
    priorityGB: isOptedIn ? hundredths(included + beyond) : included,
    optInPriorityGB: isOptedIn ? beyond : 0,
    standardGB: isOptedIn ? 0 : beyond,
    nonBillableGB: hundredths(demand / 200),
  };
}

const NO_USAGE: SimDay = { priorityGB: 0, optInPriorityGB: 0, standardGB: 0, nonBillableGB: 0 };

/** The line's last cycle and up to `earlier` before it, oldest first. The same time gives the same. */
export function cyclesOf(store: Store, line: SimLine, now: number, earlier: number): SimCycle[] {
  const seed = seedOf(line.serviceLineNumber);
  const habit = habitOf(store, line, now);
  const exact = usageControls(store).get(line.serviceLineNumber)?.days;
  const startedAt = Date.parse(line.startDate);
  const endedAt = line.endDate ? Date.parse(line.endDate) : Infinity;
  const until = Math.min(endedAt, Math.floor(now / REFRESH) * REFRESH);

  const fill = (span: { start: number; end: number }): SimCycle => {
    const terms = habit.terms.findLast(({ from }) => from <= span.start);
    const bought = purchases(store, line, terms?.productId ?? '', span);
    const days: SimCycle['days'] = [];
    let left = bought.allowanceGb;
    for (let at = span.start; at < span.end && at <= until; at += DAY) {
      const demand = at + DAY > startedAt ? demandOn(seed, habit, at, until) : 0;
      const day = exact
        ? { ...NO_USAGE, ...exact[new Date(at).toISOString().slice(0, 10)] }
        : split(demand, left, terms?.isOptedIn ?? false);
      left -= day.priorityGB;
      if (day.priorityGB + day.standardGB + day.nonBillableGB > 0) days.push({ at, ...day });
    }
    return { ...span, ...bought, days };
  };

  const cycles: SimCycle[] = [];
  let span = cycleAt(line, Math.max(startedAt, Math.min(now, endedAt - 1)));
  while (cycles.length <= earlier && span.end > startedAt) {
    cycles.unshift(fill(span));
    span = cycleAt(line, span.start - 1);
  }
  return cycles;
}
