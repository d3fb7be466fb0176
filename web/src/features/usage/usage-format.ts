/** Starlink bills by UTC days, so they read the same wherever the viewer is. */
export function formatDay(time: string): string {
  return new Date(time).toLocaleDateString('en-US', {
    timeZone: 'UTC',
    month: 'short',
    day: 'numeric',
  });
}
