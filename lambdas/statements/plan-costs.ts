import Big from 'big.js';
import { sumOf } from '#shared/money/money';
import { DAY } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import { clientOn, moneyOf, sharesByDays, type Cost, type CycleFacts, type Share } from './cost';
import type { PlanPeriod } from './plan-periods';

const dayAt = (at: number) => Math.floor(at / DAY);

/** Prorated by the moment. Nothing is refunded, so a cheaper product costs what was already paid. */
function costOfPeriod(period: PlanPeriod, { periods, terms }: CycleFacts): Big {
  const pricesSoFar = periods
    .filter((each) => each.from <= period.from)
    .map((each) => new Big(terms.planCosts?.[each.productId ?? '']?.amount ?? 0));
  const dearest = pricesSoFar.reduce((most, price) => (price.gt(most) ? price : most));
  return dearest.times(period.to - period.from).div((terms.end - terms.start) * DAY);
}

/** The day of a change belongs to the new product, so a product may have cost and no day. */
function sharesOf(periods: PlanPeriod[], { days }: CycleFacts, firstDay: number): Share[] {
  const own = days.filter(({ day }) =>
    periods.some(({ from, to }) => dayAt(from) <= day && day < dayAt(to)),
  );
  if (own.length > 0) return sharesByDays(own);
  return [{ clientId: clientOn(days, firstDay), fraction: new Big(1), days: [] }];
}

/** One cost for each product that the line was really on. */
export function planCosts(facts: CycleFacts): Cost[] {
  return [...groupBy(facts.periods, (period) => period.productId)].map(([productId, periods]) => {
    const unitCost = facts.terms.planCosts?.[productId ?? ''] ?? null;
    const total = sumOf(periods.map((period) => costOfPeriod(period, facts)));
    const firstDay = Math.min(...periods.map(({ from }) => dayAt(from)));
    return {
      kind: 'plan',
      productId,
      tag: '',
      firstDay,
      lastDay: Math.max(...periods.map(({ to }) => dayAt(to - 1))),
      quantity: new Big(1),
      gb: new Big(0),
      unitCost,
      total: moneyOf(total, unitCost?.currency),
      poolId: null,
      shares: sharesOf(periods, facts, firstDay),
    };
  });
}
