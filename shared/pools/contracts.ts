import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { jobSchema } from '#shared/jobs/job';

export const poolSchema = z.object({
  accountNumber: z.string(),
  poolId: z.string(),
  name: z.string(),
  hasAutomaticTopUp: z.boolean(),
  isOutOfData: z.boolean(),
  totalGb: z.number().describe('Of the blocks that are live'),
  usedGb: z.number(),
  automaticBlocks: z.number().describe('How many of those blocks automatic top-up bought'),
  endsAt: z.string().nullable().describe('When the first of them expires'),
  forecastGb: z.number().nullable().describe('Use by `endsAt`. Null during the first day'),
  runsOutAt: z.string().nullable().describe('Null if the data should last until `endsAt`'),
  memberCount: z.int(),
  readAt: z.string(),
});
export type Pool = z.infer<typeof poolSchema>;

const memberSchema = z.object({
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  clientName: z.string().nullable(),
  usedGb: z.number(),
  sharePercent: z.number().describe("Of the pool's use. Equal shares while there is none"),
  hasLeft: z.boolean().describe('It drew on these blocks, and is not in the pool any more'),
});
export type PoolMember = z.infer<typeof memberSchema>;

const poolId = z.string().min(1).max(200);

export const listPools = defineOperation({
  id: 'listPools',
  summary: 'Shared data pools. An account that may not read its pools has none',
  method: 'GET',
  path: '/pools',
  permission: 'service:read',
  input: z.object(pageInput(25)),
  output: pageOutput(poolSchema).extend({ syncs: z.array(jobSchema) }),
  topics: ['pools'],
});

export const syncPools = defineOperation({
  id: 'syncPools',
  summary: "Reads every account's pools from Starlink",
  method: 'POST',
  path: '/pools/sync',
  permission: 'usage:manage',
  input: z.object({}),
  output: z.object({ syncs: z.array(jobSchema) }),
  status: 202,
  topics: ['pools'],
});

export const getPool = defineOperation({
  id: 'getPool',
  summary: 'A pool, and a page of its members with the heaviest user first',
  method: 'GET',
  path: '/pools/{poolId}',
  permission: 'service:read',
  input: z.object({ poolId, ...pageInput(25) }),
  output: pageOutput(memberSchema).extend({ pool: poolSchema }),
  topics: ['pools', 'lines'],
});

export const setPoolTopUp = defineOperation({
  id: 'setPoolTopUp',
  summary: 'Switches whether Starlink buys more data when a pool runs out',
  method: 'PUT',
  path: '/pools/{poolId}/automatic-top-up',
  permission: 'service:buy',
  input: z.object({ poolId, isEnabled: z.boolean() }),
  output: poolSchema,
  topics: ['pools'],
});

export const joinPool = defineOperation({
  id: 'joinPool',
  summary: 'Makes a line draw on a pool in place of its own recurring data',
  method: 'POST',
  path: '/pools/{poolId}/members',
  permission: 'service:buy',
  input: z.object({ poolId, serviceLineNumber: lineNumberSchema }),
  output: z.object({}),
  topics: ['pools', 'lines', 'usage'],
});

export const poolOperations = [listPools, syncPools, getPool, setPoolTopUp, joinPool];
