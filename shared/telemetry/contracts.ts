import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { rangeSchema } from './ranges';

const deviceIdSchema = z.string().trim().min(1).max(64);
const measured = z.number().nullable();

function perMetric<Value extends z.ZodType>(value: Value) {
  return {
    downlink: value.describe('Mbps'),
    uplink: value.describe('Mbps'),
    latency: value.describe('Milliseconds'),
    packetLoss: value.describe('From 0 to 1'),
    obstruction: value.describe('From 0 to 1'),
    signal: value.describe('From 0 to 1'),
  };
}
export type Metric = keyof ReturnType<typeof perMetric>;

const readingFields = {
  at: z.string(),
  uptimeSeconds: measured,
  softwareVersion: z.string().nullable(),
  alerts: z.array(z.string()),
};

const terminalReadingSchema = z.object({ ...readingFields, ...perMetric(measured) });
export type TerminalReading = z.infer<typeof terminalReadingSchema>;

const routerReadingSchema = z.object({
  ...readingFields,
  clients: measured,
  clients2Ghz: measured,
  clients5Ghz: measured,
  clientsEthernet: measured,
  isRepeater: z.boolean().nullable(),
  isBypassed: z.boolean().nullable(),
});
export type RouterReading = z.infer<typeof routerReadingSchema>;

const addressesSchema = z.object({
  since: z.string(),
  ipv4: z.array(z.string()),
  ipv6Ue: z.array(z.string()),
  ipv6Cpe: z.array(z.string()),
});
export type Addresses = z.infer<typeof addressesSchema>;

const latestSchema = z.object({
  terminals: z.array(
    z.object({
      terminalId: z.string(),
      reading: terminalReadingSchema.nullable(),
      addresses: addressesSchema.nullable(),
    }),
  ),
  routers: z.array(z.object({ routerId: z.string(), reading: routerReadingSchema.nullable() })),
});
export type LatestTelemetry = z.infer<typeof latestSchema>;

export const getLatestTelemetry = defineOperation({
  id: 'getLatestTelemetry',
  summary: 'The newest reading of each terminal and router on a line, however old',
  method: 'GET',
  path: '/lines/{serviceLineNumber}/telemetry',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: latestSchema,
  topics: ['telemetry'],
});

const pointSchema = z.object({
  at: z.number().describe('The start of the bucket'),
  ...perMetric(z.object({ count: z.int(), mean: z.number(), max: z.number() }).nullable()),
});
export type ChartPoint = z.infer<typeof pointSchema>;

const chartSchema = z.object({
  from: z.number(),
  to: z.number(),
  bucketMs: z.number(),
  replacesFrom: z.number().describe('Points held from an earlier call stand up to this time'),
  points: z.array(pointSchema).describe('Oldest first. A bucket with no reading is left out'),
});
export type Chart = z.infer<typeof chartSchema>;

export const getTelemetryChart = defineOperation({
  id: 'getTelemetryChart',
  summary: "A terminal's readings in buckets, up to now. Times are epoch milliseconds",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/terminals/{terminalId}/chart',
  permission: 'lines:read',
  input: z.object({
    serviceLineNumber: lineNumberSchema,
    terminalId: deviceIdSchema,
    range: rangeSchema.default('15m'),
    since: z.int().min(0).optional().describe('The `to` of an earlier call, to get only changes'),
  }),
  output: chartSchema,
  topics: ['telemetry'],
});

export const rebootTerminal = defineOperation({
  id: 'rebootTerminal',
  summary: 'Ask Starlink to restart a terminal',
  method: 'POST',
  path: '/lines/{serviceLineNumber}/terminals/{terminalId}/reboot',
  permission: 'lines:operate',
  input: z.object({ serviceLineNumber: lineNumberSchema, terminalId: deviceIdSchema }),
  output: z.object({}),
  status: 202,
  topics: ['history'],
});

export const rebootRouter = defineOperation({
  id: 'rebootRouter',
  summary: 'Ask Starlink to restart a router',
  method: 'POST',
  path: '/lines/{serviceLineNumber}/routers/{routerId}/reboot',
  permission: 'lines:operate',
  input: z.object({ serviceLineNumber: lineNumberSchema, routerId: deviceIdSchema }),
  output: z.object({}),
  status: 202,
  topics: ['history'],
});

export const setIpPolicy = defineOperation({
  id: 'setIpPolicy',
  summary: 'Switch a line between the default and the public IP policy',
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/ip-policy',
  permission: 'lines:operate',
  input: z.object({ serviceLineNumber: lineNumberSchema, publicIp: z.boolean() }),
  output: z.object({ publicIp: z.boolean() }),
  topics: ['lines', 'history'],
});

export const telemetryOperations = [
  getLatestTelemetry,
  getTelemetryChart,
  rebootTerminal,
  rebootRouter,
  setIpPolicy,
];
