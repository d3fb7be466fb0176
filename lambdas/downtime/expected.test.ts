import { expect, it } from 'vitest';
import type { Schedule } from '#shared/downtime/contracts';
import { MINUTE, toIso } from '#shared/time/durations';
import { expectedAt, faultOf, unexpectedParts, type Site } from './expected';

const at = (time: string) => Date.parse(`2030-${time}Z`);
const hours = (
  timeZone: string,
  on: string,
  off: string,
  days = [0, 1, 2, 3, 4, 5, 6],
): Schedule => ({
  type: 'hours',
  timeZone,
  days,
  on,
  off,
});
const siteWith = (schedule: Schedule, assignments: Site['assignments'] = []): Site => ({
  assignments,
  downtime: { schedules: [{ from: 0, schedule }], windows: [] },
});

/** On from 04:00 to 16:00 UTC. */
const DAYLIGHT = hours('Africa/Harare', '06:00', '18:00');
const solar = siteWith(DAYLIGHT);
const offline = (start: string) => ({ kind: 'offline' as const, start: at(start) });

it.each([
  ['in its own zone', DAYLIGHT, '03-05T20:00', '03-06T04:00'],
  ['at a half-hour offset', hours('Asia/Kolkata', '09:00', '17:00'), '03-05T20:00', '03-06T03:30'],
  ['as summer time starts', hours('Europe/London', '08:00', '18:00'), '03-30T20:00', '03-31T07:00'],
  ['as summer time ends', hours('Europe/London', '08:00', '18:00'), '10-26T20:00', '10-27T08:00'],
  ['on Monday', hours('UTC', '08:00', '18:00', [1, 2, 3, 4, 5]), '03-08T20:00', '03-11T08:00'],
  ['for a night shift', hours('UTC', '22:00', '06:00'), '03-05T06:00', '03-05T22:00'],
  [
    'across the date line',
    hours('Pacific/Kiritimati', '06:00', '18:00', [1]),
    '03-09T12:00',
    '03-10T16:00',
  ],
])('is due back %s', (_, schedule, now, due) => {
  expect(expectedAt(siteWith(schedule), at(now))?.until).toBe(at(due));
});

it('finds no fault in a night, and finds one once the site has had time to wake', () => {
  const dusk = offline('03-05T16:10');
  expect(faultOf(solar, dusk, at('03-06T04:14'))).toBeNull();
  expect(faultOf(solar, dusk, at('03-06T04:15'))).toEqual({
    since: at('03-06T04:00'),
    isOverdue: true,
    isQuiet: false,
  });
});

it('lets nightfall excuse a site that stopped a little early, and not one that broke at noon', () => {
  expect(faultOf(solar, offline('03-05T15:30'), at('03-05T20:00'))).toBeNull();
  expect(faultOf(solar, offline('03-05T10:00'), at('03-05T20:00'))).toEqual({
    since: at('03-05T10:00'),
    isOverdue: false,
    isQuiet: true,
  });
});

it('excuses a backup link for being off, and not for being disabled', () => {
  const backup = siteWith({ type: 'on_demand' });
  const [outage, now] = [offline('01-01T00:00'), at('03-05T20:00')];
  expect(faultOf(backup, outage, now)).toBeNull();
  expect(faultOf(backup, { ...outage, kind: 'no_service' }, now)?.since).toBe(outage.start);
});

it("ends one client's hours when the line goes to another", () => {
  const handover = toIso(at('03-05T22:00'));
  const site = siteWith(DAYLIGHT, [
    { assignmentId: '1', clientId: 'first', from: toIso(0), to: handover },
    { assignmentId: '2', clientId: 'second', from: handover, to: null },
  ]);
  expect(expectedAt(site, at('03-05T21:00'))).not.toBeNull();
  expect(expectedAt(site, at('03-05T23:00'))).toBeNull();
});

it.each([
  ['a night', '03-05T16:30', '03-06T03:30', []],
  ['a night that overruns by minutes', '03-05T15:58', '03-06T04:03', []],
  ['a late morning', '03-05T16:30', '03-06T05:30', [90]],
  ['a lost day', '03-05T16:30', '03-07T04:20', [720, 20]],
])('counts the unexpected minutes of %s', (_, start, end, minutes) => {
  const month = { from: at('03-01T00:00'), to: at('04-01T00:00') };
  const parts = unexpectedParts(solar, { ...offline(start), end: at(end) }, month);
  expect(parts.map(({ from, to }) => (to - from) / MINUTE)).toEqual(minutes);
});
