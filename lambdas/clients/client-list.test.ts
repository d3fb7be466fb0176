import { expect, it } from 'vitest';
import { changedPrefixes } from './client-list';

const before = { version: 7, c_0a: 2, c_ff: 1 };

it('names the prefixes whose counters moved', () => {
  expect(changedPrefixes(before, { version: 10, c_0a: 4, c_ff: 1, c_3b: 1 })).toEqual(['0a', '3b']);
});

it('gives up when an earlier release changed a client too', () => {
  expect(changedPrefixes(before, { version: 9, c_0a: 3, c_ff: 1 })).toBeNull();
  expect(changedPrefixes(before, { ...before, version: 8 })).toBeNull();
});

it('gives up when the table was restored to an earlier state', () => {
  expect(changedPrefixes(before, { version: 6, c_0a: 1, c_ff: 1 })).toBeNull();
});
