import { MINUTE } from '#shared/time/durations';
import { Cache } from '../../platform/cache';
import { failedWith } from '../../starlink/errors';
import { fetchProducts } from '../../starlink/product-resources';
import type { DataBlock } from '../../starlink/provisioning';
import { cannotProceed, type StepRun } from './step';

type Listing = Awaited<ReturnType<typeof fetchProducts>>;

const listings = new Cache<Listing>(5 * MINUTE);

/** Where Starlink's listing is incomplete, Starlink itself judges the order. */
function problemIn({ products, isWhole }: Listing, productId: string, blocks: DataBlock[]) {
  const product = products.find((each) => each.productReferenceId === productId);
  if (!product) return isWhole ? `Starlink does not offer this account ${productId}` : null;
  const offered = product.dataProducts.dataBlockProducts.map((block) => block?.productId);
  const unknown = blocks.find((block) => offered.length > 0 && !offered.includes(block.productId));
  return unknown ? `${productId} has no data block ${unknown.productId}` : null;
}

/** Starlink has refused an account its product list while it took that account's orders. */
async function readListing({ starlink }: StepRun): Promise<Listing> {
  try {
    return await fetchProducts(starlink);
  } catch (error) {
    if (!failedWith(error, 'refused')) throw error;
    return { products: [], isWhole: false };
  }
}

/** Asks Starlink, as the catalog may not have synced yet. A burst of requests shares one listing. */
export async function checkProduct(run: StepRun, productId: string, blocks: DataBlock[]) {
  const { accountNumber } = run.request;
  const read = () => listings.get(accountNumber, () => readListing(run));
  if (!problemIn(await read(), productId, blocks)) return;
  // The shared listing may be older than the product.
  listings.forget(accountNumber);
  const problem = problemIn(await read(), productId, blocks);
  if (problem) throw cannotProceed(problem);
}
