import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { jobSchema, type Job } from '#shared/jobs/job';
import { MINUTE, toIso } from '#shared/time/durations';
import { ConditionFailed, succeeds } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';

/** Longer than the longest wait between two progress reports. */
const LEASE_MS = 2 * MINUTE;

export const jobRefSchema = z.object({ kind: z.string(), accountNumber: z.string() });
export type JobRef = z.infer<typeof jobRefSchema>;

const storedJobSchema = jobSchema.extend({
  finishedAt: jobSchema.shape.finishedAt.default(null),
  error: jobSchema.shape.error.default(null),
  input: z.unknown(),
  checkpoint: z.unknown(),
  leaseUntil: z.number(),
});
export type StoredJob = z.infer<typeof storedJobSchema>;

/** One item per kind and account, which is what makes a second request join the first. */
function keyOf({ kind, accountNumber }: JobRef) {
  return { pk: 'JOBS', sk: `${kind}#${accountNumber}` };
}

async function updateIfAllowed(...update: Parameters<typeof mainTable.update>) {
  try {
    return storedJobSchema.parse(await mainTable.update(...update));
  } catch (error) {
    if (error instanceof ConditionFailed) return null;
    throw error;
  }
}

export function findJob(ref: JobRef): Promise<StoredJob | null> {
  return mainTable.get(keyOf(ref), storedJobSchema);
}

export function listJobs(kind?: string): Promise<StoredJob[]> {
  return mainTable.query({ pk: 'JOBS', prefix: kind && `${kind}#` }, storedJobSchema);
}

/**
 * Opens a new run, or resolves to null while one is open. The last run's holder is removed, or its
 * final write, repeated after a lost reply, would end this run unstarted.
 */
export function openJob(ref: JobRef, input: unknown): Promise<StoredJob | null> {
  return updateIfAllowed(
    keyOf(ref),
    `SET #kind = :kind, #accountNumber = :accountNumber, #status = :queued, #requestedAt = :now,
      #input = :input, #checkpoint = :none, #progress = :none, #leaseUntil = :zero
      REMOVE #holder`,
    {
      condition: `${IS_NEW} OR NOT #status IN (:queued, :running)`,
      values: {
        ...ref,
        input,
        queued: 'queued',
        running: 'running',
        now: toIso(Date.now()),
        none: null,
        zero: 0,
      },
    },
  );
}

/** Takes the lease of an open job that nobody is working on. Later writes need that lease. */
export async function claimJob(ref: JobRef) {
  const holder = randomUUID();
  const now = Date.now();
  const job = await updateIfAllowed(
    keyOf(ref),
    'SET #status = :running, #holder = :holder, #leaseUntil = :until',
    {
      condition: '#status IN (:queued, :running) AND (#leaseUntil < :now OR #holder = :holder)',
      values: { queued: 'queued', running: 'running', holder, now, until: now + LEASE_MS },
    },
  );
  if (!job) return null;

  const save = async (fields: Partial<StoredJob>) => {
    const values = { leaseUntil: Date.now() + LEASE_MS, ...fields };
    const assignments = Object.keys(values).map((field) => `#${field} = :${field}`);
    await mainTable.update(keyOf(ref), `SET ${assignments.join(', ')}`, {
      condition: '#holder = :holder',
      values: { ...values, holder },
    });
  };
  const finish = (status: Job['status'], error: string | null) =>
    succeeds(save({ status, error, finishedAt: toIso(Date.now()), leaseUntil: 0 }));
  return { job, save, finish };
}
