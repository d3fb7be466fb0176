import type { JobHandlers } from '../jobs/job-runner';

export const statementJobs: JobHandlers = {};
