import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { jobSchema } from '#shared/jobs/job';
import { gaugeNameSchema } from './gauges';
import { readFailureSchema } from './read-failure';

const accountHealthSchema = z.object({
  accountNumber: z.string(),
  name: z.string().nullable(),
  gauges: z
    .record(gaugeNameSchema, z.number().nullable())
    .describe('Ages are in seconds and shares in percent. Null where there is nothing to measure'),
  readFailure: readFailureSchema.nullable().describe('Null while Starlink answers'),
  usageRound: z.object({ number: z.int(), done: z.int(), total: z.int() }).nullable(),
  jobs: z.array(jobSchema),
});
export type AccountHealth = z.infer<typeof accountHealthSchema>;

export const getSystemHealth = defineOperation({
  id: 'getSystemHealth',
  summary: 'What the alarms watch, for each Starlink account',
  method: 'GET',
  path: '/system/health',
  permission: 'system:read',
  input: z.object({}),
  output: z.object({
    lastCheckAt: z.string().nullable().describe('When the scheduled health check last ran'),
    isCheckOverdue: z.boolean(),
    accounts: z.array(accountHealthSchema),
  }),
  topics: ['accounts', 'jobs'],
});

export const healthOperations = [getSystemHealth];
