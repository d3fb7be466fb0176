import type { JobHandlers } from '../jobs/job-runner';
import { PRODUCT_SYNC, syncProducts } from './product-sync';

export const catalogJobs = { [PRODUCT_SYNC]: syncProducts } satisfies Partial<JobHandlers>;
