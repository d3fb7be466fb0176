import { invalidField } from '#shared/api/errors';
import { sortBy } from '#shared/api/lists';
import { fold } from '#shared/api/search';
import type { DataBlock, Product, RecurringBlocks } from '#shared/catalog/product';
import type { Site } from '#shared/rollouts/contracts';

function gbOf({ dataAmount, dataUnit }: DataBlock): number {
  return dataUnit.toUpperCase() === 'TB' ? dataAmount * 1000 : dataAmount;
}

/** Blocks of the one size that makes up the amount at the lowest price. */
function blocksFor({ name, dataBlocks }: Product, dataGb: number | null): RecurringBlocks {
  if (dataBlocks.length === 0) {
    if (dataGb) throw invalidField('dataGb', `${name} takes no data blocks. Leave Data GB empty`);
    return [];
  }
  const fitting = dataBlocks.filter((block) => dataGb && dataGb % gbOf(block) === 0);
  const [cheapest] = sortBy(fitting, (block) => Number(block.price) / gbOf(block));
  if (!cheapest || !dataGb) {
    const sizes = dataBlocks.map(gbOf).join(' or ');
    throw invalidField('dataGb', `${name} needs Data GB, as a multiple of ${sizes}`);
  }
  return [{ productId: cheapest.productId, count: dataGb / gbOf(cheapest) }];
}

export function packageFor(site: Site, offered: Product[]) {
  const wanted = fold(site.product);
  const [product, another] = offered.filter(({ productId, name }) =>
    [productId, name].some((each) => fold(each) === wanted),
  );
  if (!product) throw invalidField('product', `This account has no package "${site.product}"`);
  if (another) throw invalidField('product', `Several packages are "${site.product}". Give its id`);
  return { product, blocks: blocksFor(product, site.dataGb) };
}
