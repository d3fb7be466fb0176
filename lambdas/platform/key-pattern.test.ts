import { expect, it } from 'vitest';
import { KeyPattern } from './key-pattern';

const shard = new KeyPattern('FLEET#{account}#{shard}');

it('fills a key and reads its parts back', () => {
  expect(shard.fill({ account: 'ACC-1', shard: 0 })).toBe('FLEET#ACC-1#0');
  expect(shard.read('FLEET#ACC-1#0')).toEqual({ account: 'ACC-1', shard: '0' });
  expect(shard.read('FLEET')).toBeNull();
});

it('gives the start of a key whose last parts are missing, and refuses to call it whole', () => {
  expect(shard.start({ account: 'ACC-1' })).toEqual({ text: 'FLEET#ACC-1#', isWhole: false });
  expect(() => shard.fill({ account: 'ACC-1' })).toThrow('lacks a part');
});

it.each([
  ['LINE', 'LINE', true],
  ['LINE', 'LINE_INDEXES', false],
  ['{id}', 'VERSION', true],
  ['LINE#{id}', 'LINE#{id}#NOTE', true],
  ['LINE#{id}', 'LINES#{id}', false],
  ['{id}#A', '{id}#B', false],
  ['FLEET', 'FLEET#{account}', false],
  ['A#{accountNumber}', 'A#{accountNumber}#open', false],
  ['A#{accountNumber}#{month}', 'A#{accountNumber}#open', true],
])('says whether %s and %s can be the same key', (one, other, expected) => {
  expect(new KeyPattern(one).overlaps(new KeyPattern(other))).toBe(expected);
  expect(new KeyPattern(other).overlaps(new KeyPattern(one))).toBe(expected);
});
