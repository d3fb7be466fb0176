import { ApiError } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import * as contracts from '#shared/catalog/contracts';
import { listAccounts } from '../accounts/account-store';
import { requestJob } from '../jobs/job-queue';
import { listJobs } from '../jobs/job-store';
import { route } from '../platform/route';
import { productsOf } from './product-store';
import { PRODUCT_SYNC } from './product-sync';

export const catalogRoutes = [
  route(contracts.listProducts, async ({ accountNumber }) => {
    const numbers = accountNumber
      ? [accountNumber]
      : (await listAccounts()).map((each) => each.accountNumber);
    const products = (await Promise.all(numbers.map(productsOf))).flat();
    const items = products
      .filter((each) => each.offered)
      .map((each) => ({ ...each, isMobile: null }));
    return {
      items: sortBy(items, (each) => Number(each.price)),
      syncs: await listJobs(PRODUCT_SYNC),
    };
  }),

  route(contracts.syncProducts, async () => {
    const accounts = await listAccounts();
    if (accounts.length === 0) {
      throw new ApiError(409, 'not_connected', 'Starlink API credentials not found');
    }
    const requests = await Promise.all(
      accounts.map(({ accountNumber }) => requestJob({ kind: PRODUCT_SYNC, accountNumber })),
    );
    return { syncs: requests.map((request) => request.job) };
  }),
];
