import * as z from 'zod';
import { lastReportMailSchema } from '#shared/service-report/contracts';
import { addMonths, monthAt } from '#shared/statements/calendar';
import { DAY } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';

const readerSchema = z.object({
  clientId: z.string(),
  userId: z.string(),
  nextMonth: z.string(),
  /** How often that month's e-mail has certainly not left. */
  failures: z.int(),
  last: lastReportMailSchema.nullable(),
});
export type Reader = z.infer<typeof readerSchema>;

export const readers = defineEntity({
  name: "User who gets a client's monthly service report",
  pk: 'REPORT_READERS',
  sk: '{clientId}#{userId}',
  schema: readerSchema,
  bound: 'A few fixed fields',
});

/** The newest month whose report is due. It waits a day, for Starlink's figures of the last one. */
export const monthDueAt = (now: number) => addMonths(monthAt(now - DAY), -1);
