import { ceilingOf, spends, type Rule } from '#shared/rules/rule';
import { MINUTE } from '#shared/time/durations';

export const FRESH_FOR = 10 * MINUTE;

/** A block bought this late is wasted, or lands in a cycle whose ceiling it was not counted in. */
const LAST_MINUTES = 15 * MINUTE;

/** A top-up that the portal sent in this cycle and Starlink did not refuse. */
export interface SentTopUp {
  count: number;
  /** How many one-time blocks Starlink showed just before. */
  blocksBefore: number;
  isConfirmed: boolean;
}

export interface Situation {
  rule: Rule;
  now: number;
  /** When Starlink was asked for the usage. */
  syncedAt: number;
  cycleEnd: number;
  usedGb: number;
  allowanceGb: number;
  oneTimeBlocks: number;
  automaticBlocks: number;
  /** Oldest first. */
  topUps: SentTopUp[];
  /** Null on a line for which no rule can buy. */
  blockGb: number | null;
  isOptedIn: boolean;
  /** A site such as a clinic, which no rule may slow down by opting it out. */
  isProtected: boolean;
  fitsBudget: boolean;
}

export type HoldReason = 'ceiling' | 'budget' | 'unconfirmed';

export type Decision =
  | { step: 'wait' | 'notify' | 'opt_in' }
  /** `block` numbers the cycle's one-time blocks, so two ticks name the same purchase. */
  | { step: 'buy'; block: number }
  | { step: 'opt_out' | 'hold'; reason: HoldReason };

/** The usage report may be behind our orders, and our orders miss what was bought elsewhere. */
export function countOneTime(reported: number, topUps: SentTopUp[]): number {
  const ordered = topUps.reduce((sum, each) => Math.max(sum, each.blocksBefore) + each.count, 0);
  return Math.max(reported, ordered);
}

function hasReachedThreshold(situation: Situation): boolean {
  const { rule, usedGb, allowanceGb, oneTimeBlocks, topUps, blockGb } = situation;
  const confirmed = topUps.filter((each) => each.isConfirmed);
  const unreported = countOneTime(oneTimeBlocks, confirmed) - oneTimeBlocks;
  return usedGb * 100 >= rule.atPercent * (allowanceGb + unreported * (blockGb ?? 0));
}

function isInDoubt({ topUps, oneTimeBlocks }: Situation): boolean {
  const last = topUps.at(-1);
  return last?.isConfirmed === false && oneTimeBlocks < last.blocksBefore + last.count;
}

function limitReached(situation: Situation): HoldReason | null {
  const { rule, oneTimeBlocks, topUps, automaticBlocks, fitsBudget } = situation;
  if (countOneTime(oneTimeBlocks, topUps) + automaticBlocks >= ceilingOf(rule)) return 'ceiling';
  return fitsBudget ? null : 'budget';
}

/** The one thing that a rule does next. */
export function decide(situation: Situation): Decision {
  const { rule, now, syncedAt, cycleEnd, isOptedIn, isProtected } = situation;
  if (rule.action === 'none' || now >= cycleEnd) return { step: 'wait' };
  const isReached = hasReachedThreshold(situation);
  if (!spends(rule) || situation.blockGb === null) return { step: isReached ? 'notify' : 'wait' };

  const limit = limitReached(situation);
  // Opting out spends nothing, so old figures are good enough for it.
  if (limit && isOptedIn && !isProtected) return { step: 'opt_out', reason: limit };
  if (!isReached) return { step: 'wait' };
  if (isInDoubt(situation)) return { step: 'hold', reason: 'unconfirmed' };
  if (limit) return { step: 'hold', reason: limit };

  if (now - syncedAt > FRESH_FOR || cycleEnd - now < LAST_MINUTES) return { step: 'wait' };
  if (rule.action === 'automatic' && isOptedIn) return { step: 'wait' };
  // An opt-in that the rule may not take back would have no ceiling, so it buys the blocks itself.
  if (rule.action === 'automatic' && !isProtected) return { step: 'opt_in' };
  return { step: 'buy', block: countOneTime(situation.oneTimeBlocks, situation.topUps) + 1 };
}
