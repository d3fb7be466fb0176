import { expect, it } from 'vitest';
import { toIso } from '#shared/time/durations';
import { billDayOf, cycleOf } from './billing-cycles';

it.each([
  ['2027-01-15', '2027-02-15', '2027-03-15', 0, ['2027-03-15', '2027-04-15']],
  ['2027-01-20', '2027-02-15', '2027-03-14', 2, ['2026-12-15', '2027-01-15']],
  ['2027-01-31', '2027-02-28', '2027-03-10', 0, ['2027-02-28', '2027-03-31']],
])('from a cycle of %s to %s, finds on %s the one %i back', (from, to, today, ago, expected) => {
  const billDay = billDayOf({ from: Date.parse(from), to: Date.parse(to) });
  const cycle = cycleOf(billDay, Date.parse(today), ago);
  expect([cycle.from, cycle.to].map((at) => toIso(at).slice(0, 10))).toEqual(expected);
});
