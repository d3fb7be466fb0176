import { format, formatDistanceToNowStrict } from 'date-fns';

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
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
