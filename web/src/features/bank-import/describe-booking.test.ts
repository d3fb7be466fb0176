import { expect, it } from 'vitest';
import { describeBooking } from './describe-booking';

it.each([
  [[true, true], '2 payments booked'],
  [[false], '1 payment not confirmed. Each row says why'],
  [[true, false, true], '2 payments booked, and 1 not confirmed. Each row says why'],
])('says what became of %j', (results, text) => {
  expect(describeBooking(results)).toBe(text);
});
