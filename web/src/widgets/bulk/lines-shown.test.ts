import { expect, it } from 'vitest';
import { linesShown } from './lines-shown';

const many = (count, fields) => Array.from({ length: count }, () => fields);
const warned = { isSkipped: false, warning: 'Topped up an hour ago' };
const changing = { isSkipped: false };
const skipped = { isSkipped: true };

it('lists the lines that will change before those that are skipped', () => {
  expect(linesShown([warned, skipped, changing])).toEqual([warned, changing, skipped]);
});

it('keeps room for skipped lines in a long list', () => {
  expect(linesShown([...many(150, skipped), ...many(150, changing)])).toEqual([
    ...many(80, changing),
    ...many(20, skipped),
  ]);
});

it('fills the list with whichever kind there is', () => {
  expect(linesShown(many(150, changing))).toEqual(many(100, changing));
  expect(linesShown([...many(150, skipped), changing])).toEqual([changing, ...many(99, skipped)]);
});
