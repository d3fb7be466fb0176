import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';

export const UPTIME_TARGET = 99.9;
export const MAX_CYCLES_AGO = 12;

export const outageKindSchema = z.enum(['offline', 'no_service']);

export const cyclesAgoSchema = z
  .int()
  .min(0)
  .max(MAX_CYCLES_AGO)
  .default(0)
  .describe('0 is the current billing cycle');

export const uptimeSchema = z.object({
  upMs: z.number(),
  downMs: z.number(),
  unknownMs: z.number().describe('The portal was not collecting. It is neither up nor down'),
  expectedMs: z.number().describe('Off when it was expected to be. It is neither up nor down'),
  uptimePercent: z
    .number()
    .nullable()
    .describe('Of the known time, rounded down. Null without any'),
  meetsTarget: z.boolean().nullable(),
  outageCount: z.int(),
});
export type Uptime = z.infer<typeof uptimeSchema>;

const outageSchema = z.object({
  kind: outageKindSchema,
  start: z.string(),
  end: z.string().nullable(),
  downMs: z.number().describe('Within the cycle, without unknown or expected time'),
  cause: z.string().nullable().describe("The name of Starlink's last alert"),
});
export type LineOutage = z.infer<typeof outageSchema>;

const cycleSchema = z.object({ startDate: z.string(), endDate: z.string().describe('Excluded') });

const lineUptimeSchema = uptimeSchema.extend({
  cycles: z
    .array(cycleSchema)
    .describe('Those with a record, newest first. The position is `cyclesAgo`'),
  ongoing: outageSchema
    .nullable()
    .describe('The outage that the line is in now, whatever the cycle. Null if it is expected'),
  outages: z.array(outageSchema).describe('Newest first'),
  days: z
    .array(uptimeSchema.extend({ date: z.string().describe('A UTC day, YYYY-MM-DD') }))
    .describe('Every day of the cycle, oldest first. One still to come has no time'),
});
export type LineUptime = z.infer<typeof lineUptimeSchema>;

export const getLineUptime = defineOperation({
  id: 'getLineUptime',
  summary: "A line's uptime and outages in a billing cycle",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/uptime',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema, cyclesAgo: cyclesAgoSchema }),
  output: lineUptimeSchema,
  // Not `status`: in a large fleet that fires with every read, and this costs a read per day.
  topics: ['clients'],
});

export const outageOperations = [getLineUptime];
