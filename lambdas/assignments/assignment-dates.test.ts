import { expect, it } from 'vitest';
import { afterLastChange, checkPeriod } from './assignment-dates';

const AFTERNOON = '2027-03-11T14:03:20.000Z';

it.each([
  ['2027-03-11T00:00:00.000Z', AFTERNOON],
  ['2027-03-11T09:00:00.000Z', '2027-03-11T09:00:00.000Z'],
  ['2027-03-10T00:00:00.000Z', '2027-03-10T00:00:00.000Z'],
])("reads %s, beside that afternoon's change, as %s", (time, read) => {
  expect(afterLastChange(time, AFTERNOON)).toBe(read);
});

it('words the time of an overlap for people', () => {
  const period = { from: '2027-03-10T00:00:00.000Z', to: null };
  expect(() => checkPeriod(period, { previous: { to: AFTERNOON } })).toThrow(
    'This line had another client until 11 Mar 2027, 14:03 UTC',
  );
});
