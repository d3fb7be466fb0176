import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { batchSchema } from '#shared/batches/batch';
import { clientIdSchema } from '#shared/clients/contracts';
import { moneySchema } from '#shared/money/money';

/** A dry run looks up every address within one request. */
export const MAX_SITES = 500;
export const MAX_CELL = 200;

const cell = z.string().trim().max(MAX_CELL).default('');
const degrees = z.number().nullable().default(null);
const topics = ['requests', 'batches', 'status', 'lines'] as const;

const siteSchema = z.object({
  rowNumber: z.int().min(1),
  name: cell,
  address: cell,
  latitude: degrees,
  longitude: degrees,
  kitId: cell,
  product: cell.describe("A package's id or name"),
  dataGb: z.number().positive().nullable().default(null).describe('Recurring data a month'),
  client: cell.describe("A client's name"),
});
export type Site = z.infer<typeof siteSchema>;

const sitesInput = z.object({
  sites: z.array(siteSchema).min(1).max(MAX_SITES, `A rollout takes at most ${MAX_SITES} sites`),
  accountNumber: accountNumberSchema.optional().describe('Required with several accounts'),
  clientId: clientIdSchema.optional().describe('For sites that name no client'),
});
export type SitesInput = z.infer<typeof sitesInput>;

const checkedSiteSchema = z.object({
  rowNumber: z.int(),
  verdict: z.enum(['ready', 'already', 'problem']),
  notes: z.array(z.string()),
  productName: z.string().nullable(),
  clientName: z.string().nullable(),
  monthlyCost: z.array(moneySchema),
  pin: z.object({ latitude: z.number(), longitude: z.number() }).nullable(),
});
export type CheckedSite = z.infer<typeof checkedSiteSchema>;

export const checkRollout = defineOperation({
  id: 'checkRollout',
  summary: "A dry run: each site's kit, package and pin, and the monthly cost of those ready",
  method: 'POST',
  path: '/rollout-checks',
  permission: 'requests:manage',
  input: sitesInput,
  output: z.object({ sites: z.array(checkedSiteSchema), monthlyCost: z.array(moneySchema) }),
  topics: [],
});

export const startRollout = defineOperation({
  id: 'startRollout',
  summary: 'Queue an activation for each site that has none. Its batch id names the rollout',
  method: 'POST',
  path: '/rollouts',
  permission: 'requests:manage',
  input: sitesInput.extend({
    requestId: z.string().min(1).max(128).describe('A repeat gives the same rollout'),
    name: z.string().trim().min(1, 'Name is required').max(100, 'Use 100 characters or less'),
    goLiveDate: z.iso.date('Enter a whole date').optional().describe('From 00:00 UTC'),
    monthlyCost: z.array(moneySchema).max(20).describe("The dry run's. Another total gets 409"),
  }),
  output: batchSchema.pick({ batchId: true }),
  status: 202,
  topics,
});

export const rolloutSchema = z.object({
  rolloutId: z.string(),
  name: z.string(),
  goLiveDate: z.string().nullable(),
  total: z.int(),
  createdAt: z.string(),
  createdBy: z.string(),
});
export type Rollout = z.infer<typeof rolloutSchema>;

export const listRollouts = defineOperation({
  id: 'listRollouts',
  summary: 'Rollouts, newest first',
  method: 'GET',
  path: '/rollouts',
  permission: 'requests:read',
  input: z.object(pageInput(25)).omit({ search: true }),
  output: pageOutput(rolloutSchema),
  topics: ['batches'],
});

/** In the order of how much they need someone. */
export const stageSchema = z.enum([
  'failed',
  'not_online',
  'activating',
  'queued',
  'scheduled',
  'cancelled',
  'online',
]);
export type Stage = z.infer<typeof stageSchema>;

const siteProgressSchema = z.object({
  name: z.string(),
  kitId: z.string(),
  stage: stageSchema,
  holdUp: z.string().nullable(),
  requestId: z.string().nullable(),
  serviceLineNumber: z.string().nullable(),
});
export type SiteProgress = z.infer<typeof siteProgressSchema>;

const ofRollout = z.object({ rolloutId: z.string().min(1).max(64) });

export const getRollout = defineOperation({
  id: 'getRollout',
  summary: 'How far each site is, and what holds it up',
  method: 'GET',
  path: '/rollouts/{rolloutId}',
  permission: 'requests:read',
  input: ofRollout,
  output: rolloutSchema.extend({ sites: z.array(siteProgressSchema) }),
  topics,
});

export const stopRollout = defineOperation({
  id: 'stopRollout',
  summary: 'Start a batch that cancels the activations that have not begun',
  method: 'POST',
  path: '/rollouts/{rolloutId}/cancellation',
  permission: 'requests:manage',
  input: ofRollout,
  output: batchSchema.pick({ batchId: true }),
  status: 202,
  topics,
});

export const rolloutOperations = [
  checkRollout,
  startRollout,
  listRollouts,
  getRollout,
  stopRollout,
];
