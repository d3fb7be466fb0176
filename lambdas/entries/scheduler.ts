import * as z from 'zod';
import { isFleetSyncDue } from '../lines/fleet-sync';
import { foldPendingChanges } from '../lines/read-model-store';
import { resumeJobs, startScheduledJobs } from '../jobs/scheduling';
import { lambdaHandler } from '../platform/handler';

/** A schedule names the job to start for every account. Without one it is the minute's upkeep. */
const tickSchema = z.object({ job: z.string().optional() });

export const handler = lambdaHandler(async (event: unknown) => {
  const { job } = tickSchema.parse(event);
  if (job) await startScheduledJobs(job, { 'fleet-sync': isFleetSyncDue });
  else await Promise.all([resumeJobs(), foldPendingChanges()]);
});
