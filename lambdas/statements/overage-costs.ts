import Big from 'big.js';
import { sumOf } from '#shared/money/money';
import { DAY } from '#shared/time/durations';
import { groupBy } from '../platform/chunks';
import { roundGb, type Cycle } from '../usage/cycle';
import { clientOn, currencyOf, moneyOf, sharesByWeight } from './cost';
import type { Cost, CycleFacts, Weight } from './cost';
import type { PlanPeriod } from './plan-periods';

type OverageLine = Cycle['overageLines'][number];

/** The plan under which an overage line began. Without a date, it is the cycle's last. */
function periodOf({ activeFrom }: OverageLine, { periods }: CycleFacts): PlanPeriod | undefined {
  const at = Date.parse(activeFrom ?? '');
  return periods.find(({ to }) => at < to) ?? periods.at(-1);
}

/** Opt-in usage counts everything used while opted in. The excess is its last gigabytes. */
function usersOfExcess(excessGb: number, lastDay: number, facts: CycleFacts): Weight[] {
  const weights: Weight[] = [];
  let leftGb = excessGb;
  for (const [day, [, optInGb]] of facts.cycle.days.toReversed()) {
    if (day > lastDay) continue;
    const weight = Math.min(leftGb, optInGb);
    weights.push({ clientId: clientOn(facts.days, day), weight });
    leftGb = roundGb(leftGb - weight);
  }
  return weights.reverse();
}

/** What metered plans charged past their limits, to whoever used it. */
export function overageCosts(facts: CycleFacts): Cost[] {
  const charged = facts.cycle.overageLines.filter((line) => line.overageGb > 0);
  const byPlan = groupBy(charged, (line) => periodOf(line, facts)?.productId ?? null);
  return [...byPlan].map(([productId, lines]) => {
    const periods = facts.periods.filter((period) => period.productId === productId);
    const lastDay = Math.floor(Math.max(...periods.map(({ to }) => to - 1)) / DAY);
    const quantity = sumOf(lines.map((line) => line.overageGb));
    const total = sumOf(lines.map((line) => line.price));
    return {
      kind: 'overage',
      productId,
      tag: '',
      firstDay: Math.floor(Math.min(...periods.map(({ from }) => from)) / DAY),
      lastDay,
      quantity,
      gb: new Big(0),
      unitCost: moneyOf(lines.at(-1)?.pricePerGb ?? 0, currencyOf(facts)),
      total: moneyOf(total, currencyOf(facts)),
      poolId: null,
      shares: sharesByWeight(usersOfExcess(quantity.toNumber(), lastDay, facts), facts.days),
    };
  });
}
