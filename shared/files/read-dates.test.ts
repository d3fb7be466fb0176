import { expect, it } from 'vitest';
import { dateReader } from './read-dates';

function readAll(column, order) {
  const { read } = dateReader(column, order);
  return column.map(read).map(({ error, at, day }) => error ?? at ?? day);
}

it.each([
  ['14/03/2026', '2026-03-14'],
  ['3/14/26', '2026-03-14'],
  ['1-Dec-26', '2026-12-01'],
  ['Saturday, March 14th, 2026', '2026-03-14'],
  ['14. März 2026', '2026-03-14'],
  ['20260314', '2026-03-14'],
  ['5/5/26', '2026-05-05'],
  ['46095', '2026-03-14'],
  ['46095.75', '2026-03-14T18:00:00.000Z'],
  ['3/14/2026 12:05 AM', '2026-03-14T00:05:00.000Z'],
  ['2026-03-14T01:00:00+02:00', '2026-03-13T23:00:00.000Z'],
])('reads %s', (text, expected) => expect(readAll([text])).toEqual([expected]));

it.each(['2026', '31/02/2026', '2026-03-14 25:00', 'March 2026', '1/2/202', 'soon'])(
  'refuses %s',
  (text) => expect(readAll([text])[0]).toContain('is not a date'),
);

it('takes the order that one date proves for the whole column', () => {
  expect(readAll(['12/1/26', '14/03/2026'])[0]).toBe('2026-01-12');
  expect(readAll(['12/1/2026 9:30', '3/14/2026'])[0]).toBe('2026-12-01T09:30:00.000Z');
});

it('asks when nothing proves the order, or dates disagree', () => {
  expect(readAll(['12/1/26'])[0]).toContain('choose the date order');
  expect(readAll(['12/1/26', '14/3/26', '3/14/26'])[0]).toContain('choose the date order');
  expect(readAll(['12/1/26', '14/3/26'], 'month-first')).toEqual([
    '2026-12-01',
    expect.stringContaining('not a month-first date'),
  ]);
});
