import type { JobHandlers } from '../jobs/job-runner';
import { PRODUCT_SYNC, syncProducts } from './product-sync';

export const catalogJobs: JobHandlers = { [PRODUCT_SYNC]: syncProducts };
