import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { jobSchema } from '#shared/jobs/job';
import { moneySchema } from '#shared/money/money';

/** A package with its recurring blocks, and all that is needed to price a cycle on it. */
export const setupSchema = z.object({
  productId: z.string(),
  blocks: z.array(z.object({ productId: z.string(), count: z.int() })),
  label: z.string(),
  monthlyPrice: z.string(),
  allowanceGb: z.number(),
  extraGb: z.number().nullable().describe('The size of a top-up. Null where overage is by the GB'),
  extraPrice: z.string().describe('Of a top-up, or of a GB'),
});
export type Setup = z.infer<typeof setupSchema>;

const evidenceSchema = z.object({
  startDate: z.string(),
  usedGb: z.number(),
  currentCost: z.string(),
  advisedCost: z.string(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const adviceSchema = z.object({
  serviceLineNumber: z.string(),
  clientId: z.string().nullable(),
  currency: z.string(),
  current: setupSchema,
  advised: setupSchema,
  saving: z.string().describe("A month, on average, at Starlink's prices before tax"),
  marginChange: z.string().nullable().describe('A month. Null without a client or a price'),
  reliesOnExtras: z.boolean().describe('In some cycle it needs top-ups or overage'),
  evidence: z.array(evidenceSchema),
});
export type Advice = z.infer<typeof adviceSchema>;

const named = { nickname: z.string().nullable(), clientName: z.string().nullable() };
const listedAdviceSchema = adviceSchema.extend(named);
export type ListedAdvice = z.infer<typeof listedAdviceSchema>;

export const listAdvice = defineOperation({
  id: 'listAdvice',
  summary: 'Lines that would cost less on another package or mix of blocks, largest saving first',
  method: 'GET',
  path: '/plan-advice',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(listedAdviceSchema).extend({
    edition: z.string().describe('Names this advice in an `apply_advice` batch'),
    lines: z.int().describe('With advice, whatever the search'),
    savings: z.array(moneySchema),
    runs: z.array(jobSchema),
  }),
  topics: ['adviser', 'lines', 'jobs'],
});

export const refreshAdvice = defineOperation({
  id: 'refreshAdvice',
  summary: 'Works the advice and the real savings out again, as happens daily',
  method: 'POST',
  path: '/plan-advice/refresh',
  permission: 'billing:manage',
  input: z.object({}),
  output: z.object({ runs: z.array(jobSchema) }),
  status: 202,
  topics: ['adviser'],
});

export const appliedSchema = adviceSchema
  .pick({ serviceLineNumber: true, currency: true, current: true, advised: true, saving: true })
  .extend({
    effectiveAt: z.string(),
    cyclesMeasured: z.int(),
    realSaving: z.string().describe('Over the cycles measured. Negative if it cost more'),
  });
export type Applied = z.infer<typeof appliedSchema>;

const listedAppliedSchema = appliedSchema.extend(named);
export type ListedApplied = z.infer<typeof listedAppliedSchema>;

export const listAppliedAdvice = defineOperation({
  id: 'listAppliedAdvice',
  summary: 'Advice that was applied, newest first, with the saving that really came',
  method: 'GET',
  path: '/plan-advice/applied',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(listedAppliedSchema).extend({ realSavings: z.array(moneySchema) }),
  topics: ['adviser', 'jobs'],
});

export const applyAdviceCommand = z.object({
  type: z.literal('apply_advice'),
  edition: z.string().max(64).describe('Refused if the advice has changed since it was listed'),
  isForAll: z.boolean().default(false).describe('In place of `serviceLineNumbers`'),
});

export const adviserOperations = [listAdvice, refreshAdvice, listAppliedAdvice];
