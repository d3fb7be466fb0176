import { createHash } from 'node:crypto';
import { dateOf } from '#shared/statements/calendar';
import type { Correction } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { differences, type Change } from './differences';
import type { CycleTerms, Entry } from './ledger';

/** The cycles and entries of a ledger. */
interface Billed {
  cycles: CycleTerms[];
  entries: Entry[];
}

function isOf(cycle: CycleTerms, entry: Entry): boolean {
  return entry.kind !== 'one_off' && entry.firstDay === dateOf(cycle.start);
}

function idOf({ serviceLineNumber }: Line, changes: Change[]): string {
  const amounts = changes.map(({ key, amount, currency }) => `${key} ${amount} ${currency}`).sort();
  const content = JSON.stringify([serviceLineNumber, amounts]);
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

function correctionOf(line: Line, cycle: CycleTerms, billed: Billed, due: Billed) {
  const ofCycle = ({ entries }: Billed) => entries.filter((entry) => isOf(cycle, entry));
  const changes = differences(ofCycle(billed), ofCycle(due)).filter(
    (change) => Number(change.amount) !== 0,
  );
  if (changes.length === 0) return null;
  return {
    correctionId: idOf(line, changes),
    serviceLineNumber: line.serviceLineNumber,
    nickname: line.nickname,
    firstDay: dateOf(cycle.start),
    lastDay: dateOf(cycle.end - 1),
    changes: changes.map(({ billed: _billed, ...change }) => change),
  };
}

function keepAsBilled(cycle: CycleTerms, billed: Billed, due: Billed): Billed {
  return {
    cycles: [...due.cycles.filter((each) => each.start !== cycle.start), cycle],
    entries: [
      ...due.entries.filter((entry) => !isOf(cycle, entry)),
      ...billed.entries.filter((entry) => isOf(cycle, entry)),
    ],
  };
}

/**
 * A cycle that version 0.1 billed stays as it was billed wherever today's rules would change an
 * amount, until an admin accepts exactly that change.
 */
export function holdCorrections(line: Line, billed: Billed, due: Billed, accepted: Set<string>) {
  const corrections: Correction[] = [];
  let allowed = due;
  for (const cycle of billed.cycles.filter((each) => !each.planCosts)) {
    const correction = correctionOf(line, cycle, billed, due);
    if (!correction) continue;
    const isIncluded = accepted.has(correction.correctionId);
    corrections.push({ ...correction, isIncluded });
    if (!isIncluded) allowed = keepAsBilled(cycle, billed, allowed);
  }
  return { ...allowed, corrections };
}
