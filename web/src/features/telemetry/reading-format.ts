import { format } from 'date-fns';

export const MISSING = 'N/A';

export function lastUpdated(time: string): string {
  return `Last updated ${format(time, 'MMM d, h:mm:ss a')}`;
}

export function formatPercent(fraction: number | null, decimals = 1): string {
  return fraction === null ? MISSING : `${(fraction * 100).toFixed(decimals)}%`;
}

export function formatUptime(seconds: number | null): string {
  if (seconds === null) return MISSING;
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h ${minutes % 60}m`;
  if (hours >= 1) return `${hours}h ${minutes % 60}m`;
  return minutes >= 1 ? `${minutes}m` : 'Less than 1m';
}

export function formatFlag(flag: boolean | null): string {
  if (flag === null) return MISSING;
  return flag ? 'Yes' : 'No';
}

/** For a value of which less is better. A missing one has no colour. */
export function toneOf(value: number | null, warnFrom: number, badFrom: number) {
  if (value === null) return undefined;
  if (value >= badFrom) return 'bad';
  return value >= warnFrom ? 'warn' : 'good';
}
