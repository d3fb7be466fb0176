import type { JobHandlers } from '../jobs/job-runner';
import { rollUp } from './roll-up';

export const telemetryJobs: JobHandlers = { 'telemetry-roll-up': rollUp };
