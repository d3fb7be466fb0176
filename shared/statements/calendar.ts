import * as z from 'zod';
import { DAY, toIso } from '#shared/time/durations';

export const monthSchema = z.string().regex(/^20\d\d-(0[1-9]|1[0-2])$/, 'Give a month as YYYY-MM');

export const dateSchema = z.iso
  .date('Give a date as YYYY-MM-DD')
  .refine((date) => date.startsWith('20'), 'Give a date in this century');

/** A day is counted from 1970, in UTC. */
export function dayOf(dateOrMonth: string): number {
  return Math.floor(Date.parse(dateOrMonth) / DAY);
}

export function dateOf(day: number): string {
  return toIso(day * DAY).slice(0, 10);
}

export function monthAt(epochMs: number): string {
  return toIso(epochMs).slice(0, 7);
}

export function addMonths(month: string, count: number): string {
  const start = new Date(month);
  return monthAt(start.setUTCMonth(start.getUTCMonth() + count));
}

export function monthName(month: string): string {
  const options = { month: 'long', year: 'numeric', timeZone: 'UTC' } as const;
  return new Date(month).toLocaleDateString('en-US', options);
}
