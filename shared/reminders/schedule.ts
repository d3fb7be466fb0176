import * as z from 'zod';
import type { Standing } from '#shared/ledger/standing';
import { dateSchema, dayOf } from '#shared/statements/calendar';

const day = z
  .int('Enter whole numbers of days, such as -3, 1, 7')
  .min(-60, 'A reminder is at most 60 days early')
  .max(365, 'A reminder is at most 365 days late');

export const scheduleSchema = z.object({
  isOn: z.boolean(),
  days: z
    .array(day)
    .min(1, 'Enter at least one day')
    .max(12, 'Enter at most 12 days')
    .describe("Days after an invoice's due date. A negative number is before it"),
});
export type Schedule = z.infer<typeof scheduleSchema>;

export const DEFAULT_SCHEDULE: Schedule = { isOn: false, days: [1, 7, 14] };

/** What keeps reminders and suspension away from a client. */
export const holdSchema = z.object({
  promisedOn: dateSchema.nullable().describe('The day by which the client has promised to pay'),
  isExempt: z.boolean(),
  note: z.string().trim().max(200, 'Use at most 200 characters'),
});
export type Hold = z.infer<typeof holdSchema>;

export const NO_HOLD: Hold = { promisedOn: null, isExempt: false, note: '' };

export function isHeld(hold: Hold | null | undefined, today: string): boolean {
  return Boolean(hold && (hold.isExempt || (hold.promisedOn && hold.promisedOn >= today)));
}

export function daysLate({ dueDate }: Pick<Standing, 'dueDate'>, today: string): number {
  return dayOf(today) - dayOf(dueDate);
}

/**
 * The latest step that an invoice has reached, so that missed ones do not arrive in a bunch. None
 * falls on the day of issue, or on or before `lastSentOn`, which matters once the schedule changes.
 */
export function stepDue(
  days: number[],
  invoice: Pick<Standing, 'date' | 'dueDate'>,
  today: string,
  lastSentOn = invoice.date,
): number | null {
  const covered = daysLate(invoice, lastSentOn);
  const reached = days.filter((step) => step > covered && step <= daysLate(invoice, today));
  return reached.length > 0 ? Math.max(...reached) : null;
}
