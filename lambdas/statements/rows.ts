import { dayOf } from '#shared/statements/calendar';
import type { Row } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { marginOf, type Change } from './differences';
import type { Period } from './period';
import type { PriceBook } from './price-book';

function advanceOf({ isInAdvance, billed, isReversal }: Change): Row['advance'] {
  if (billed?.isInAdvance && !isReversal) return 'settled';
  return isInAdvance && !isReversal ? 'billed' : undefined;
}

function isAdjustment(change: Change, period: Period): boolean {
  // The days and usage of a cycle that was billed in advance are news, and correct nothing.
  if (advanceOf(change) === 'settled' && Number(change.amount) === 0) return false;
  return change.billed !== undefined || dayOf(change.lastDay) < period.start;
}

/** An adjustment's quantity is a difference, which is 0 where only the days changed. */
function blockCountOf({ kind, quantity, billed }: Change): number | undefined {
  return kind === 'recurring_data' && quantity === 0 ? billed?.quantity : undefined;
}

function isHeldBy({ assignments }: Line, clientId: string): boolean {
  const last = assignments.at(-1);
  return last?.clientId === clientId && last.to === null;
}

/** `line` is null for a credit. */
export function rowOf(change: Change, line: Line | null, period: Period, book: PriceBook): Row {
  const {
    key: _key,
    billed: _billed,
    isReversal: _reversal,
    isInAdvance: _ahead,
    ...charge
  } = change;
  return {
    ...charge,
    ...marginOf(change, book),
    serviceLineNumber: line?.serviceLineNumber ?? '',
    nickname: line?.nickname ?? null,
    hasChangedHands: line !== null && !isHeldBy(line, change.clientId),
    isAdjustment: isAdjustment(change, period),
    advance: advanceOf(change),
    blockCount: blockCountOf(change),
  };
}
