import Big from 'big.js';
import { sumGb, type Cycle } from './cycle';

/** Bought in the cycle on top of the plan. `overageCost` is what Starlink charges, so it is for admins only. */
export interface Extras {
  /** One-time data blocks. */
  topUpGb: number;
  /** Metered overage, or the blocks that opting in bought. */
  overageGb: number;
  /** An exact decimal in the plan's currency, before tax. */
  overageCost: string;
}

export function extrasOf({ blocks, overageLines }: Cycle): Extras {
  const topUps = blocks.filter((block) => block.type === 'OneTimePurchase');
  const automatic = blocks.filter((block) => block.type === 'Overage');
  const prices = [
    ...overageLines.map((line) => line.price),
    ...automatic.map((block) => block.totalPrice),
  ];
  return {
    topUpGb: sumGb(topUps.map((block) => block.totalGb)),
    overageGb: sumGb([
      ...overageLines.map((line) => line.overageGb),
      ...automatic.map((block) => block.totalGb),
    ]),
    overageCost: prices.reduce((sum, price) => sum.plus(price), new Big(0)).toFixed(),
  };
}
