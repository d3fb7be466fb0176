import fc from 'fast-check';
import { expect, it } from 'vitest';
import { splitIntoParts } from './parts';

it('keeps every value in order, in parts of at most 100,000 characters', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(60_000)), (lengths) => {
      const values = lengths.map((length) => 'x'.repeat(length));
      const parts = splitIntoParts(values);
      expect(parts.flat()).toEqual(values);
      for (const part of parts) expect(JSON.stringify(part).length).toBeLessThanOrEqual(100_000);
    }),
  );
});

it('counts the brackets, quotes and commas', () => {
  const first = 'x'.repeat(99_993);
  expect(splitIntoParts([first, ''])).toHaveLength(1);
  expect(splitIntoParts([first, 'x'])).toHaveLength(2);
});
