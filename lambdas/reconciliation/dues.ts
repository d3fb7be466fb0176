import Big from 'big.js';
import { sumOf } from '#shared/money/money';
import { dayOf } from '#shared/statements/calendar';
import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { groupBy } from '../platform/chunks';
import type { ExpectedCost } from '../statements/expected-costs';

export type KnownLine = Pick<Line, 'startDate' | 'endDate' | 'pauses'>;

/** All of a cycle's plans are one item, as an upgrade is invoiced as a credit and a charge. */
export const PLAN = '#plan';
export const OVERAGE = '#overage';

/** What Starlink should charge for one item of one line or pool in one cycle, over all invoices. */
export interface Due {
  key: string;
  /** `PLAN`, `OVERAGE` or the product id of a data block. */
  item: string;
  /** Null for a pool. */
  serviceLineNumber: string | null;
  cycle: ExpectedCost['cycle'];
  currency: string;
  total: Big;
  /** The part that belongs on the invoice of the cycle's first day. The rest is due at its end. */
  advance: Big;
  costs: ExpectedCost[];
}

function itemOf({ kind, productId }: ExpectedCost): string {
  if (kind === 'plan') return PLAN;
  return kind === 'overage' ? OVERAGE : (productId ?? '');
}

function wasRunningAt(line: KnownLine | undefined, at: number): boolean {
  if (!line || Date.parse(line.startDate ?? '') > at) return false;
  return !line.pauses.some(({ from, to }) => from <= at && at < to);
}

/** Usage does not say whether a block was there as the cycle began, so only plans have an advance. */
function advanceOf(costs: ExpectedCost[], line: KnownLine | undefined): Big {
  const opening = costs.find(
    ({ kind, cycle, firstDay }) =>
      kind === 'plan' && dayOf(firstDay) === cycle.start && wasRunningAt(line, cycle.start * DAY),
  );
  return new Big(opening?.unitCost?.amount ?? 0);
}

function duesOf(expected: ExpectedCost[], lines: ReadonlyMap<string, KnownLine>): Due[] {
  const groups = groupBy(
    expected.filter(({ cost }) => cost !== null),
    (each) => [each.poolId ?? each.serviceLineNumber, each.cycle.start, itemOf(each)].join(' '),
  );
  return [...groups].flatMap(([key, costs]) => {
    const [first] = costs;
    if (!first?.cost) return [];
    return {
      key,
      item: itemOf(first),
      serviceLineNumber: first.poolId ? null : first.serviceLineNumber,
      cycle: first.cycle,
      currency: first.cost.currency,
      total: sumOf(costs.map(({ cost }) => cost?.amount ?? 0)),
      advance: advanceOf(costs, lines.get(first.serviceLineNumber)),
      costs,
    };
  });
}

/** A large fleet's dues would not fit in memory together, so a line's are made when asked for. */
export function indexDues(expected: ExpectedCost[], lines: ReadonlyMap<string, KnownLine>) {
  const isPooled = ({ poolId }: ExpectedCost) => poolId !== null;
  const ownCosts = groupBy(
    expected.filter((cost) => !isPooled(cost)),
    (cost) => cost.serviceLineNumber,
  );
  const pooled = duesOf(expected.filter(isPooled), lines);
  const members = pooled.flatMap((due) =>
    [...new Set(due.costs.map((each) => each.serviceLineNumber))].map((line) => ({ line, due })),
  );
  const memberships = groupBy(members, ({ line }) => line);
  const covering =
    (day: number) =>
    ({ cycle }: Pick<Due, 'cycle'>) =>
      cycle.start <= day && day < cycle.end;
  return {
    /** Its pool's are included. */
    ofLine(serviceLineNumber: string, day: number): Due[] {
      const own = (ownCosts.get(serviceLineNumber) ?? []).filter(covering(day));
      const pools = (memberships.get(serviceLineNumber) ?? []).map(({ due }) => due);
      return [...duesOf(own, lines), ...pools.filter(covering(day))];
    },
    ofPools: (day: number) => pooled.filter(covering(day)),
    *all(): Generator<Due> {
      for (const costs of ownCosts.values()) yield* duesOf(costs, lines);
      yield* pooled;
    },
  };
}
export type DueIndex = ReturnType<typeof indexDues>;
