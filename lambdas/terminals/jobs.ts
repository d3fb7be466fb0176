import type { JobHandlers } from '../jobs/job-runner';
import { adoptQueuedKits, KIT_ADOPTION } from './kit-batches';
import { cleanUpRemovals } from './remove-terminal';

export const terminalJobs = {
  [KIT_ADOPTION]: adoptQueuedKits,
  'removal-clean-up': cleanUpRemovals,
} satisfies Partial<JobHandlers>;
