import { expect, test } from 'vitest';
import { ringShares } from './ring-shares';

test('one down line in ten is a tenth of the ring', () => {
  expect(ringShares([1, 0, 9])).toEqual([0.1, 0, 0.9]);
});

test('a very small share can still be seen', () => {
  const [down, other, up] = ringShares([1, 0, 999]);
  expect(down).toBeGreaterThan(0.04);
  expect(other).toBe(0);
  expect(down + up).toBeCloseTo(1);
});
