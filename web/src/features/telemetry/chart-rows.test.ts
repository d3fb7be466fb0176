import { expect, it } from 'vitest';
import { chartRows, overall } from './chart-rows';

const point = (second, mean, count = 1) => ({
  at: second * 1000,
  latency: mean === null ? null : { count, mean, max: mean + 1 },
});
const drawn = (bucketMs, points) =>
  chartRows({ bucketMs, points }, ['latency'], 'mean', 1).map((row) => row.values[0]);

it('breaks the line at a null reading and at missing buckets, and not at a zero', () => {
  const points = [point(0, 20), point(60, null), point(120, 0), point(180, 30), point(300, 40)];
  expect(drawn(60_000, points)).toEqual([20, null, 0, 30, null, 40]);
});

it('draws through one missed sample, and not through two', () => {
  expect(drawn(15_000, [point(0, 20), point(30, 21), point(75, 22)])).toEqual([20, 21, null, 22]);
});

it('weighs the average by the readings in each bucket', () => {
  const points = [point(0, 10, 3), point(60, null), point(120, 50, 1)];
  expect(overall({ points }, 'latency')).toEqual({ mean: 20, max: 51 });
  expect(overall({ points: [point(0, null)] }, 'latency')).toBeNull();
});
