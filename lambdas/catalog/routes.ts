import { ApiError } from '#shared/api/errors';
import * as contracts from '#shared/catalog/contracts';
import { listAccounts } from '../accounts/account-store';
import { lineRoute } from '../lines/line-route';
import { requestJob } from '../jobs/job-queue';
import { listJobs } from '../jobs/job-store';
import { route } from '../platform/route';
import { starlinkForUser } from '../starlink/client';
import { fetchLineData, packageOf } from '../starlink/line-data';
import { listLineProducts } from './line-products';
import { offeredProducts, sortProducts } from './listings';
import { loadPlanFacts } from './plan-facts';
import { findProduct } from './product-store';
import { PRODUCT_SYNC } from './product-sync';

export const catalogRoutes = [
  route(contracts.listProducts, async ({ accountNumber, sort, order }) => {
    const numbers = (await listAccounts())
      .map((account) => account.accountNumber)
      .filter((number) => !accountNumber || number === accountNumber);
    const products = (await Promise.all(numbers.map(offeredProducts))).flat();
    const syncs = (await listJobs(PRODUCT_SYNC)).filter((job) =>
      numbers.includes(job.accountNumber),
    );
    return { items: sortProducts(products, sort, order), syncs };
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

  route(contracts.listLineProducts, listLineProducts),

  lineRoute(contracts.getLinePackage, async ({ accountNumber }, { serviceLineNumber }, caller) => {
    const [held, facts] = await Promise.all([
      fetchLineData(starlinkForUser(accountNumber, caller), serviceLineNumber).then(packageOf),
      loadPlanFacts(accountNumber),
    ]);
    const product = held.productId ? await findProduct(accountNumber, held.productId) : null;
    return { ...held, product, nextBillDate: facts.nextBillDate(serviceLineNumber) };
  }),
];
