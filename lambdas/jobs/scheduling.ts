import { isOpen } from '#shared/jobs/job';
import { listAccounts } from '../accounts/account-store';
import { requestJob, wakeWorker } from './job-queue';
import { findJob, listJobs, type StoredJob } from './job-store';

/** Lets a kind of job skip a scheduled run. Without one, it runs each time its schedule fires. */
export type DueRules = Record<string, (lastRun: StoredJob) => Promise<boolean>>;

export async function startScheduledJobs(kind: string, dueRules: DueRules): Promise<void> {
  for (const { accountNumber } of await listAccounts()) {
    const lastRun = await findJob({ kind, accountNumber });
    const isDue = !lastRun || ((await dueRules[kind]?.(lastRun)) ?? true);
    if (isDue) await requestJob({ kind, accountNumber });
  }
}

/** Picks up jobs that paused, lost their message, or whose worker died. */
export async function resumeJobs(): Promise<void> {
  for (const job of await listJobs()) {
    if (isOpen(job) && job.leaseUntil < Date.now()) await wakeWorker(job);
  }
}
