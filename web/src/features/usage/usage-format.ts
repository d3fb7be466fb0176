import { toIso } from '#shared/time/durations';
import type { UsageCycle } from '#shared/usage/contracts';
import { formatUtcDate } from '../../lib/format';

/** Starlink bills by UTC days, so they read the same wherever the viewer is. */
export function formatDay(time: string): string {
  return new Date(time).toLocaleDateString('en-US', {
    timeZone: 'UTC',
    month: 'short',
    day: 'numeric',
  });
}

/** A cycle's end is excluded. People, and statements, name its last day. */
export function lastDayOf({ endDate }: UsageCycle): string {
  return toIso(Date.parse(endDate) - 1).slice(0, 10);
}

export function formatCycle(cycle: UsageCycle): string {
  return `${formatUtcDate(cycle.startDate)} - ${formatUtcDate(lastDayOf(cycle))}`;
}
