import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { searchSchema } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { jobSchema } from '#shared/jobs/job';
import { lineNumberSchema } from './ids';
import { impairmentSchema, statusSchema } from './status';

const statusFields = {
  status: statusSchema,
  statusReason: z.string().nullable(),
  lastSeenAt: z.string().nullable(),
};

const routerSchema = z.object({
  routerId: z.string(),
  nickname: z.string().nullable(),
  configId: z.string().nullable(),
  ...statusFields,
});

const terminalSchema = z.object({
  terminalId: z.string(),
  nickname: z.string().nullable(),
  kitSerial: z.string().nullable(),
  dishSerial: z.string().nullable(),
  alerts: z.array(z.string()),
  routers: z.array(routerSchema),
  ...statusFields,
});

const lineFields = {
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  clientId: z.string().nullable(),
  clientName: z.string().nullable(),
  active: z.boolean(),
  address: z.string().nullable(),
  latitude: z.number().nullable(),
  longitude: z.number().nullable(),
  ...statusFields,
};

export const lineSummarySchema = z.object({
  ...lineFields,
  impairment: impairmentSchema,
  kitSerials: z.array(z.string()),
  terminalStatuses: z.array(statusSchema),
  routerStatuses: z.array(statusSchema),
});
export type LineSummary = z.infer<typeof lineSummarySchema>;

export const lineDetailSchema = lineSummarySchema.extend({
  accountNumber: z.string(),
  productId: z.string().nullable(),
  delayedProductId: z.string().nullable(),
  publicIp: z.boolean(),
  startDate: z.string().nullable(),
  endDate: z.string().nullable(),
  terminals: z.array(terminalSchema),
});
export type LineDetail = z.infer<typeof lineDetailSchema>;

const lineFilterSchema = z.object({
  search: searchSchema,
  status: z
    .enum(['all', ...statusSchema.options])
    .default('all')
    .describe('`offline` is every line that is not online'),
  clientId: z.string().max(64).optional().describe('A client, or `none` for unassigned lines'),
  accountNumber: accountNumberSchema.optional(),
  externalId: z.string().trim().max(100).optional().describe('Only lines with exactly this id'),
  hideInactive: z.boolean().default(false),
});
export type LineFilter = z.infer<typeof lineFilterSchema>;

export const listLines = defineOperation({
  id: 'listLines',
  summary: 'Service lines: unassigned ones first, then by client and name',
  method: 'GET',
  path: '/lines',
  permission: 'lines:read',
  input: lineFilterSchema.extend({
    limit: z.int().min(1).max(1000).default(50),
    cursor: z.string().max(2000).optional(),
  }),
  output: z.object({
    items: z.array(lineSummarySchema),
    total: z.int(),
    nextCursor: z.string().nullable(),
    counts: z
      .object({ all: z.int(), online: z.int(), offline: z.int() })
      .describe('Lines that match everything but the status filter'),
    groupTotals: z
      .record(z.string(), z.int())
      .describe('Matching lines of each client on this page, and of `none`'),
  }),
  topics: ['lines', 'status', 'clients'],
});

export const getLine = defineOperation({
  id: 'getLine',
  summary: 'One service line with its terminals and routers',
  method: 'GET',
  path: '/lines/{serviceLineNumber}',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: lineDetailSchema,
  topics: ['lines', 'status', 'clients'],
});

export const getMapPositions = defineOperation({
  id: 'getMapPositions',
  summary: 'Where the lines are, as parallel arrays. Fetch again when the version changes',
  method: 'GET',
  path: '/map/positions',
  permission: 'lines:read',
  input: z.object({ version: z.string().max(64).optional().describe('Only a cache key') }),
  output: z.object({
    version: z.string(),
    serviceLineNumbers: z.array(z.string()),
    latitudes: z.array(z.number()),
    longitudes: z.array(z.number()),
  }),
  topics: [],
});

export const STATUS_LETTERS = {
  online: 'u',
  offline: 'd',
  no_service: 'n',
  suspended: 's',
  unknown: '?',
} as const;

const movingLineSchema = z.object({
  serviceLineNumber: z.string(),
  status: statusSchema,
  latitude: z.number(),
  longitude: z.number(),
  reportedAt: z.string(),
});
export type MovingLine = z.infer<typeof movingLineSchema>;

export const getMapStatuses = defineOperation({
  id: 'getMapStatuses',
  summary:
    'A letter per position: u online, d offline, n no service, s suspended, ? unknown, - filtered out',
  method: 'GET',
  path: '/map/statuses',
  permission: 'lines:read',
  input: lineFilterSchema,
  output: z.object({
    version: z.string(),
    statuses: z.string(),
    moving: z
      .array(movingLineSchema)
      .describe('Vessels and vehicles that pass the filter, roughly where they last reported'),
  }),
  topics: ['lines', 'status', 'clients'],
});

export const getMapStyles = defineOperation({
  id: 'getMapStyles',
  summary: 'The base map addresses, with the referrer-limited map key',
  method: 'GET',
  path: '/map/styles',
  permission: 'lines:read',
  input: z.object({}),
  output: z.object({ dark: z.string(), light: z.string() }),
  topics: [],
});

const fleetHealthSchema = z.object({
  connected: z.boolean(),
  stale: z.boolean().describe('Starlink is not being read, so this is the last known fleet'),
  syncedAt: z.string().nullable(),
  readThrough: z.string().nullable().describe('How far telemetry has been read'),
  collectionProblem: z.string().nullable(),
  syncs: z.array(jobSchema).describe('Empty for client users'),
  suspensions: z
    .array(z.object({ accountNumber: z.string(), reasons: z.array(z.string()) }))
    .describe('Empty for client users'),
});
export type FleetHealth = z.infer<typeof fleetHealthSchema>;

export const getFleetHealth = defineOperation({
  id: 'getFleetHealth',
  summary: 'How current the fleet and its statuses are',
  method: 'GET',
  path: '/fleet/health',
  permission: 'lines:read',
  input: z.object({}),
  output: fleetHealthSchema,
  // Not `status`, which a large fleet hears with every read. A recovery comes under `accounts`.
  topics: ['accounts', 'jobs'],
});

export const syncFleet = defineOperation({
  id: 'syncFleet',
  summary: 'Start a fleet sync of every account, or join the running one',
  method: 'POST',
  path: '/fleet/sync',
  permission: 'fleet:manage',
  input: z.object({}),
  output: z.object({ syncs: z.array(jobSchema) }),
  status: 202,
  topics: ['jobs'],
});

export const fleetOperations = [
  listLines,
  getLine,
  getMapPositions,
  getMapStatuses,
  getMapStyles,
  getFleetHealth,
  syncFleet,
];
