import * as z from 'zod';
import { batchSchema, resultStatusSchema, type ResultStatus } from '#shared/batches/batch';
import { DAY, toIso } from '#shared/time/durations';
import { actorSchema } from '../audit/audit-log';
import { commit, succeeds, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

export const KEPT_FOR = '400 days';

export function expiryOf({ createdAt }: { createdAt: string }): number {
  return Date.parse(createdAt) + 400 * DAY;
}

const storedBatchSchema = batchSchema
  .pick({
    batchId: true,
    title: true,
    createdAt: true,
    finishedAt: true,
    stopReason: true,
    retryOf: true,
    retriedAs: true,
    total: true,
  })
  .extend({
    command: z.looseObject({ type: z.string() }),
    actor: actorSchema,
    /** How many items each part of its input holds. */
    partSizes: z.array(z.int()),
    /** Items run in order, so this is also the position of the next. */
    done: z.int(),
    /** How often the next item has been begun. */
    attempts: z.int(),
    resultCounts: z.record(resultStatusSchema, z.int()),
  });
export type StoredBatch = z.infer<typeof storedBatchSchema>;

/** A batch's id starts with the time, which orders the history. */
const batches = defineEntity({
  name: 'A batch and its progress',
  pk: 'BATCHES',
  sk: '{batchId}',
  schema: storedBatchSchema,
  expiry: { after: KEPT_FOR, at: (row) => expiryOf(row) },
  bound: 'Its items are stored apart',
});

const openBatches = defineEntity({
  name: 'A batch that has not ended',
  pk: 'OPEN_BATCHES',
  sk: '{batchId}',
  schema: z.object({ batchId: z.string() }),
  bound: 'Only an id',
});

const requests = defineEntity({
  name: "The batch that a caller's request id started",
  pk: 'BATCH_REQUEST#{callerId}#{requestId}',
  sk: 'REQUEST',
  schema: z.object({ fingerprint: z.string(), batchId: z.string(), createdAt: z.string() }),
  expiry: { after: KEPT_FOR, at: (row) => expiryOf(row) },
  bound: 'Fixed fields',
});

export interface RequestKey {
  callerId: string;
  requestId: string;
}

export function findBatch(batchId: string): Promise<StoredBatch | null> {
  return batches.get({ batchId });
}

export function findRequest(key: RequestKey) {
  return requests.get(key);
}

/** Newest first, starting at `batchId`. */
export function batchesFrom(batchId = '~'): AsyncGenerator<StoredBatch> {
  return batches.rows({}, { between: ['0', batchId], descending: true, pageSize: 50 });
}

export async function openBatchIds(): Promise<string[]> {
  return (await openBatches.query({})).map((each) => each.batchId);
}

/** Resolves to false if the request id has been used meanwhile. */
export function insertBatch(
  batch: StoredBatch,
  request: RequestKey & { fingerprint: string },
  writes: Write[],
): Promise<boolean> {
  const { batchId, createdAt, retryOf } = batch;
  return succeeds(
    commit([
      requests.toPut({ ...request, batchId, createdAt }, { condition: IS_NEW }),
      batches.toPut(batch),
      openBatches.toPut({ batchId }),
      ...(retryOf ? [batches.toSet({ batchId: retryOf }, { retriedAs: batchId })] : []),
      ...writes,
    ]),
  );
}

/** Holds while no other worker has moved the batch on. */
function isAt({ done }: StoredBatch) {
  return { condition: '#done = :done AND #finishedAt = :none', values: { done, none: null } };
}

/** Notes that the next item is begun. Resolves to false if the batch was stopped before its first attempt. */
export function beginAttempt(batch: StoredBatch): Promise<boolean> {
  const { condition, values } = isAt(batch);
  const guard = batch.attempts === 0 ? `${condition} AND #stopReason = :none` : condition;
  return succeeds(
    batches.set(batch, { attempts: batch.attempts + 1 }, { condition: guard, values }),
  );
}

/** An attempt that only had to wait does not count against its item. */
export function forgiveAttempts(batch: StoredBatch): Promise<void> {
  return batches.set(batch, { attempts: 1 }, isAt(batch));
}

/** Stores the next item's result, and moves on. */
export async function advance(
  batch: StoredBatch,
  status: ResultStatus,
  result: Write,
): Promise<StoredBatch> {
  const resultCounts = { ...batch.resultCounts, [status]: batch.resultCounts[status] + 1 };
  const progress = { done: batch.done + 1, attempts: 0, resultCounts };
  await commit([batches.toSet(batch, progress, isAt(batch)), result]);
  return { ...batch, ...progress };
}

/** The first reason stands, and a batch that has ended is left alone. */
export async function askToStop(batchId: string, stopReason: string, audit: Write): Promise<void> {
  const condition = '#stopReason = :none AND #finishedAt = :none';
  const stop = batches.toSet({ batchId }, { stopReason }, { condition, values: { none: null } });
  await succeeds(commit([stop, audit]));
}

export function endBatch(batch: StoredBatch): Promise<void> {
  return commit([
    batches.toSet(batch, { finishedAt: toIso(Date.now()) }, isAt(batch)),
    openBatches.toDelete(batch),
  ]);
}
