import type { UsageCycle } from '#shared/usage/contracts';

/** Starlink bills by UTC days, so they read the same wherever the viewer is. */
export function formatDay(time: string, year?: 'numeric'): string {
  return new Date(time).toLocaleDateString('en-US', {
    timeZone: 'UTC',
    month: 'short',
    day: 'numeric',
    year,
  });
}

export function formatCycle({ startDate, endDate }: UsageCycle): string {
  return `${formatDay(startDate, 'numeric')} - ${formatDay(endDate, 'numeric')}`;
}

export function counted(count: number, unit: string): string {
  return `${count} ${unit}${count === 1 ? '' : 's'}`;
}
