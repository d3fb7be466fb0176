import { expect, it } from 'vitest';
import { faultOf } from '../downtime/expected';
import { isStillDown } from './membership';

const at = (time) => Date.parse(`2030-01-${time}:00Z`);
const siteWith = (schedule) => ({
  assignments: [],
  downtime: { schedules: [{ from: 0, schedule }], windows: [] },
});
const days = [0, 1, 2, 3, 4, 5, 6];
const solar = siteWith({ type: 'hours', timeZone: 'UTC', days, on: '06:00', off: '18:00' });

it.each([
  ['before dusk', solar, '01T17:30', '01T17:50', true],
  ['after dusk', solar, '01T17:30', '01T18:30', true],
  ['while it may be waking', solar, '01T17:30', '02T06:05', true],
  ['when it has not woken', solar, '01T17:30', '02T07:00', true],
  ['once it is online', solar, null, '02T07:00', false],
  ['once it came back and went off at dusk', solar, '01T18:00', '01T18:30', false],
  ['once it fails again the next day', solar, '02T09:00', '02T09:30', false],
  ['once it is used on demand', siteWith({ type: 'on_demand' }), '01T17:30', '01T17:50', false],
])(
  'knows whether a line that failed at 17:30 is awaited %s',
  (_, line, silentSince, time, isAwaited) => {
    const outage = silentSince && { kind: 'offline', start: at(silentSince) };
    const fault = outage && faultOf(line, outage, at(time));
    expect(isStillDown({ line, outage, fault }, at('01T17:30'), at(time))).toBe(isAwaited);
  },
);
