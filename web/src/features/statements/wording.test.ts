import { expect, it } from 'vitest';
import { formatBasis } from './wording';

const adjustment = { kind: 'recurring_data', unitPrice: '35', currency: 'USD', isAdjustment: true };

it.each([
  [{ quantity: 0, blockCount: 4, daysCharged: -2 }, '4 × $35.00 a month, -2 days'],
  [{ quantity: -4, daysCharged: -30 }, '4 × $35.00 a month, -30 days'],
  [{ quantity: 0.25, daysCharged: 0 }, '0.25 × $35.00 a month'],
  [{ quantity: 1, daysCharged: 1, discountPercent: '10' }, '$35.00 a month, 1 day, less 10%'],
])('explains %o', (figures, text) => {
  expect(formatBasis({ ...adjustment, ...figures })).toBe(text);
});
