import type * as z from 'zod';
import { ApiError } from '#shared/api/errors';
import type { Job } from '#shared/jobs/job';
import { JOBS, type AccountJobKind, type JobKind, type JobPayload } from '#shared/jobs/job-kinds';
import { SECOND } from '#shared/time/durations';
import { ConditionFailed } from '../platform/dynamo';
import { announce } from '../platform/events';
import { log, recordMetric } from '../platform/log';
import { starlinkFor, type StarlinkClient } from '../starlink/client';
import { failedWith } from '../starlink/errors';
import { claimJob } from './job-store';

/** Time kept back so that a job saves its place before Lambda ends it. */
const WIND_DOWN_MS = 45 * SECOND;

export interface PortalJobRun<Payload = unknown> {
  payload: Payload;
  /** What an earlier part of this run last saved, else null. */
  checkpoint: unknown;
  /** When its Starlink calls must have ended, ahead of Lambda's own limit. Pass it to `runCommand`. */
  deadline: number;
  /** Saves the place and renews the lease. Call it at least once a minute; it pauses the run when time is short. */
  report(progress: Job['progress'], checkpoint?: unknown): Promise<void>;
}

export interface JobRun<Payload = unknown> extends PortalJobRun<Payload> {
  accountNumber: string;
  starlink: StarlinkClient;
}

export type RunOf<Kind extends JobKind> = Kind extends AccountJobKind
  ? JobRun<JobPayload<Kind>>
  : PortalJobRun<JobPayload<Kind>>;

/** A job may be run again from its last checkpoint at any time, so each part must be repeatable. */
export type JobHandlers = { [Kind in JobKind]: (run: RunOf<Kind>) => Promise<void> };

/** The same handlers as the runner sees them. A portal job's type hides the account from it. */
type Runnable = { [Kind in JobKind]: (run: JobRun<JobPayload<Kind>>) => Promise<void> };

class OutOfTime extends Error {}
class LeaseLost extends Error {}

export async function runJob<Kind extends JobKind>(
  handlers: Runnable,
  ref: { kind: Kind; accountNumber: string },
  deadline: number,
): Promise<void> {
  const claim = await claimJob(ref);
  if (!claim) return;

  let { checkpoint } = claim.job;
  const report: JobRun['report'] = async (progress, place = checkpoint) => {
    checkpoint = place;
    await claim.save({ progress, checkpoint }).catch((error: unknown) => {
      throw error instanceof ConditionFailed ? new LeaseLost() : error;
    });
    if (Date.now() > deadline - WIND_DOWN_MS) throw new OutOfTime();
  };
  const { accountNumber } = ref;
  const callsEnd = deadline - 10 * SECOND;
  const starlink = starlinkFor(accountNumber, { priority: 'background', deadline: callsEnd });

  try {
    const schema: z.ZodType<JobPayload<Kind>> = JOBS[ref.kind].payload;
    const payload = schema.parse(claim.job.input);
    const run = { accountNumber, starlink, payload, checkpoint, report, deadline: callsEnd };
    await handlers[ref.kind](run);
    await claim.finish('succeeded', null);
  } catch (error) {
    if (error instanceof LeaseLost) return;
    // The scheduler resumes a paused job. Lambda would cut off a job that re-queued itself.
    if (error instanceof OutOfTime || failedWith(error, 'rate_limited')) {
      return claim.save({ status: 'queued', leaseUntil: 0 });
    }
    const expected = error instanceof ApiError;
    log[expected ? 'warn' : 'error']('A job failed', { ...ref, error });
    recordMetric('FailedJobs');
    await claim.finish('failed', expected ? error.message : 'An unexpected error occurred');
  }
  await announce(['jobs']);
}
