import type { JobHandlers } from '../jobs/job-runner';
import { rollUp } from './roll-up';

export const telemetryJobs = { 'telemetry-roll-up': rollUp } satisfies Partial<JobHandlers>;
