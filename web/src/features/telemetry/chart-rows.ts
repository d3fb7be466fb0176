import type { Chart, Metric } from '#shared/telemetry/contracts';
import { SECOND } from '#shared/time/durations';

export type Statistic = 'mean' | 'max';

/** Readings come about every 15 seconds, so one empty bucket of that size is not yet a gap. */
const JITTER = 30 * SECOND;

/** The points, with a row of nulls wherever readings are missing between two. */
export function chartRows(chart: Chart, metrics: Metric[], statistic: Statistic, factor: number) {
  const { points, bucketMs } = chart;
  return points.flatMap((point, position) => {
    const values = metrics.map((metric) => point[metric] && point[metric][statistic] * factor);
    const row = { at: point.at, values };
    const next = points[position + 1];
    const isBeforeGap = next && next.at - point.at > Math.max(bucketMs, JITTER);
    return isBeforeGap
      ? [row, { at: point.at + bucketMs, values: metrics.map(() => null) }]
      : [row];
  });
}

/** Over all the readings in the chart. Null where it has none. */
export function overall({ points }: Chart, metric: Metric) {
  const figures = points.flatMap((point) => point[metric] ?? []);
  const count = figures.reduce((total, each) => total + each.count, 0);
  if (count === 0) return null;
  const sum = figures.reduce((total, each) => total + each.mean * each.count, 0);
  return { mean: sum / count, max: Math.max(...figures.map((each) => each.max)) };
}
