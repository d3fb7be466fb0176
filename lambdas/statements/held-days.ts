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

/** The day on which service ends, and the day on which it resumes, both have service. */
export function daysWithoutService({ active, endDate, pauses }: Line): Span[] {
  // A line that is back in service may still carry its old end date.
  const present = endDate && !active ? [{ from: Date.parse(endDate), to: Infinity }] : [];
  return [...pauses, ...present].map(({ from, to }) => ({
    start: Math.ceil(from / DAY),
    end: Math.floor(to / DAY),
  }));
}

/**
 * Each client's days within the span. A day goes to whoever had the line as it began, which is also
 * who may see its usage. A line's first client has the day of its assignment too.
 */
export function daysByClient(assignments: Assignments, span: Span, leftOut: Span[] = []) {
  const held = new Map<string, number[]>();
  const counts = (day: number) => !leftOut.some(({ start, end }) => start <= day && day < end);
  let next = span.start;
  const lasting = assignments.filter(({ from, to }) => from !== to);
  for (const [position, { clientId, from, to }] of lasting.entries()) {
    const first = (position === 0 ? Math.floor : Math.ceil)(Date.parse(from) / DAY);
    const end = Math.min(span.end, to === null ? Infinity : Math.ceil(Date.parse(to) / DAY));
    const days = held.get(clientId) ?? [];
    for (next = Math.max(next, first); next < end; next++) if (counts(next)) days.push(next);
    if (days.length > 0) held.set(clientId, days);
  }
  return held;
}
