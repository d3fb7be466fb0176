import type { EarlyEnd } from '#shared/statements/statement';
import { DAY, HOUR } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { daysByClient, type Span } from './held-days';
import type { LineOrders } from './line-orders';

/** A time without service, in epoch milliseconds. */
export interface Gap {
  from: number;
  to: number;
  clientPays?: EarlyEnd;
}

/** A day that Starlink is paid for. */
export interface PaidDay {
  day: number;
  /** Who bears its cost. Null if the line had no client. */
  clientId: string | null;
  /** False after an early end. */
  isServed: boolean;
  isCharged: boolean;
}

/** The time before the line's start, each pause, and the time after its end. */
export function gapsOf(line: Line, { resumes, cancellations }: LineOrders): Gap[] {
  const { active, startDate, endDate, pauses } = line;
  // A line that is back in service may still carry its old end date.
  const ended = endDate && !active ? [{ from: Date.parse(endDate), to: Infinity }] : [];
  const gaps = [...pauses, ...ended].map(({ from, to }) => ({
    from,
    // A pause lasts until the resume was noticed, and our own order knows better.
    to: resumes.findLast((at) => from < at && at < to && to !== Infinity) ?? to,
    clientPays: cancellations.findLast(({ at }) => Math.abs(at - from) < HOUR)?.clientPays,
  }));
  const start = Date.parse(startDate ?? '');
  // A start date after a pause is that of a resume.
  const isFirstStart = start < Math.min(Infinity, ...pauses.map((pause) => pause.from));
  return isFirstStart ? [{ from: -Infinity, to: start }, ...gaps] : gaps;
}

export function gapAt(gaps: Gap[], at: number): Gap | undefined {
  return gaps.find(({ from, to }) => from <= at && at < to);
}

/** Starlink charges from a cycle's first moment of service to its end, and refunds nothing. */
export function paidFrom(gaps: Gap[], span: Span): number {
  const start = span.start * DAY;
  return gapAt(gaps, start)?.to ?? start;
}

function holdersByDay(line: Line, span: Span): Map<number, string> {
  const holders = new Map<number, string>();
  for (const [clientId, days] of daysByClient(line.assignments, span)) {
    for (const day of days) holders.set(day, clientId);
  }
  return holders;
}

/**
 * The day on which service ends, and the day on which it starts, both have service. Days after an
 * early end stay with whoever had the last day.
 */
export function paidDaysOf(line: Line, gaps: Gap[], span: Span, earlyEnd: EarlyEnd): PaidDay[] {
  const holders = holdersByDay(line, span);
  const days: PaidDay[] = [];
  for (let day = Math.floor(paidFrom(gaps, span) / DAY); day < span.end; day++) {
    const gap = gaps.find(({ from, to }) => from <= day * DAY && (day + 1) * DAY <= to);
    days.push({
      day,
      clientId: (gap ? days.at(-1)?.clientId : holders.get(day)) ?? null,
      isServed: !gap,
      isCharged: !gap || (gap.clientPays ?? earlyEnd) === 'cycle_end',
    });
  }
  return days;
}
