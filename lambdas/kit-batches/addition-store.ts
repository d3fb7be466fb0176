import * as z from 'zod';
import {
  additionSchema,
  isFinished,
  type Addition,
  type AdditionStatus,
} from '#shared/terminals/contracts';
import { commit, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

/** An addition's id starts with its batch's, which starts with the time. */
const additions = defineEntity({
  name: 'An attempt to add a kit',
  pk: 'KIT_ADDITIONS',
  sk: '{additionId}',
  indexes: { gsi1: { pk: 'KIT_ADDITIONS#{status}', sk: '{additionId}' } },
  schema: additionSchema,
  bound: 'One kit',
});

const count = z.int().default(0);
const countsSchema = z.object({
  pending: count,
  processing: count,
  completed: count,
  failed: count,
});

/** Kept beside the history, so that a page of it is counted without reading it all. */
const counts = defineEntity({
  name: 'How many kit additions have each status',
  pk: 'KIT_ADDITION_COUNTS',
  sk: 'COUNTS',
  schema: countsSchema,
  bound: 'Four numbers',
});

const queue = defineEntity({
  name: 'An unfinished kit addition that the first release queued',
  pk: 'KIT_QUEUE#{accountNumber}',
  sk: '{additionId}',
  schema: additionSchema,
  bound: 'One kit',
});

export function newAdditionWrites(pending: Addition[]): Write[] {
  return [
    ...pending.map((addition) => additions.toPut(addition)),
    counts.toUpdate({}, 'ADD #pending :count', { values: { count: pending.length } }),
  ];
}

/** Moves an addition on to another status. */
export async function advanceAddition(
  before: Addition,
  changes: Partial<Addition> & Pick<Addition, 'status'>,
): Promise<Addition> {
  const after = { ...before, ...changes };
  await commit([
    additions.toPut(after, { condition: '#status = :status', values: { status: before.status } }),
    counts.toUpdate({}, `ADD #${before.status} :less, #${after.status} :more`, {
      values: { less: -1, more: 1 },
    }),
    ...(isFinished(after) ? [queue.toDelete(after)] : []),
  ]);
  return after;
}

export function findAddition(additionId: string): Promise<Addition | null> {
  return additions.get({ additionId });
}

/** The queue's own copies are not kept up to date, so each addition is read afresh. */
export async function queuedAdditions(accountNumber: string): Promise<Addition[]> {
  const queued = await queue.query({ accountNumber });
  const current = await Promise.all(queued.map((each) => findAddition(each.additionId)));
  return current.filter((addition) => addition !== null);
}

export function additionsOfBatch(batchId: string): Promise<Addition[]> {
  return additions.query({ additionId: `${batchId}.` });
}

export async function countAdditions(): Promise<Record<AdditionStatus, number>> {
  return (await counts.get({})) ?? countsSchema.parse({});
}

export async function newestAdditions(limit: number, status?: AdditionStatus): Promise<Addition[]> {
  const range = { descending: true, pageSize: limit };
  const rows = status ? additions.indexRows('gsi1', { status }, range) : additions.rows({}, range);
  const newest: Addition[] = [];
  for await (const addition of rows) {
    if (newest.push(addition) === limit) break;
  }
  return newest;
}
