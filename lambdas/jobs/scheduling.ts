import { isOpen } from '#shared/jobs/job';
import { JOBS, type JobKind } from '#shared/jobs/job-kinds';
import { startOrJoin, wakeWorker } from './job-queue';
import { listJobs, readJob, WHOLE_PORTAL, type StoredJob } from './job-store';

/** Lets a kind of job skip a scheduled run. Without one, it runs each time its schedule fires. */
type DueRules = Partial<Record<JobKind, (lastRun: StoredJob) => Promise<boolean>>>;

export async function startScheduledJobs(
  kind: JobKind,
  accountNumbers: string[],
  dueRules: DueRules,
): Promise<void> {
  for (const accountNumber of JOBS[kind].scope === 'account' ? accountNumbers : [WHOLE_PORTAL]) {
    const lastRun = await readJob({ kind, accountNumber });
    const isDue = !lastRun || ((await dueRules[kind]?.(lastRun)) ?? true);
    if (isDue) await startOrJoin({ kind, accountNumber }, null);
  }
}

/** Picks up jobs that paused, lost their message, or whose worker died. */
export async function resumeJobs(): Promise<void> {
  for (const job of await listJobs()) {
    if (isOpen(job) && job.leaseUntil < Date.now()) await wakeWorker(job);
  }
}
