export function planType(isMobile: boolean | null): string {
  if (isMobile === null) return 'Unknown';
  return isMobile ? 'Mobile' : 'Fixed';
}

const utcDay = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });

/** Starlink bills by UTC days, so every viewer sees the same date. */
export function formatBillDate(date: string): string {
  return utcDay.format(new Date(date));
}
