import * as z from 'zod';

export const MAX_BATCH_ITEMS = 50_000;

/** `unconfirmed` may have taken effect, so it is never retried. `skipped` needed no change. */
export const resultStatusSchema = z.enum(['succeeded', 'failed', 'unconfirmed', 'skipped']);
export type ResultStatus = z.infer<typeof resultStatusSchema>;

export const itemStatusSchema = z.enum(['pending', ...resultStatusSchema.options, 'cancelled']);
export type ItemStatus = z.infer<typeof itemStatusSchema>;

export const batchItemSchema = z.object({
  position: z.int().describe('Its place in the batch, from 0'),
  label: z.string(),
  status: itemStatusSchema,
  message: z.string().nullable(),
  detail: z.record(z.string(), z.unknown()).describe('Depends on the command'),
});
export type BatchItem = z.infer<typeof batchItemSchema>;

/** The routers of a line that changed hands, whose WiFi password its last client may know. */
export function routersOf({ detail }: BatchItem): string[] {
  return z.array(z.string()).catch([]).parse(detail.routersToReconfigure);
}

export const batchSchema = z.object({
  batchId: z.string(),
  type: z.string(),
  title: z.string(),
  startedBy: z.string(),
  createdAt: z.string(),
  finishedAt: z.string().nullable(),
  status: z.enum(['running', 'cancelling', 'finished', 'cancelled', 'dry_run']),
  stopReason: z.string().nullable(),
  canCancel: z.boolean(),
  retryOf: z.string().nullable().describe('The batch whose failed items these are'),
  retriedAs: z.string().nullable().describe('The batch that retries the failed items'),
  total: z.int(),
  counts: z.record(itemStatusSchema, z.int()),
});
export type Batch = z.infer<typeof batchSchema>;

export function hasEnded({ finishedAt }: Pick<Batch, 'finishedAt'>): boolean {
  return finishedAt !== null;
}

/** Whether every item is as it was asked to be. */
export function wentThrough({ counts, total }: Batch): boolean {
  return counts.succeeded + counts.skipped === total;
}
