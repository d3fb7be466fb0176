import { format, formatDistanceToNowStrict } from 'date-fns';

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

/** In the viewer's time zone. */
export function formatDateTime(time: string | number): string {
  return format(time, "MMM d, yyyy 'at' h:mm a");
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
