import type { Product } from '#shared/catalog/product';
import { spends } from '#shared/rules/rule';
import type { UsagePlan } from '#shared/usage/contracts';
import type { Line } from '../lines/line';
import { ruleFor, type RuleBook } from './rule-store';

type Plan = Pick<UsagePlan, 'sharesPool'> | null | undefined;

export function isServed(line: Line): boolean {
  return line.active && !line.suspension;
}

/** Why no rule can spend on the line, if none can. */
export function limitationOf(line: Line, product: Product | null | undefined, plan: Plan) {
  if (!line.active) return 'This line is cancelled, so no rule acts on it.';
  if (line.suspension) return 'This line is suspended, so no rule acts on it.';
  if (plan?.sharesPool) return 'This line draws on a shared pool, so a rule only notifies.';
  return product?.topUp ? null : "This line's package has no top-ups, so a rule only notifies.";
}

/** Why no rule can hold Starlink's own top-ups to a ceiling, if none can. */
export function exemptionOf({ protectedAs, optInProductId }: Line) {
  if (!protectedAs || optInProductId === null) return null;
  return 'This line is protected, so no rule opts it out, and its overage has no ceiling.';
}

/** Whether a running rule buys the line's extra data, and stops at a ceiling. */
export function isKeptByRule(book: RuleBook, line: Line, product: Product | undefined, plan: Plan) {
  if (exemptionOf(line)) return false;
  const { rule, agreement } = ruleFor(book, line) ?? {};
  if (agreement && line.optInProductId !== null) return false;
  return Boolean(rule && spends(rule) && !book.isPaused && !limitationOf(line, product, plan));
}
