import * as z from 'zod';
import {
  additionSchema,
  isFinished,
  type Addition,
  type AdditionStatus,
} from '#shared/terminals/contracts';
import { commit, type Write } from '../platform/dynamo';
import { mainTable } from '../platform/tables';

const PARTITION = 'KIT_ADDITIONS';

/** Kept beside the history, so that a page of it is counted without reading it all. */
const COUNTS_KEY = { pk: 'KIT_ADDITION_COUNTS', sk: 'COUNTS' };

const count = z.int().default(0);
const countsSchema = z.object({
  pending: count,
  processing: count,
  completed: count,
  failed: count,
});

/** An addition's id starts with its batch's, which starts with the time. */
function itemOf(addition: Addition) {
  const sk = addition.additionId;
  return { pk: PARTITION, sk, gsi1pk: `${PARTITION}#${addition.status}`, gsi1sk: sk, ...addition };
}

/** A copy of each unfinished addition, as the status index may lag behind a job that just started. */
function queueKeyOf({ accountNumber, additionId }: Addition) {
  return { pk: `KIT_QUEUE#${accountNumber}`, sk: additionId };
}

function queueWrite(addition: Addition): Write {
  const key = queueKeyOf(addition);
  return isFinished(addition) ? mainTable.toDelete(key) : mainTable.toPut({ ...key, ...addition });
}

export function insertAdditions(pending: Addition[], audit: Write): Promise<void> {
  return commit([
    ...pending.flatMap((addition) => [mainTable.toPut(itemOf(addition)), queueWrite(addition)]),
    mainTable.toUpdate(COUNTS_KEY, 'ADD #pending :count', { values: { count: pending.length } }),
    audit,
  ]);
}

/** Moves an addition on to another status. */
export async function advanceAddition(
  before: Addition,
  changes: Partial<Addition> & Pick<Addition, 'status'>,
): Promise<Addition> {
  const after = { ...before, ...changes };
  await commit([
    mainTable.toPut(itemOf(after), {
      condition: '#status = :status',
      values: { status: before.status },
    }),
    queueWrite(after),
    mainTable.toUpdate(COUNTS_KEY, `ADD #${before.status} :less, #${after.status} :more`, {
      values: { less: -1, more: 1 },
    }),
  ]);
  return after;
}

export function unfinishedAdditions(accountNumber: string): Promise<Addition[]> {
  return mainTable.query({ pk: `KIT_QUEUE#${accountNumber}` }, additionSchema);
}

export function additionsOfBatch(batchId: string): Promise<Addition[]> {
  return mainTable.query({ pk: PARTITION, prefix: `${batchId}.` }, additionSchema);
}

export async function countAdditions(): Promise<Record<AdditionStatus, number>> {
  return (await mainTable.get(COUNTS_KEY, countsSchema)) ?? countsSchema.parse({});
}

export function newestAdditions(limit: number, status?: AdditionStatus): Promise<Addition[]> {
  const source = status
    ? ({ pk: `${PARTITION}#${status}`, index: 'gsi1' } as const)
    : { pk: PARTITION };
  return mainTable.query({ ...source, descending: true, limit }, additionSchema);
}
