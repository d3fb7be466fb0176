import { toIso } from '#shared/time/durations';
import { formatUtcDate } from './format';

interface Cycle {
  startDate: string;
  endDate: string;
}

/** A cycle's end is excluded. People, and statements, name its last day. */
export function lastDayOf({ endDate }: Cycle): string {
  return toIso(Date.parse(endDate) - 1).slice(0, 10);
}

export function formatCycle(cycle: Cycle): string {
  return `${formatUtcDate(cycle.startDate)} - ${formatUtcDate(lastDayOf(cycle))}`;
}
