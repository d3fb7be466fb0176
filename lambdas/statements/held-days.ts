import { DAY } from '#shared/time/durations';
import type { Line } from '../lines/line';
import type { Cycle } from '../usage/cycle';

type Assignments = Line['assignments'];

/** Days since 1970, with `end` excluded. */
export interface Span {
  start: number;
  end: number;
}

/** A cycle's whole days. Rounding both ends alike leaves no gap or overlap between neighbours. */
export function spanOf({ start, end }: Pick<Cycle, 'start' | 'end'>): Span {
  return { start: Math.round(start / DAY), end: Math.round(end / DAY) };
}

export function holderAt(assignments: Assignments, at: number): string | undefined {
  return assignments.find(
    ({ from, to }) => Date.parse(from) <= at && (to === null || at < Date.parse(to)),
  )?.clientId;
}

/**
 * Each client's days within the span. A day goes to whoever had the line as it began, which is also
 * who may see its usage. A line's first client has the day of its assignment too.
 */
export function daysByClient(assignments: Assignments, span: Span) {
  const held = new Map<string, number[]>();
  let next = span.start;
  const lasting = assignments.filter(({ from, to }) => from !== to);
  for (const [position, { clientId, from, to }] of lasting.entries()) {
    const first = (position === 0 ? Math.floor : Math.ceil)(Date.parse(from) / DAY);
    const end = Math.min(span.end, to === null ? Infinity : Math.ceil(Date.parse(to) / DAY));
    const days = held.get(clientId) ?? [];
    for (next = Math.max(next, first); next < end; next++) days.push(next);
    if (days.length > 0) held.set(clientId, days);
  }
  return held;
}
