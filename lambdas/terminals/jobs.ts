import type { JobHandlers } from '../jobs/job-runner';
import { cleanUpRemovals } from './clean-up-removals';

export const terminalJobs = {
  'removal-clean-up': cleanUpRemovals,
} satisfies Partial<JobHandlers>;
