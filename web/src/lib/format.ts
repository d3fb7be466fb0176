import { formatDistanceToNowStrict } from 'date-fns';

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** For nouns whose plural adds an s. */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** For bill dates and cycles, which are the same day for every viewer. */
export function formatUtcDate(time: string | number): string {
  return new Date(time).toLocaleDateString('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
}

// Not date-fns's `format`, which would add 3 KB to the script that every page starts with.
const DATE = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium' });
const TIME = new Intl.DateTimeFormat('en-US', { timeStyle: 'short' });

/** Some browsers put a narrow space before AM and PM. */
const clockOf = (at: Date) => TIME.format(at).replace(/\s/, ' ');

/** In the viewer's time zone. */
export function formatDateTime(time: string | number): string {
  const at = new Date(time);
  return `${DATE.format(at)} at ${clockOf(at)}`;
}

/** The end of a period, without its date if that is the start's. */
export function formatEnd(start: string, end: string): string {
  const at = new Date(end);
  return DATE.format(at) === DATE.format(new Date(start)) ? clockOf(at) : formatDateTime(end);
}

export function formatAgo(time: string | number): string {
  const isRecent = Date.now() - new Date(time).getTime() < 60_000;
  return isRecent ? 'just now' : formatDistanceToNowStrict(time, { addSuffix: true });
}

export function lineName(line: { nickname: string | null }): string {
  return line.nickname ?? 'Unnamed Service Line';
}

/** With its role, once the router has reported whether it repeats another. */
export function routerName(routerId: string, isRepeater: boolean | null = null): string {
  const name = `Router - ${routerId.slice(-8)}`;
  return isRepeater === null ? name : `${name} (${isRepeater ? 'Mesh' : 'Main'})`;
}
