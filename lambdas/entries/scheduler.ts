import * as z from 'zod';
import { JOB_KINDS } from '#shared/jobs/job-kinds';
import { listAccounts } from '../accounts/account-store';
import { resumeBatches } from '../batches/resume-batches';
import { isFleetSyncDue } from '../lines/fleet-sync';
import { foldPendingChanges } from '../lines/read-model-store';
import { resumeJobs, startScheduledJobs } from '../jobs/scheduling';
import { lambdaHandler } from '../platform/handler';

/** A schedule names the job to start. Without one it is the minute's upkeep. */
const tickSchema = z.object({ job: z.enum(JOB_KINDS).optional() });

export const handler = lambdaHandler(async (event: unknown) => {
  const { job } = tickSchema.parse(event);
  if (job) {
    const accountNumbers = (await listAccounts()).map((account) => account.accountNumber);
    await startScheduledJobs(job, accountNumbers, { 'fleet-sync': isFleetSyncDue });
  } else {
    await Promise.all([resumeJobs(), resumeBatches(), foldPendingChanges()]);
  }
});
