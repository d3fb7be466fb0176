import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { setting } from '../platform/settings';
import { findJob, openJob, type JobRef, type StoredJob } from './job-store';

const sqs = new SQSClient({});

/** The message only wakes a worker. The job's item is the truth, so repeats and losses are safe. */
export async function wakeWorker({ kind, accountNumber }: JobRef): Promise<void> {
  await sqs.send(
    new SendMessageCommand({
      QueueUrl: setting('JOB_QUEUE_URL'),
      MessageBody: JSON.stringify({ kind, accountNumber }),
    }),
  );
}

/** Starts a job, or joins the open one of that kind and account, whose input then stands. */
export async function requestJob(
  ref: JobRef,
  input: unknown = null,
): Promise<{ job: StoredJob; started: boolean }> {
  const opened = await openJob(ref, input);
  const job = opened ?? (await findJob(ref));
  if (!job) throw new Error(`The ${ref.kind} job could be neither opened nor found`);
  if (job.leaseUntil < Date.now()) await wakeWorker(ref);
  return { job, started: opened !== null };
}
