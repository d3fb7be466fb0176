import { toIso } from '#shared/time/durations';
import { entryAt, type Span, type Subscription } from './model';

/** Cycles run between UTC midnights, from the bill day of one month to that of the next. */
export function cycleOn(billDay: number, at: number): Span {
  const date = new Date(at);
  const month = date.getUTCMonth() - Number(date.getUTCDate() < billDay);
  const billDate = (inMonth: number) => Date.UTC(date.getUTCFullYear(), inMonth, billDay);
  return { start: billDate(month), end: billDate(month + 1) };
}

/** The part of the cycle that is left at `at`, from 0 to 1. */
export function shareLeft({ start, end }: Span, at: number): number {
  return (end - at) / (end - start);
}

export function productAt(subscription: Subscription, at: number): string | null {
  return entryAt(subscription.products, at)?.productId ?? null;
}

export function poolAt(subscription: Subscription, at: number): string | null {
  return entryAt(subscription.pools, at)?.dataPoolId ?? null;
}

export interface Run extends Span {
  productId: string;
}

/** The stretches of the span in which the line had service, one for each product in turn. */
export function runsIn({ products }: Subscription, span: Span): Run[] {
  const changes = products.filter((each, at) => each.productId !== products[at - 1]?.productId);
  return changes.flatMap(({ from, productId }, position) => {
    const start = Math.max(from, span.start);
    const end = Math.min(changes[position + 1]?.from ?? Infinity, span.end);
    return productId && start < end ? [{ productId, start, end }] : [];
  });
}

/** Every stretch shorter than its cycle that is over. Starlink omits the product in use. */
export function partialPeriodsOf(subscription: Subscription, now: number) {
  const { billDay } = subscription;
  const runs = runsIn(subscription, { start: 0, end: Infinity }).filter(({ end }) => end <= now);
  return runs.flatMap((run) => {
    const first = cycleOn(billDay, run.start);
    const last = cycleOn(billDay, run.end - 1);
    return (first.start === last.start ? [first] : [first, last])
      .filter((cycle) => run.start > cycle.start || run.end < cycle.end)
      .map((cycle) => ({
        productReferenceId: run.productId,
        periodStart: toIso(Math.max(run.start, cycle.start)),
        periodEnd: toIso(Math.min(run.end, cycle.end)),
      }));
  });
}
