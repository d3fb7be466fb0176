import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { totalsOf } from './totals';

const at = (taxRate: string, ...amounts: string[]) =>
  amounts.map((amount) => ({ amount, taxRate }));

describe('the worked examples of the European invoice standard', () => {
  it('rounds once for ten lines, where rounding each would give 190.88', () => {
    const amounts = '140.80 16.16 167.64 88.74 36.75 56.50 83.34 190.31 64.21 64.46'.split(' ');
    expect(totalsOf(at('21', ...amounts), 'EUR')).toMatchObject({
      net: '908.91',
      tax: '190.87',
      total: '1099.78',
    });
  });

  it('rounds a half away from zero, in both directions', () => {
    expect(totalsOf(at('25', '1460.50'), 'NOK').tax).toBe('365.13');
    expect(totalsOf(at('25', '-625743.54'), 'DKK').tax).toBe('-156435.89');
  });
});

it("taxes each rate apart, in the currency's own unit", () => {
  expect(totalsOf([...at('8', '1006'), ...at('10', '1005')], 'JPY')).toEqual({
    net: '2011',
    taxes: [
      { rate: '10', base: '1005', tax: '101' },
      { rate: '8', base: '1006', tax: '80' },
    ],
    tax: '181',
    total: '2192',
  });
});

it('gives back exactly the total when every line is credited, in any order and grouping', () => {
  const line = fc.record({
    amount: fc.integer({ min: -50_000, max: 500_000 }).map((cents) => (cents / 100).toFixed(2)),
    taxRate: fc.constantFrom('0', '7.7', '15.5', '21'),
    note: fc.nat(11),
  });
  const cents = (amount: string) => Math.round(Number(amount) * 100);
  const property = fc.property(fc.array(line, { minLength: 1, maxLength: 30 }), (lines) => {
    const notes = Array.from({ length: 12 }, (_, note) =>
      totalsOf(
        lines.filter((each) => each.note === note),
        'USD',
        lines.filter((each) => each.note < note),
      ),
    );
    for (const figure of ['net', 'tax', 'total'] as const) {
      const credited = notes.reduce((sum, note) => sum + cents(note[figure]), 0);
      expect(credited).toBe(cents(totalsOf(lines, 'USD')[figure]));
    }
  });
  fc.assert(property, { seed: 15, numRuns: 300 });
});
