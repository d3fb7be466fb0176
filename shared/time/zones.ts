import { DAY, HOUR, MINUTE } from './durations';

/** Making one is slow, and each line with operating hours is checked whenever it is read. */
const formats = new Map<string, Intl.DateTimeFormat>();

function formatIn(timeZone: string): Intl.DateTimeFormat {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  formats.set(timeZone, format);
  return format;
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(formatIn(timeZone));
  } catch {
    return false;
  }
}

function offsetAt(timeZone: string, at: number): number {
  const text = formatIn(timeZone).format(at);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d\d):(\d\d)/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}

/** Asking Intl is slow. */
const instants = new Map<string, number>();
const MAX_KEPT = 50_000;

/**
 * When a zone's clocks show `wall`, which is written as if it were UTC. A time that the clocks skip
 * moves on by the skip, and one that they show twice is the first.
 */
export function instantOf(timeZone: string, wall: number): number {
  const key = `${timeZone} ${wall}`;
  const kept = instants.get(key);
  if (kept !== undefined) return kept;
  const earlier = wall - offsetAt(timeZone, wall - DAY);
  const later = wall - offsetAt(timeZone, wall + DAY);
  const instant = [earlier, later].find((at) => at + offsetAt(timeZone, at) === wall) ?? earlier;
  if (instants.size >= MAX_KEPT) instants.clear();
  instants.set(key, instant);
  return instant;
}
