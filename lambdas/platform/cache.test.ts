import { afterEach, expect, it, vi } from 'vitest';
import { Cache } from './cache';

afterEach(() => vi.useRealTimers());

const count = (previous = 0) => previous + 1;

it('loads once per stamp, and offers the value that it replaces', async () => {
  const cache = new Cache(1000);
  expect(await cache.get('a', count, 1)).toBe(1);
  expect(await cache.get('a', count, 1)).toBe(1);
  expect(await cache.get('a', count, 2)).toBe(2);
  expect(await cache.get('b', count, 2)).toBe(1);
});

it('keeps nothing of an expired value, even under the same stamp', async () => {
  vi.useFakeTimers();
  const cache = new Cache(1000);
  await cache.get('a', () => 40, 1);
  vi.advanceTimersByTime(1000);
  expect(await cache.get('a', count, 1)).toBe(1);
});

it('does not keep a failure', async () => {
  const cache = new Cache(1000);
  await expect(cache.get('a', () => Promise.reject(new Error('down')))).rejects.toThrow('down');
  expect(await cache.get('a', count)).toBe(1);
});

it('loads once for callers who ask together, unless their stamps differ', async () => {
  const cache = new Cache(1000);
  let loads = 0;
  const load = async () => ++loads;
  const asked = [1, 1, 2].map((stamp) => cache.get('a', load, stamp));
  expect(await Promise.all(asked)).toEqual([1, 1, 2]);
});

it('keeps nothing of a load that began before its key was forgotten', async () => {
  const cache = new Cache(1000);
  const earlier = cache.get('a', async () => 'old');
  cache.forget('a');
  await earlier;
  expect(await cache.get('a', () => 'new')).toBe('new');
});
