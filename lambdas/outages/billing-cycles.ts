import type { Span } from './known-time';

function billDate(year: number, month: number, billDay: number): number {
  return Math.min(Date.UTC(year, month, billDay), Date.UTC(year, month + 1, 0));
}

/** The day of the month on which a line is billed, from one of its cycles. Without one, the 1st. */
export function billDayOf(cycle: Span | undefined): number {
  if (!cycle) return 1;
  const end = new Date(cycle.to);
  // A first cycle starts on any day, so the end decides, unless a short month has moved it.
  const isMonthEnd = cycle.to === billDate(end.getUTCFullYear(), end.getUTCMonth(), 31);
  return Math.max(end.getUTCDate(), isMonthEnd ? new Date(cycle.from).getUTCDate() : 0);
}

export function cycleOf(billDay: number, now: number, cyclesAgo: number): Span {
  const today = new Date(now);
  const inMonth = (offset: number) =>
    billDate(today.getUTCFullYear(), today.getUTCMonth() + offset, billDay);
  const offset = (inMonth(0) <= now ? 0 : -1) - cyclesAgo;
  return { from: inMonth(offset), to: inMonth(offset + 1) };
}
