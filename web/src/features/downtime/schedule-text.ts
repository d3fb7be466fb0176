import type { Schedule } from '#shared/downtime/contracts';

/** Monday first. The value is the contract's. */
export const WEEK = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'].map((name, position) => ({
  name,
  day: (position + 1) % 7,
}));

export function describeSchedule(schedule: Schedule): string {
  if (schedule.type === 'always') return 'Always on';
  if (schedule.type === 'on_demand') return 'Used on demand, so it may be off at any time';
  const { days, on, off, timeZone } = schedule;
  const names = WEEK.filter(({ day }) => days.includes(day)).map(({ name }) => name);
  const when = names.length === WEEK.length ? 'every day' : `on ${names.join(', ')}`;
  return `On from ${on} to ${off}${off > on ? '' : ' the next day'}, ${when} (${timeZone})`;
}
