import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { jobSchema, type Job } from '#shared/jobs/job';
import { JOB_KINDS, type AccountJobKind, type JobKind } from '#shared/jobs/job-kinds';
import { MINUTE, toIso } from '#shared/time/durations';
import { ConditionFailed, succeeds } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';

/** Longer than the longest wait between two progress reports. */
const LEASE_MS = 2 * MINUTE;

/** What a job of the whole portal has in place of an account's number. */
export const WHOLE_PORTAL = 'all';

export const jobKeySchema = z.object({ kind: z.enum(JOB_KINDS), accountNumber: z.string() });
export type JobKey = Pick<Job, 'kind' | 'accountNumber'>;

/** Names a job: its kind, and its account if it has one. */
export type JobRef<Kind extends JobKind = JobKind> = { kind: Kind } & (Kind extends AccountJobKind
  ? { accountNumber: string }
  : { accountNumber?: never });

export function keyOf({
  kind,
  accountNumber = WHOLE_PORTAL,
}: {
  kind: JobKind;
  accountNumber?: string;
}): JobKey {
  return { kind, accountNumber };
}

const storedJobSchema = jobSchema.extend({
  finishedAt: jobSchema.shape.finishedAt.default(null),
  error: jobSchema.shape.error.default(null),
  input: z.unknown(),
  checkpoint: z.unknown(),
  leaseUntil: z.number(),
});
export type StoredJob = z.infer<typeof storedJobSchema>;

/** One item per kind and account, which is what makes a second request join the first. */
const jobs = defineEntity({
  name: 'The open or last run of a job',
  pk: 'JOBS',
  sk: '{kind}#{accountNumber}',
  schema: storedJobSchema,
  bound: 'One payload and one checkpoint, which each run replaces',
});

async function updateIfAllowed(...update: Parameters<typeof jobs.update>) {
  try {
    return await jobs.update(...update);
  } catch (error) {
    if (error instanceof ConditionFailed) return null;
    throw error;
  }
}

export function findJob(ref: JobRef): Promise<StoredJob | null> {
  return readJob(keyOf(ref));
}

export function readJob(key: JobKey): Promise<StoredJob | null> {
  return jobs.get(key);
}

export function listJobs(kind?: JobKind): Promise<StoredJob[]> {
  return jobs.query({ kind });
}

/**
 * Opens a new run, or resolves to null while one is open. The last run's holder is removed, or its
 * final write, repeated after a lost reply, would end this run unstarted.
 */
export function openJob(key: JobKey, input: unknown): Promise<StoredJob | null> {
  return updateIfAllowed(
    key,
    `SET #kind = :kind, #accountNumber = :accountNumber, #status = :queued, #requestedAt = :now,
      #input = :input, #checkpoint = :none, #progress = :none, #leaseUntil = :zero
      REMOVE #holder`,
    {
      condition: `${IS_NEW} OR NOT #status IN (:queued, :running)`,
      values: {
        ...key,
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
export async function claimJob(key: JobKey) {
  const holder = randomUUID();
  const now = Date.now();
  const job = await updateIfAllowed(
    key,
    'SET #status = :running, #holder = :holder, #leaseUntil = :until',
    {
      condition: '#status IN (:queued, :running) AND (#leaseUntil < :now OR #holder = :holder)',
      values: { queued: 'queued', running: 'running', holder, now, until: now + LEASE_MS },
    },
  );
  if (!job) return null;

  const save = (fields: Partial<StoredJob>) =>
    jobs.set(
      key,
      { leaseUntil: Date.now() + LEASE_MS, ...fields },
      { condition: '#holder = :holder', values: { holder } },
    );
  const finish = (status: Job['status'], error: string | null) =>
    succeeds(save({ status, error, finishedAt: toIso(Date.now()), leaseUntil: 0 }));
  return { job, save, finish };
}
