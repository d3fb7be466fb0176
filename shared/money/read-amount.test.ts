import { expect, it } from 'vitest';
import { amountReader, readAmount } from './read-amount';

it.each([
  ['123,00', '123.00'],
  ['1 250.00', '1250.00'],
  ['1\u202f250,5 €', '1250.5'],
  ['1.250,00', '1250.00'],
  ['$1,250,000', '1250000'],
  ['CHF 1’250.00', '1250.00'],
  ['1,25,000.00', '125000.00'],
  ['0,925', '0.925'],
  ['.5', '0.5'],
  ['(12.50)', '-12.50'],
  ['12,50-', '-12.50'],
  ['−$3', '-3'],
])('reads %s', (text, amount) => expect(readAmount(text)).toEqual({ amount }));

it.each(['', '-', '--1', '12k', '1,2,3', '12 50', '1e3', '1.250.00'])('refuses "%s"', (text) =>
  expect(readAmount(text)).toMatchObject({ choices: [] }),
);

it('asks about 1,250', () => {
  expect(readAmount('1,250')).toEqual({
    error: 'Is "1,250" 1250 or 1.25?',
    choices: ['1250', '1.25'],
  });
});

it('takes the mark that one amount proves for the whole column', () => {
  expect(amountReader(['1,250', '3.50']).read('1,250')).toEqual({ amount: '1250' });
  expect(amountReader(['1,250', '3,50']).read('1,250')).toEqual({ amount: '1.250' });
  expect(amountReader(['1,250', '3,50', '3.50']).mark).toBeNull();
});
