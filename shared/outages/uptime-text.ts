import { DAY, HOUR, MINUTE, SECOND } from '#shared/time/durations';
import { UPTIME_TARGET, type Uptime } from './contracts';

export function formatUptimePercent({ uptimePercent }: Uptime): string {
  return uptimePercent === null ? 'Unknown' : `${uptimePercent}%`;
}

export function targetText({ meetsTarget }: Uptime): string {
  if (meetsTarget === null) return 'No known time';
  return `${meetsTarget ? 'Meets' : 'Below'} ${UPTIME_TARGET}%`;
}

/** To the minute, for a notice, whose reader's time zone is unknown. */
export function formatUtc(time: string): string {
  return `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;
}

/** In its two largest units. */
export function formatSpan(ms: number): string {
  if (ms === 0) return 'None';
  if (ms < MINUTE) return `${Math.ceil(ms / SECOND)} s`;
  const rounded = Math.round(ms / MINUTE) * MINUTE;
  const minutes = `${(rounded % HOUR) / MINUTE} min`;
  const hours = `${Math.floor((rounded % DAY) / HOUR)} h`;
  if (rounded < HOUR) return minutes;
  return rounded < DAY ? `${hours} ${minutes}` : `${Math.floor(rounded / DAY)} d ${hours}`;
}

/** For a spreadsheet. */
export function inMinutes(ms: number): number {
  return Math.round((100 * ms) / MINUTE) / 100;
}
