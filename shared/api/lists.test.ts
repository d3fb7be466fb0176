import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sortBy } from './lists';

it('sorts numbers in names by size, ignores case and accents, and puts missing values last', () => {
  const names = ['Site 10', null, 'site 2', 'Évora', 'evora', 'Zomba', ''];
  const sorted = (order) => sortBy(names, (name) => name, order);
  expect(sorted('asc')).toEqual(['', 'Évora', 'evora', 'site 2', 'Site 10', 'Zomba', null]);
  expect(sorted('desc')).toEqual(['Zomba', 'Site 10', 'site 2', 'Évora', 'evora', '', null]);
});

it('orders any texts as the collator does, and leaves equal ones as they came', () => {
  const { compare } = new Intl.Collator('en', { numeric: true, sensitivity: 'base' });
  const text = fc.string({ unit: fc.constantFrom(...'aAáb 019-'), maxLength: 4 });
  fc.assert(
    fc.property(fc.array(text, { maxLength: 40 }), (texts) => {
      expect(sortBy(texts, (each) => each)).toEqual(texts.toSorted(compare));
    }),
  );
});
