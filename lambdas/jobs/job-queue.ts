import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import type { JobKind, JobPayload } from '#shared/jobs/job-kinds';
import { AWS_TIMEOUTS } from '#shared/system/aws-timeouts';
import { setting } from '../platform/settings';
import { keyOf, openJob, readJob, type JobKey, type JobRef, type StoredJob } from './job-store';

const sqs = new SQSClient(AWS_TIMEOUTS);

/** The message only wakes a worker. The job's item is the truth, so repeats and losses are safe. */
export async function wakeWorker({ kind, accountNumber }: JobKey): Promise<void> {
  await sqs.send(
    new SendMessageCommand({
      QueueUrl: setting('JOB_QUEUE_URL'),
      MessageBody: JSON.stringify({ kind, accountNumber }),
    }),
  );
}

export async function startOrJoin(key: JobKey, payload: unknown) {
  const opened = await openJob(key, payload);
  const job = opened ?? (await readJob(key));
  if (!job) throw new Error(`The ${key.kind} job could be neither opened nor found`);
  if (job.leaseUntil < Date.now()) await wakeWorker(key);
  return { job, started: opened !== null };
}

/** Starts a job, or joins the open one of that kind and account, whose payload then stands. */
export function requestJob<Kind extends JobKind>(
  ref: JobRef<Kind>,
  ...[payload]: JobPayload<Kind> extends null ? [] : [JobPayload<Kind>]
): Promise<{ job: StoredJob; started: boolean }> {
  return startOrJoin(keyOf(ref), payload ?? null);
}
