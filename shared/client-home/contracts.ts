import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { uptimeSchema } from '#shared/outages/contracts';

export const UPTIME_DAYS = 30;
export const LOW_AT_PERCENT = 80;
/** Of each list, so that the reply stays small however many sites a client has. */
export const MOST_LISTED = 20;

const siteSchema = z.object({ serviceLineNumber: z.string(), nickname: z.string().nullable() });

const downSiteSchema = siteSchema.extend({
  reason: z.string().nullable(),
  lastSeenAt: z.string().nullable(),
});
export type DownSite = z.infer<typeof downSiteSchema>;

const lowSiteSchema = siteSchema.extend({
  usedGb: z.number(),
  allowanceGb: z.number(),
  usedPercent: z.number(),
  runsOutAt: z.string().nullable().describe('A forecast. Null if the data lasts, or is gone'),
  renewsAt: z.string(),
});
export type LowSite = z.infer<typeof lowSiteSchema>;

const clientHomeSchema = z.object({
  sites: z
    .object({
      total: z.int(),
      up: z.int(),
      down: z.int(),
      offAsExpected: z.int(),
      unknown: z.int(),
    })
    .describe('Without cancelled lines'),
  down: z.array(downSiteSchema).describe(`The ${MOST_LISTED} that went down last`),
  usage: z.object({
    totalGb: z.number().nullable().describe("Over each site's current cycle. Null before a sync"),
    missingSites: z.int().describe('Those whose current cycle is not known yet'),
  }),
  uptime: uptimeSchema.describe(`Of the last ${UPTIME_DAYS} days, up to a minute ago`),
  lowCount: z.int(),
  low: z.array(lowSiteSchema).describe(`The ${MOST_LISTED} that run out first`),
});
export type ClientHome = z.infer<typeof clientHomeSchema>;

export const getClientHome = defineOperation({
  id: 'getClientHome',
  summary: "A client's sites at a glance: which are up, their usage and uptime, and which run low",
  method: 'GET',
  path: '/clients/{clientId}/home',
  permission: 'lines:read',
  input: z.object({ clientId: clientIdSchema }),
  output: clientHomeSchema,
  topics: ['lines', 'status', 'usage', 'clients'],
});

export const clientHomeOperations = [getClientHome];
