import type { Product } from '#shared/catalog/product';
import { MINUTE } from '#shared/time/durations';
import { productsOf } from '../catalog/product-store';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import { isKeptByRule, isServed } from '../rules/reach';
import { loadRuleBook, ruleFor, type RuleBook } from '../rules/rule-store';
import { ruleStates } from '../rules/state-store';
import { listUsageSummaries } from '../usage/usage-summaries';
import { oncePerMoment } from './condition';
import { readFleetFacts, type FleetFacts } from './line-facts';

interface AccountPlans {
  products: Map<string | null, Product>;
  pooled: Set<string>;
}

const plansCache = new Cache<AccountPlans>(10 * MINUTE);

async function readPlans(accountNumber: string): Promise<AccountPlans> {
  const products = await productsOf(accountNumber);
  const pooled = (await listUsageSummaries(accountNumber)).filter(({ plan }) => plan?.sharesPool);
  return {
    products: new Map(products.map((product) => [product.productId, product])),
    pooled: new Set(pooled.map((each) => each.serviceLineNumber)),
  };
}

async function workOut(fleet: FleetFacts, book: RuleBook) {
  const isRunning = book.rules.size > 0 && !book.isPaused;
  const states = isRunning ? await ruleStates.query({}) : [];
  const byLine = new Map(states.map((state) => [state.serviceLineNumber, state]));
  const accounts = new Map<string, AccountPlans>();
  for (const number of new Set(
    isRunning ? fleet.lines.map(({ line }) => line.accountNumber) : [],
  )) {
    accounts.set(number, await plansCache.get(number, () => readPlans(number)));
  }
  return {
    fleet,
    ruleOf: (line: Line) => (isRunning && isServed(line) ? ruleFor(book, line)?.rule : undefined),
    stateOf: (line: Line) => byLine.get(line.serviceLineNumber),
    isKeptByRule(line: Line) {
      const plans = accounts.get(line.accountNumber);
      const sharesPool = plans?.pooled.has(line.serviceLineNumber) ?? false;
      return isKeptByRule(book, line, plans?.products.get(line.productId), { sharesPool });
    },
  };
}
export type RuleFacts = Awaited<ReturnType<typeof workOut>>;

const kept = new WeakMap<FleetFacts, { stamp: string; facts: RuleFacts }>();

/** Worked out again with the fleet's facts, which last a minute, and after any change to a rule. */
export const readRuleFacts = oncePerMoment(async (moment): Promise<RuleFacts> => {
  const [fleet, book] = await Promise.all([readFleetFacts(moment), loadRuleBook()]);
  const known = kept.get(fleet);
  if (known?.stamp === book.stamp) return known.facts;
  const facts = await workOut(fleet, book);
  kept.set(fleet, { stamp: book.stamp, facts });
  return facts;
});
