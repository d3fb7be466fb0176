import { expect, it } from 'vitest';
import { differenceFrom } from './plan';

const plan = {
  productId: 'block',
  price: [{ amount: '25.00', currency: 'USD' }],
  applies: 'now',
  kits: [{ terminalId: '0a-1b', kitSerial: 'KIT1' }],
};

it.each([
  [{}],
  [plan],
  [{ price: [{ amount: '25.0', currency: 'USD' }] }],
  [{ kits: [{ terminalId: 'ut0A-1B' }] }],
])('finds no difference from %j', (shown) => {
  expect(differenceFrom(shown, plan)).toBeNull();
});

it.each([
  [{ price: [{ amount: '25.00', currency: 'EUR' }] }, 'cost 25.00 USD, not 25.00 EUR'],
  [{ price: [] }, 'not nothing'],
  [{ productId: 'other' }, 'for block, not other'],
  [{ applies: 'next_bill_date' }, 'apply now'],
  [{ kits: [{ terminalId: '0a-2c' }] }, 'KIT1'],
  [{ kits: [] }, 'KIT1'],
])('names the difference from %j', (shown, words) => {
  expect(differenceFrom(shown, plan)).toContain(words);
});

it('does not take an unknown price for the one that was shown', () => {
  expect(differenceFrom(plan, { ...plan, price: null })).toContain('an unknown amount');
});
