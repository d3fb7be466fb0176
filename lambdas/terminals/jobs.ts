import type { JobHandlers } from '../jobs/job-runner';
import { cleanUpRemovals } from './remove-terminal';

export const terminalJobs = {
  'removal-clean-up': cleanUpRemovals,
} satisfies Partial<JobHandlers>;
