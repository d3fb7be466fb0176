import * as z from 'zod';
import type { Permission } from '#shared/access/permissions';
import { defineOperation } from '#shared/api/operation';
import { MAX_BLOCK_COUNT, productSchema, recurringBlocksSchema } from '#shared/catalog/product';
import { lineNumberSchema } from '#shared/fleet/ids';
import { lineCommandSchema } from '#shared/line-commands/commands';
import { planSchema, shownSchema } from '#shared/line-commands/plan';
import { amountSchema } from '#shared/money/money';
import { earlyEndSchema } from '#shared/statements/statement';

const blocksSchema = z.array(z.object({ productId: z.string(), count: z.number() }));

const linePlanSchema = z.object({
  active: z.boolean(),
  endDate: z.string().nullable(),
  product: productSchema.nullable(),
  nextBillDate: z.string().nullable().describe('Null until usage has been synced'),
  isOptedIn: z.boolean(),
  overagePricePerGb: amountSchema.nullable(),
  currentBlocks: blocksSchema,
  nextBlocks: blocksSchema,
  pendingProductId: z.string().nullable().describe('A package that waits for the next bill date'),
  pendingProduct: productSchema.nullable(),
  pendingProductBlocks: blocksSchema,
  dataPoolId: z.string().nullable().describe('The shared pool that it has in place of blocks'),
  topUpsThisCycle: z.number(),
  unconfirmedTopUpAt: z
    .string()
    .nullable()
    .describe('When a top-up was sent that Starlink never confirmed'),
});
export type LinePlan = z.infer<typeof linePlanSchema>;

export const getLinePlan = defineOperation({
  id: 'getLinePlan',
  summary: "A line's plan as Starlink has it now, with the prices and dates of changing it",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/plan',
  permission: 'service:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: linePlanSchema,
  topics: [],
});

const purchaseId = z
  .string()
  .regex(/^[\w-]{8,64}$/, 'Use 8 to 64 letters, digits or dashes')
  .describe('Chosen by the caller. Repeating a request with the same id buys nothing more');

const shown = shownSchema.optional();

function lineAction<Fields extends z.ZodRawShape>(
  id: string,
  route: { method: 'POST' | 'PUT'; path: string; summary: string; permission?: Permission },
  fields: Fields,
) {
  return defineOperation({
    permission: 'service:buy',
    ...route,
    id,
    path: `/lines/{serviceLineNumber}/${route.path}`,
    input: z.object({ serviceLineNumber: lineNumberSchema, ...fields }),
    output: z.object({}),
    topics: ['lines', 'usage', 'history'],
  });
}

export const topUpLine = lineAction(
  'topUpLine',
  {
    method: 'POST',
    path: 'top-ups',
    permission: 'service:top_up',
    summary: "Buy blocks of the plan's top-up for this cycle",
  },
  { purchaseId, shown, count: z.int().min(1).max(MAX_BLOCK_COUNT) },
);

export const setRecurringData = lineAction(
  'setRecurringData',
  { method: 'PUT', path: 'recurring-data', summary: 'Replace the data blocks bought each cycle' },
  { purchaseId, shown, blocks: recurringBlocksSchema, applyNow: z.boolean().default(false) },
);

export const setOverage = lineAction(
  'setOverage',
  { method: 'PUT', path: 'overage', summary: 'Opt in to or out of paid data past the allowance' },
  { isOptedIn: z.boolean() },
);

export const renameLine = lineAction(
  'renameLine',
  {
    method: 'PUT',
    path: 'nickname',
    permission: 'sites:manage',
    summary: 'Rename a line at Starlink',
  },
  { nickname: z.string().trim().min(1, 'Service Line Name is required').max(200) },
);

export const endService = lineAction(
  'endService',
  {
    method: 'POST',
    path: 'cancellation',
    permission: 'service:end',
    summary: "Cancel a line now or at its cycle's end",
  },
  {
    shown,
    endNow: z.boolean(),
    reason: z.string().trim().max(200).default(''),
    clientPays: earlyEndSchema
      .optional()
      .describe("After an early end. By default, the organisation's setting"),
  },
);

export const resumeService = lineAction(
  'resumeService',
  { method: 'POST', path: 'resumption', summary: 'Resume a cancelled line as it was last ordered' },
  { purchaseId, shown, blocks: recurringBlocksSchema.default([]) },
);

export const previewLineCommand = defineOperation({
  id: 'previewLineCommand',
  summary: 'What a command would do to each line and cost, from stored data. Nothing is changed',
  method: 'POST',
  path: '/command-previews',
  // Each command's own permission is checked as well.
  permission: 'service:top_up',
  input: z
    .object({
      serviceLineNumbers: z.array(lineNumberSchema).min(1).max(500),
      command: lineCommandSchema,
      isLive: z.boolean().default(false).describe('Read the line from Starlink, as an order does'),
    })
    .refine(({ isLive, serviceLineNumbers }) => !isLive || serviceLineNumbers.length === 1, {
      path: ['isLive'],
      message: 'A live preview is for one line',
    }),
  output: z.object({
    items: z.array(
      z.object({
        serviceLineNumber: z.string(),
        plan: planSchema.nullable(),
        problem: z.string().nullable().describe('Why the command would be refused'),
      }),
    ),
  }),
  topics: [],
});

export const lineActionOperations = [
  previewLineCommand,
  getLinePlan,
  topUpLine,
  setRecurringData,
  setOverage,
  renameLine,
  endService,
  resumeService,
];
