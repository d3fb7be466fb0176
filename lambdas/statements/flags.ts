import { dayOf } from '#shared/statements/calendar';
import type { Flag } from '#shared/statements/statement';
import { DAY } from '#shared/time/durations';
import type { Charge } from './cycle-charges';
import { marginOf, type Change } from './differences';
import type { BillingFacts } from './line-costs';
import type { Period } from './period';
import type { PriceBook } from './price-book';

type Problem = Pick<Flag, 'problem' | 'subject'>;

/** A change, with the charge that it is for unless it reverses one. */
export interface ChargedChange {
  change: Change;
  charge: Charge | undefined;
}

/** A running line always has a cycle that has not ended. Without one, figures are missing. */
function isUsageBehind({ line, cycles }: BillingFacts, period: Period): boolean {
  const until = Math.min(period.now, period.end * DAY);
  const wasHeld = line.assignments.some(
    ({ from, to }) =>
      Date.parse(from) < until && (to === null || dayOf(to) >= period.revisableFrom),
  );
  return line.active && wasHeld && (cycles.at(-1)?.end ?? 0) <= until;
}

export function isUnpriced({ change, charge }: ChargedChange): boolean {
  const needsNoPrice = charge?.kind === 'plan' && charge.daysCharged === 0;
  return charge !== undefined && change.unitPrice === null && !needsNoPrice;
}

function problemsOf({ change, charge }: ChargedChange, book: PriceBook): Problem[] {
  const { description: subject, cost, currency } = change;
  const problems: Problem[] = [];
  if (isUnpriced({ change, charge })) problems.push({ problem: 'unpriced', subject });
  if (charge?.origin?.isUndated) problems.push({ problem: 'undated_top_up', subject });
  if (!cost) problems.push({ problem: 'no_cost', subject });
  else if (marginOf(change, book).margin === null) {
    problems.push({ problem: 'no_rate', subject: `${cost.currency} to ${currency}` });
  }
  return problems;
}

export function flagsOf(
  facts: BillingFacts,
  changes: ChargedChange[],
  period: Period,
  book: PriceBook,
): Flag[] {
  const { serviceLineNumber, nickname } = facts.line;
  const problems = changes.flatMap((each) => problemsOf(each, book));
  if (isUsageBehind(facts, period)) problems.push({ problem: 'usage_behind', subject: '' });
  const distinct = new Map(problems.map((each) => [each.problem + each.subject, each]));
  return [...distinct.values()].map((each) => ({ serviceLineNumber, nickname, ...each }));
}
