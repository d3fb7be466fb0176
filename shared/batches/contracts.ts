import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { batchItemSchema, batchSchema, itemStatusSchema, MAX_BATCH_ITEMS } from './batch';
import { batchCommandSchema } from './commands';
import { previewSchema } from './preview';

const batchId = z.string().min(1).max(64);
const topics = ['batches'] as const;

export const startBatch = defineOperation({
  id: 'startBatch',
  summary: "Start one command on many items. It also needs the command's own permission",
  method: 'POST',
  path: '/batches',
  permission: 'fleet:manage',
  input: z.object({
    requestId: z
      .string()
      .min(1)
      .max(128)
      .describe("The caller's own. A repeat gives the same batch, and other content gets 409"),
    command: batchCommandSchema,
    serviceLineNumbers: z.array(lineNumberSchema).max(MAX_BATCH_ITEMS).default([]),
    uploadIds: z.array(z.uuid()).max(500).default([]).describe('The rows of an import, in order'),
    dryRun: z.boolean().default(false).describe('Starts nothing, and answers with a preview'),
    previewPage: z.int().min(1).max(1000).default(1).describe("Of a dry run's lines"),
    previewId: z
      .string()
      .max(64)
      .optional()
      .describe("A dry run's. Refused with 409 if its lines or prices are no longer true"),
  }),
  output: batchSchema.extend({ preview: previewSchema.optional() }),
  status: 202,
  topics,
});
export type BatchRequest = z.output<typeof startBatch.input>;

export const getBatch = defineOperation({
  id: 'getBatch',
  summary: "A batch's progress",
  method: 'GET',
  path: '/batches/{batchId}',
  permission: 'fleet:read',
  input: z.object({ batchId }),
  output: batchSchema,
  topics,
});

export const listBatches = defineOperation({
  id: 'listBatches',
  summary: 'The batches whose command the caller may run, newest first',
  method: 'GET',
  path: '/batches',
  permission: 'fleet:read',
  input: z.object({
    cursor: batchId.regex(/^\d/, 'Pass a nextCursor as it was given').optional(),
    limit: z.int().min(1).max(100).default(25),
  }),
  output: z.object({ items: z.array(batchSchema), nextCursor: z.string().nullable() }),
  topics,
});

export const listBatchItems = defineOperation({
  id: 'listBatchItems',
  summary: "A batch's items of one status, in order",
  method: 'GET',
  path: '/batches/{batchId}/items',
  permission: 'fleet:read',
  input: z.object({
    batchId,
    status: itemStatusSchema,
    cursor: z.int().min(0).max(MAX_BATCH_ITEMS).default(0),
    limit: z.int().min(1).max(1000).default(100),
  }),
  output: z.object({ items: z.array(batchItemSchema), nextCursor: z.int().nullable() }),
  topics,
});

export const cancelBatch = defineOperation({
  id: 'cancelBatch',
  summary: 'Stop a batch after the item in hand. What is done stays done',
  method: 'POST',
  path: '/batches/{batchId}/cancellation',
  permission: 'fleet:manage',
  input: z.object({ batchId }),
  output: batchSchema,
  topics,
});

export const retryBatch = defineOperation({
  id: 'retryBatch',
  summary: "Start a batch of an ended one's failed items. A repeat gives the same batch",
  method: 'POST',
  path: '/batches/{batchId}/retry',
  permission: 'fleet:manage',
  input: z.object({ batchId }),
  output: batchSchema,
  status: 202,
  topics,
});

export const batchOperations = [
  startBatch,
  getBatch,
  listBatches,
  listBatchItems,
  cancelBatch,
  retryBatch,
];
