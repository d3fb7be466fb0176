import Big from 'big.js';
import type { Setup } from '#shared/adviser/contracts';
import {
  gigabytesOf,
  MAX_BLOCK_COUNT,
  type Product,
  type RecurringBlocks,
} from '#shared/catalog/product';
import { sumOf } from '#shared/money/money';
import { roundGb, sumGb } from '../usage/cycle';

/** What Starlink's usage reports say of a metered package. Its catalogue says neither. */
export interface MeteredTerms {
  allowanceGb: number;
  pricePerGb: string;
}

export function meteredSetup(product: Product, terms: MeteredTerms): Setup {
  return {
    productId: product.productId,
    blocks: [],
    label: product.name,
    monthlyPrice: product.price,
    allowanceGb: terms.allowanceGb,
    extraGb: null,
    extraPrice: terms.pricePerGb,
  };
}

/** Null if the package has no top-up, or does not sell one of the blocks. */
export function blockSetup(
  product: Product,
  blocks: RecurringBlocks,
  includedGb = 0,
): Setup | null {
  const parts = product.dataBlocks.flatMap((block) => {
    const count = blocks.find(({ productId }) => productId === block.productId)?.count;
    return count ? [{ count, gb: gigabytesOf(block), price: block.price }] : [];
  });
  if (!product.topUp || parts.length !== blocks.length) return null;
  const prices = parts.map(({ count, price }) => new Big(price).times(count));
  return {
    productId: product.productId,
    blocks,
    label: `${product.name}, ${parts.map(({ count, gb }) => `${count} × ${gb} GB`).join(' + ')}`,
    monthlyPrice: sumOf([product.price, ...prices]).toFixed(),
    allowanceGb: includedGb + sumGb(parts.map(({ count, gb }) => count * gb)),
    extraGb: gigabytesOf(product.topUp),
    extraPrice: product.topUp.price,
  };
}

/** The cheapest mix for each size that blocks add up to, as far as the first that holds `peakGb`. */
export function cheapestMixes({ dataBlocks }: Product, peakGb: number): RecurringBlocks[] {
  const blocks = dataBlocks.filter(
    (block) => Number.isInteger(gigabytesOf(block)) && block.dataAmount > 0,
  );
  const bySize = new Map([[0, { price: new Big(0), counts: blocks.map(() => 0) }]]);
  for (let size = 0; size < Math.max(1, peakGb); size++) {
    const smaller = bySize.get(size);
    if (!smaller) continue;
    blocks.forEach((block, position) => {
      const price = smaller.price.plus(block.price);
      const grown = size + gigabytesOf(block);
      if (bySize.get(grown)?.price.lte(price)) return;
      const counts = smaller.counts.with(position, (smaller.counts[position] ?? 0) + 1);
      bySize.set(grown, { price, counts });
    });
  }
  // Starlink requires at least one block.
  bySize.delete(0);
  return [...bySize.values()]
    .filter(({ counts }) => counts.every((count) => count <= MAX_BLOCK_COUNT))
    .map(({ counts }) =>
      blocks
        .map(({ productId }, position) => ({ productId, count: counts[position] ?? 0 }))
        .filter(({ count }) => count > 0),
    );
}

/** Top-ups, or gigabytes of overage. */
export function extrasNeeded({ allowanceGb, extraGb }: Setup, usedGb: number): number {
  const excessGb = Math.max(0, roundGb(usedGb - allowanceGb));
  return extraGb ? Math.ceil(excessGb / extraGb) : excessGb;
}

export function cycleCost(setup: Setup, usedGb: number): Big {
  return new Big(setup.extraPrice).times(extrasNeeded(setup, usedGb)).plus(setup.monthlyPrice);
}

/**
 * The setup that would have cost least, and of equals the roomiest. A line that does not get extra
 * data by itself would be slowed, so its allowance must hold its busiest cycle.
 */
export function cheapest(setups: Setup[], usage: number[], getsExtras: boolean): Setup | undefined {
  const peakGb = Math.max(...usage);
  return setups
    .filter((setup) => getsExtras || setup.allowanceGb >= peakGb)
    .map((setup) => ({ setup, cost: sumOf(usage.map((usedGb) => cycleCost(setup, usedGb))) }))
    .sort((a, b) => a.cost.cmp(b.cost) || b.setup.allowanceGb - a.setup.allowanceGb)[0]?.setup;
}
