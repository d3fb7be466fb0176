import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { statusSchema } from '#shared/fleet/status';
import { jobSchema } from '#shared/jobs/job';

const orderSchema = z.enum(['asc', 'desc']).default('asc');

/** Where a device is. */
export const placeFields = {
  accountNumber: z.string(),
  serviceLineNumber: z.string(),
  lineNickname: z.string().nullable(),
};

const configRowSchema = z.object({
  configId: z.string(),
  accountNumber: z.string(),
  nickname: z.string().nullable(),
  ssids: z.array(z.string()),
  syncedAt: z.string(),
  isDefault: z.boolean(),
  turnsWifiOff: z.boolean(),
  routerCount: z.int(),
  ownerName: z.string().nullable().describe('The client that owns it. Null for staff'),
});
export type ConfigRow = z.infer<typeof configRowSchema>;

export const listRouterConfigs = defineOperation({
  id: 'listRouterConfigs',
  summary: 'Router configs, most recently synced first. A client user gets only their own',
  method: 'GET',
  path: '/router-configs',
  permission: 'lines:operate',
  input: z.object({
    ...pageInput(10),
    forLine: lineNumberSchema
      .optional()
      .describe("Only those that this line's routers can be given"),
  }),
  output: pageOutput(configRowSchema).extend({ syncedAt: z.string().nullable() }),
  topics: ['routers', 'lines'],
});

const accountFilter = z.object({ accountNumber: accountNumberSchema.optional() });
const syncStateSchema = z.object({ syncs: z.array(jobSchema), total: z.int() });

export const syncRouterConfigs = defineOperation({
  id: 'syncRouterConfigs',
  summary: 'Start a config sync of one account or all, or join the running one',
  method: 'POST',
  path: '/router-configs/sync',
  permission: 'configs:manage',
  input: accountFilter,
  output: syncStateSchema,
  status: 202,
  topics: ['jobs'],
});

export const getRouterConfigSync = defineOperation({
  id: 'getRouterConfigSync',
  summary: 'The latest config syncs, and how many configs are known',
  method: 'GET',
  path: '/router-configs/sync',
  permission: 'configs:read',
  input: accountFilter,
  output: syncStateSchema,
  topics: ['jobs', 'routers'],
});

export const routerSortSchema = z.enum([
  'lineNickname',
  'routerId',
  'nickname',
  'configId',
  'status',
]);

const routerRowSchema = z.object({
  ...placeFields,
  routerId: z.string(),
  nickname: z.string().nullable().describe("Its config's nickname, else its own"),
  configId: z.string().nullable(),
  status: statusSchema,
});
export type RouterRow = z.infer<typeof routerRowSchema>;

export const listRouters = defineOperation({
  id: 'listRouters',
  summary: 'Every router on a service line',
  method: 'GET',
  path: '/devices/routers',
  permission: 'configs:read',
  input: z.object({
    ...pageInput(50),
    sort: routerSortSchema.default('lineNickname'),
    order: orderSchema,
  }),
  output: pageOutput(routerRowSchema).extend({ fleetTotal: z.int() }),
  topics: ['routers', 'lines', 'status'],
});

export const terminalSortSchema = z.enum(['lineNickname', 'terminalId', 'active', 'status']);

const terminalRowSchema = z.object({
  ...placeFields,
  terminalId: z.string(),
  kitSerial: z.string().nullable(),
  active: z.boolean(),
  status: statusSchema,
});
export type TerminalRow = z.infer<typeof terminalRowSchema>;

export const listFleetTerminals = defineOperation({
  id: 'listFleetTerminals',
  summary: 'Every terminal on a service line',
  method: 'GET',
  path: '/devices/terminals',
  permission: 'configs:read',
  input: z.object({
    ...pageInput(50),
    sort: terminalSortSchema.default('lineNickname'),
    order: orderSchema,
  }),
  output: pageOutput(terminalRowSchema).extend({ fleetTotal: z.int() }),
  topics: ['lines', 'status'],
});

export const routerListOperations = [
  listRouterConfigs,
  syncRouterConfigs,
  getRouterConfigSync,
  listRouters,
  listFleetTerminals,
];
