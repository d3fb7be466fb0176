import * as z from 'zod';
import { DAY, HOUR, MINUTE, SECOND } from '#shared/time/durations';

export const rangeSchema = z.enum(['15m', '1h', '12h', '24h', '3d', '7d', '14d', '30d']);
export type Range = z.infer<typeof rangeSchema>;

/** The three longest share a bucket, so that one burst looks the same in each. */
export const RANGES: Record<Range, { label: string; spanMs: number; bucketMs: number }> = {
  '15m': { label: '15 minutes', spanMs: 15 * MINUTE, bucketMs: 15 * SECOND },
  '1h': { label: '1 hour', spanMs: HOUR, bucketMs: 30 * SECOND },
  '12h': { label: '12 hours', spanMs: 12 * HOUR, bucketMs: 5 * MINUTE },
  '24h': { label: '24 hours', spanMs: DAY, bucketMs: 5 * MINUTE },
  '3d': { label: '3 days', spanMs: 3 * DAY, bucketMs: 15 * MINUTE },
  '7d': { label: '7 days', spanMs: 7 * DAY, bucketMs: HOUR },
  '14d': { label: '14 days', spanMs: 14 * DAY, bucketMs: HOUR },
  '30d': { label: '30 days', spanMs: 30 * DAY, bucketMs: HOUR },
};

/** The start of the bucket, hour or UTC day that holds a time. */
export function floorTo(epochMs: number, widthMs: number): number {
  return Math.floor(epochMs / widthMs) * widthMs;
}
