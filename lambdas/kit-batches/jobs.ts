import type { JobHandlers, JobRun } from '../jobs/job-runner';
import { announce } from '../platform/events';
import { queuedAdditions } from './addition-store';
import { processAddition } from './process-addition';

/** Finishes the additions that the first release queued, which belong to no batch. */
async function adoptQueuedKits({ accountNumber, starlink, report }: JobRun): Promise<void> {
  const queue = await queuedAdditions(accountNumber);
  for (const [done, addition] of queue.entries()) {
    await report({ label: 'Adding kits', done, total: queue.length });
    await processAddition(starlink, addition);
    await announce(['terminals']);
  }
}

export const kitJobs = { 'kit-adoption': adoptQueuedKits } satisfies Partial<JobHandlers>;
