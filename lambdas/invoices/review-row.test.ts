import { expect, it } from 'vitest';
import { changesSince } from './review-row';

const usd = (amount: string) => [{ amount, currency: 'USD' }];

it.each([
  [null, usd('100'), []],
  [usd('100'), usd('119'), []],
  [usd('100'), usd('120'), ['Up 20% on last month']],
  [usd('100'), usd('-50'), ['Down 150% on last month']],
  [
    [...usd('900'), { amount: '10', currency: 'EUR' }],
    [...usd('900'), { amount: '20', currency: 'EUR' }],
    ['Up 100% on last month, for what is priced in EUR'],
  ],
  [usd('-50'), usd('50'), ['Up 200% on last month']],
  [[], usd('100'), ['Not billed last month']],
  [usd('100'), usd('0.00'), ['Billed last month, and nothing this month']],
  [usd('9'), [...usd('9'), { amount: '5', currency: 'EUR' }], ['No charges in EUR last month']],
])('compares %j with %j', (before, now, notes) => {
  expect(changesSince(before, now)).toEqual(notes);
});
