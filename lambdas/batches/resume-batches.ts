import { isOpen } from '#shared/jobs/job';
import { requestJob } from '../jobs/job-queue';
import { findJob } from '../jobs/job-store';
import { openBatchIds } from './batch-store';

/** Picks up a batch that joined the job in its last moment, or that a failed job left. */
export async function resumeBatches(): Promise<void> {
  if ((await openBatchIds()).length === 0) return;
  const job = await findJob({ kind: 'batches' });
  if (!job || !isOpen(job)) await requestJob({ kind: 'batches' });
}
