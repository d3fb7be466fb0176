import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';

const amountFields = {
  priorityGb: z.number(),
  optInPriorityGb: z.number().describe('Already part of `priorityGb`'),
  standardGb: z.number(),
  nonBillableGb: z.number(),
  totalGb: z.number().describe('Priority, standard and non-billable'),
  billableGb: z.number().describe('Priority and standard'),
};

const usageDaySchema = z.object({
  date: z.string().describe('A UTC day, YYYY-MM-DD'),
  ...amountFields,
});
export type UsageDay = z.infer<typeof usageDaySchema>;

const usageCycleSchema = z.object({
  startDate: z.string(),
  endDate: z.string().describe('Excluded'),
  isCurrent: z.boolean(),
  isPartial: z.boolean().describe("Days before the line became the caller's are left out"),
  ...amountFields,
  topUpGb: z.number().optional().describe('Bought in the cycle. Absent if it is partial'),
  overageGb: z.number().optional().describe('Metered, or bought by opting in. Absent likewise'),
  allowanceGb: z
    .number()
    .nullable()
    .describe('Priority data. Null if there is none, or it is not known'),
  usedPercent: z.number().nullable().describe('Priority data used, of the allowance'),
  forecastGb: z
    .number()
    .nullable()
    .describe("Billable data by the cycle's end, at the rate so far"),
  runsOutAt: z
    .string()
    .nullable()
    .describe('When the allowance ends at that rate, if within the cycle'),
  days: z.array(usageDaySchema).describe('Every elapsed day, oldest first'),
});
export type UsageCycle = z.infer<typeof usageCycleSchema>;

export const usagePlanSchema = z.object({
  family: z.enum(['metered', 'blocks']),
  productId: z.string().nullable(),
  isMobilePlan: z.boolean().nullable(),
  overageName: z.string().nullable(),
  currency: z.string().nullable(),
  isOptedIn: z.boolean(),
  sharesPool: z.boolean().describe('Other lines draw on the same allowance'),
});
export type UsagePlan = z.infer<typeof usagePlanSchema>;

const lineUsageSchema = z.object({
  cycles: z.array(usageCycleSchema).describe('Newest first'),
  plan: usagePlanSchema.nullable(),
});
export type LineUsage = z.infer<typeof lineUsageSchema>;

export const getLineUsage = defineOperation({
  id: 'getLineUsage',
  summary: "A line's billing cycles with their daily usage",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/usage',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: lineUsageSchema,
  topics: ['usage', 'clients'],
});

export const getLineUsageSync = defineOperation({
  id: 'getLineUsageSync',
  summary: "When Starlink last confirmed a line's usage",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/usage/sync',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: z.object({ syncedAt: z.string().nullable() }),
  topics: ['usage'],
});

export const refreshLineUsage = defineOperation({
  id: 'refreshLineUsage',
  summary: "Fetch a line's usage from Starlink, store it, and answer with it",
  method: 'POST',
  path: '/lines/{serviceLineNumber}/usage/sync',
  permission: 'lines:operate',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: lineUsageSchema,
  topics: ['usage'],
});

const accountInput = z.object({
  accountNumber: accountNumberSchema
    .optional()
    .describe('Required once there are several accounts'),
});

export const syncStatusSchema = z.enum(['pending', 'processing', 'synced', 'failed']);
export type SyncStatus = z.infer<typeof syncStatusSchema>;

const usageRoundSchema = z.object({
  number: z.int(),
  status: z.enum(['active', 'completed']),
  startedAt: z.string(),
  completedAt: z.string().nullable(),
  linesPerHour: z.number().nullable(),
  estimatedCompletionAt: z.string().nullable(),
  minutesRemaining: z.number().nullable().describe('Negative once the estimate has passed'),
});
export type UsageRound = z.infer<typeof usageRoundSchema>;

const usageProgressSchema = z.object({
  round: usageRoundSchema.nullable(),
  total: z.int(),
  counts: z.record(syncStatusSchema, z.int()),
  batchSize: z.int(),
  problem: z.string().nullable().describe('Why the active round is held up'),
});
export type UsageProgress = z.infer<typeof usageProgressSchema>;

export const getUsageProgress = defineOperation({
  id: 'getUsageProgress',
  summary: "The state of an account's latest usage round",
  method: 'GET',
  path: '/usage/round',
  permission: 'usage:read',
  input: accountInput,
  output: usageProgressSchema,
  topics: ['usage', 'jobs'],
});

const trackerRowSchema = z.object({
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  status: syncStatusSchema,
  failureCount: z.int(),
  failureMessage: z.string().nullable(),
  lastAttemptAt: z.string().nullable(),
  lastSyncedAt: z.string().nullable(),
});
export type TrackerRow = z.infer<typeof trackerRowSchema>;

export const trackerSortSchema = z.enum([
  'serviceLineNumber',
  'status',
  'lastSyncedAt',
  'failureCount',
]);

export const listUsageTracker = defineOperation({
  id: 'listUsageTracker',
  summary: 'Where each line stands in the latest usage round',
  method: 'GET',
  path: '/usage/round/lines',
  permission: 'usage:read',
  input: accountInput.extend({
    ...pageInput(20),
    status: syncStatusSchema.optional(),
    sort: trackerSortSchema.default('serviceLineNumber'),
  }),
  output: pageOutput(trackerRowSchema),
  topics: ['usage', 'jobs'],
});

export const startUsageRound = defineOperation({
  id: 'startUsageRound',
  summary: 'Start a usage round, or carry on with the active one',
  method: 'POST',
  path: '/usage/round',
  permission: 'usage:manage',
  input: accountInput,
  output: usageProgressSchema,
  status: 202,
  topics: ['usage'],
});

export const resetUsageRound = defineOperation({
  id: 'resetUsageRound',
  summary: 'Return every line to pending. No usage is deleted',
  method: 'POST',
  path: '/usage/round/reset',
  permission: 'usage:manage',
  input: accountInput.extend({
    scope: z
      .enum(['round', 'system'])
      .describe('`system` also returns to round 1 and clears failures'),
  }),
  output: usageProgressSchema,
  topics: ['usage'],
});

export const usageOperations = [
  getLineUsage,
  getLineUsageSync,
  refreshLineUsage,
  getUsageProgress,
  listUsageTracker,
  startUsageRound,
  resetUsageRound,
];
