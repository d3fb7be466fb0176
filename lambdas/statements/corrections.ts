import { createHash } from 'node:crypto';
import { dateOf, dayOf } from '#shared/statements/calendar';
import type { Correction } from '#shared/statements/statement';
import type { Line } from '../lines/line';
import { differences, type Change } from './differences';
import type { Span } from './held-days';
import type { CycleTerms, Entry } from './tally';

/** The cycles and entries of a tally. */
interface Billed {
  cycles: CycleTerms[];
  entries: Entry[];
}

/** The first days of cycles that are decided together, and the days that they cover. */
interface Group extends Span {
  starts: number[];
}

function isOf({ starts }: Group, entry: Entry): boolean {
  return entry.kind !== 'one_off' && starts.includes(dayOf(entry.firstDay));
}

/** Cycles whose dates have moved go with those that took their days, or days would be billed twice. */
function groupsOf(billed: Billed, due: Billed): Group[] {
  const earlier = billed.cycles.filter((cycle) => !cycle.planCosts);
  const isIn = ({ cycles }: Billed, { start }: Span) => cycles.some((each) => each.start === start);
  const moved = earlier.filter((cycle) => !isIn(due, cycle));
  const alone = earlier
    .filter((cycle) => isIn(due, cycle))
    .map(({ start, end }) => ({ start, end, starts: [start] }));
  if (moved.length === 0) return alone;
  const start = Math.min(...moved.map((cycle) => cycle.start));
  const end = Math.max(...moved.map((cycle) => cycle.end));
  const successors = due.cycles.filter(
    (cycle) => !isIn(billed, cycle) && cycle.start < end && start < cycle.end,
  );
  return [...alone, { start, end, starts: [...moved, ...successors].map((cycle) => cycle.start) }];
}

function idOf({ serviceLineNumber }: Line, changes: Change[]): string {
  const amounts = changes.map(({ key, amount, currency }) => `${key} ${amount} ${currency}`).sort();
  const content = JSON.stringify([serviceLineNumber, amounts]);
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

function correctionOf(line: Line, group: Group, billed: Billed, due: Billed) {
  const ofCycle = ({ entries }: Billed) => entries.filter((entry) => isOf(group, entry));
  const changes = differences(ofCycle(billed), ofCycle(due)).filter(
    (change) => Number(change.amount) !== 0,
  );
  if (changes.length === 0) return null;
  return {
    correctionId: idOf(line, changes),
    serviceLineNumber: line.serviceLineNumber,
    nickname: line.nickname,
    firstDay: dateOf(group.start),
    lastDay: dateOf(group.end - 1),
    changes: changes.map(({ billed: _billed, ...change }) => change),
  };
}

function keepAsBilled(group: Group, billed: Billed, due: Billed): Billed {
  return {
    cycles: [
      ...due.cycles.filter(({ start }) => !group.starts.includes(start)),
      ...billed.cycles.filter(({ start }) => group.starts.includes(start)),
    ],
    entries: [
      ...due.entries.filter((entry) => !isOf(group, entry)),
      ...billed.entries.filter((entry) => isOf(group, entry)),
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
  for (const group of groupsOf(billed, due)) {
    const correction = correctionOf(line, group, billed, due);
    if (!correction) continue;
    const isIncluded = accepted.has(correction.correctionId);
    corrections.push({ ...correction, isIncluded });
    if (!isIncluded) allowed = keepAsBilled(group, billed, allowed);
  }
  return { ...allowed, corrections };
}
