import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { cyclesAgoSchema, uptimeSchema } from '#shared/outages/contracts';
import { DAY, HOUR, MINUTE } from '#shared/time/durations';

export const getAnalyticsEmbed = defineOperation({
  id: 'getAnalyticsEmbed',
  summary: 'The address of the embedded report, if one is configured',
  method: 'GET',
  path: '/reports/embed',
  permission: 'reports:read',
  input: z.object({}),
  output: z.object({ url: z.url({ protocol: /^https$/ }).nullable() }),
  topics: [],
});

export const historyRangeSchema = z.enum(['24h', '7d', '30d']);
export type HistoryRange = z.infer<typeof historyRangeSchema>;

export const HISTORY_RANGES = {
  '24h': { label: '24 hours', spanMs: DAY, bucketMs: 15 * MINUTE },
  '7d': { label: '7 days', spanMs: 7 * DAY, bucketMs: 2 * HOUR },
  '30d': { label: '30 days', spanMs: 30 * DAY, bucketMs: 6 * HOUR },
};

const statusHistorySchema = z.object({
  from: z.string(),
  to: z.string(),
  points: z
    .array(z.object({ at: z.string(), online: z.number(), down: z.number(), unknown: z.number() }))
    .describe('The mean number of lines in each state, from `at` until the next point'),
});
export type StatusHistory = z.infer<typeof statusHistorySchema>;

export const getStatusHistory = defineOperation({
  id: 'getStatusHistory',
  summary: 'How many lines in service were online, down and unknown, over time',
  method: 'GET',
  path: '/reports/status',
  permission: 'reports:read',
  input: z.object({ range: historyRangeSchema.default('7d') }),
  output: statusHistorySchema,
  topics: [],
});

const orderSchema = z.enum(['asc', 'desc']);

export const monthSchema = z.string().regex(/^20\d\d-(0[1-9]|1[0-2])$/, 'Give a month as YYYY-MM');
export const uptimeSortSchema = z.enum([
  'name',
  'uptimePercent',
  'downMs',
  'unknownMs',
  'outageCount',
]);

const uptimeQuerySchema = z.object({
  by: z.enum(['client', 'line']).default('client'),
  cyclesAgo: cyclesAgoSchema,
  month: monthSchema.optional().describe("A UTC month, in place of each line's own cycle"),
  sort: uptimeSortSchema.default('uptimePercent'),
  order: orderSchema.default('asc'),
  ...pageInput(25),
  // Each page reads the whole period's outages, so an export takes few and large ones.
  limit: z.int().min(1).max(10_000).default(25),
});
export type UptimeQuery = z.infer<typeof uptimeQuerySchema>;

const uptimeRowSchema = uptimeSchema.extend({
  id: z.string().describe("The client's id, or the service line number"),
  name: z.string().nullable(),
  clientName: z.string().nullable(),
  lineCount: z.int(),
});
export type UptimeRow = z.infer<typeof uptimeRowSchema>;

export const getUptimeReport = defineOperation({
  id: 'getUptimeReport',
  summary: 'Uptime per line, or per client over the time that it held each line',
  method: 'GET',
  path: '/reports/uptime',
  permission: 'reports:read',
  input: uptimeQuerySchema,
  output: pageOutput(uptimeRowSchema).extend({
    by: z.enum(['client', 'line']),
    fleet: uptimeSchema,
    belowTarget: z.int(),
  }),
  topics: ['clients'],
});

export const usageSortSchema = z.enum([
  'name',
  'lineCount',
  'priorityGb',
  'standardGb',
  'nonBillableGb',
  'totalGb',
  'topUpGb',
  'overageGb',
]);

const usageQuerySchema = z.object({
  by: z.enum(['client', 'plan', 'line']).default('client'),
  sort: usageSortSchema.default('totalGb'),
  order: orderSchema.default('desc'),
  ...pageInput(25),
});
export type UsageQuery = z.infer<typeof usageQuerySchema>;

const usageFiguresSchema = z.object({
  lineCount: z.int(),
  priorityGb: z.number(),
  standardGb: z.number(),
  nonBillableGb: z.number(),
  totalGb: z.number(),
  topUpGb: z.number(),
  overageGb: z.number(),
  overageCosts: z
    .array(z.object({ currency: z.string().nullable(), amount: z.string() }))
    .optional()
    .describe('What Starlink charges for the overage, per currency. For admins only'),
});

const usageRowSchema = usageFiguresSchema.extend({
  id: z.string().nullable(),
  name: z.string(),
  firstDay: z.string().describe("Of the earliest of its lines' cycles"),
  lastDay: z.string().describe('Of the latest, included'),
  clientName: z.string().optional().describe('For a line'),
});
export type UsageRow = z.infer<typeof usageRowSchema>;

export const getUsageReport = defineOperation({
  id: 'getUsageReport',
  summary: "Data used in each line's current billing cycle, by client, plan or line",
  method: 'GET',
  path: '/reports/usage',
  permission: 'reports:read',
  input: usageQuerySchema,
  output: pageOutput(usageRowSchema).extend({
    fleet: usageFiguresSchema,
    missingLines: z.int().describe('Active lines whose current cycle has not been synced'),
  }),
  // The end of a usage round, under `jobs`, and not each of its batches.
  topics: ['jobs', 'clients'],
});

export const reportOperations = [
  getAnalyticsEmbed,
  getStatusHistory,
  getUptimeReport,
  getUsageReport,
];
