import { expect, it } from 'vitest';
import { isHeld, NO_HOLD, stepDue } from './schedule';

const invoice = { date: '2027-03-01', dueDate: '2027-03-10' };

it.each([
  ['nothing before the first step', '2027-03-06', undefined, null],
  ['an early step', '2027-03-07', undefined, -3],
  ['nothing twice', '2027-03-10', '2027-03-07', null],
  ['the next step', '2027-03-11', '2027-03-07', 1],
  ['only the latest of missed steps', '2027-04-20', undefined, 7],
  ['nothing for a step added before the last reminder', '2027-04-21', '2027-04-20', null],
])('gives %s', (_name, today, lastSentOn, step) => {
  expect(stepDue([-30, -3, 1, 7], invoice, today, lastSentOn)).toBe(step);
});

it('holds a promise through its last day', () => {
  const hold = { ...NO_HOLD, promisedOn: '2027-03-10' };
  expect([isHeld(hold, '2027-03-10'), isHeld(hold, '2027-03-11')]).toEqual([true, false]);
  expect(isHeld({ ...hold, isExempt: true }, '2030-01-01')).toBe(true);
});
