import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { isTimeZone } from '#shared/time/zones';

const clockSchema = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time such as 06:30');

const hoursSchema = z.object({
  type: z.literal('hours'),
  timeZone: z.string().max(64).refine(isTimeZone, 'Give a time zone such as Africa/Nairobi'),
  days: z
    .array(z.int().min(0).max(6))
    .min(1, 'Choose at least one day')
    .max(7)
    .describe('The days on which it comes on. 0 is Sunday'),
  on: clockSchema,
  off: clockSchema.describe('On the next day, unless it is later than `on`'),
});
export type OperatingHours = z.infer<typeof hoursSchema>;

export const scheduleSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('always') }),
  z.object({ type: z.literal('on_demand') }),
  hoursSchema,
]);
export type Schedule = z.infer<typeof scheduleSchema>;

/** As a line stores it, in epoch milliseconds. Past entries stay, so that past uptime does. */
export const storedDowntimeSchema = z.object({
  /** Oldest first. Each holds until the next. */
  schedules: z.array(z.object({ from: z.number(), schedule: scheduleSchema })),
  windows: z.array(
    z.object({
      windowId: z.string(),
      setAt: z.number(),
      from: z.number(),
      to: z.number(),
      reason: z.string(),
    }),
  ),
});
export type StoredDowntime = z.infer<typeof storedDowntimeSchema>;

const downtimeSchema = z.object({
  schedule: scheduleSchema,
  windows: z
    .array(z.object({ windowId: z.string(), from: z.string(), to: z.string(), reason: z.string() }))
    .describe('Maintenance that is under way or to come, soonest first'),
  expectedNow: z
    .object({ reason: z.string(), until: z.string().nullable() })
    .nullable()
    .describe('Set while the line may be off'),
});
export type Downtime = z.infer<typeof downtimeSchema>;

const lineInput = z.object({ serviceLineNumber: lineNumberSchema });

export const getDowntime = defineOperation({
  id: 'getDowntime',
  summary: 'When a line is expected to be off',
  method: 'GET',
  path: '/lines/{serviceLineNumber}/downtime',
  permission: 'lines:read',
  input: lineInput,
  output: downtimeSchema,
  topics: ['lines', 'clients'],
});

export const setSchedule = defineOperation({
  id: 'setSchedule',
  summary: 'Expect a line to be on always, in its operating hours, or on demand',
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/downtime/schedule',
  permission: 'fleet:manage',
  input: lineInput.extend({
    schedule: scheduleSchema,
    daysBack: z
      .int()
      .min(0)
      .max(31)
      .default(0)
      .describe("Counts uptime by it from so many days ago, but not in an earlier client's time"),
  }),
  output: downtimeSchema,
  topics: ['lines', 'alerts'],
});

const timeSchema = z.iso.datetime({ offset: true, error: 'Give a date and time' });

export const addMaintenance = defineOperation({
  id: 'addMaintenance',
  summary: 'Plan a time in which a line may be off',
  method: 'POST',
  path: '/lines/{serviceLineNumber}/downtime/windows',
  permission: 'fleet:manage',
  input: lineInput.extend({
    requestId: z.string().min(1).max(100).describe("Becomes the window's id. A repeat adds none"),
    from: timeSchema.describe('A time in the past counts as now'),
    to: timeSchema,
    reason: z.string('Give a reason').trim().min(1, 'Give a reason').max(100),
  }),
  output: downtimeSchema,
  topics: ['lines', 'alerts'],
});

export const endMaintenance = defineOperation({
  id: 'endMaintenance',
  summary: 'Call off a maintenance window, or end it now',
  method: 'DELETE',
  path: '/lines/{serviceLineNumber}/downtime/windows/{windowId}',
  permission: 'fleet:manage',
  input: lineInput.extend({ windowId: z.string().min(1).max(100) }),
  output: downtimeSchema,
  topics: ['lines', 'alerts'],
});

export const downtimeOperations = [getDowntime, setSchedule, addMaintenance, endMaintenance];
