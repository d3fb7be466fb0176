import * as z from 'zod';
import { amountSchema } from '#shared/money/money';

const gb = z.number();
const text = z.string().nullable();

/** Priority, the opt-in part of it, standard and non-billable. */
const amountsSchema = z.tuple([gb, gb, gb, gb]);
export type Amounts = z.infer<typeof amountsSchema>;

/** What a metered plan charged past its limit. A plan change within the cycle gives several. */
const overageLineSchema = z.object({
  productId: text,
  activeFrom: text,
  limitGb: gb,
  consumedGb: gb,
  overageGb: gb,
  pricePerGb: amountSchema,
  price: amountSchema,
});

const blockSchema = z.object({
  poolId: text,
  blockId: text,
  /** `IncludedWithBaseSubscription`, `RecurringPerBillingCycle`, `Overage` or `OneTimePurchase`. */
  type: text,
  productId: text,
  startDate: text,
  expirationDate: text,
  count: z.number(),
  perBlockGb: gb,
  totalGb: gb,
  consumedGb: gb,
  perBlockPrice: amountSchema,
  totalPrice: amountSchema,
  currency: text,
  /** Other lines report this same block, so count it once, by its id. */
  isShared: z.boolean(),
  /** Bought on a product that the line left in this cycle, and not reported since. */
  isKept: z.boolean().optional(),
});
export type Block = z.infer<typeof blockSchema>;

/** A billing cycle as it is stored. Times are epoch milliseconds, and `end` is excluded. */
export const cycleSchema = z.object({
  start: z.number(),
  end: z.number(),
  /** Starlink's own totals, which are what it bills. */
  totals: amountsSchema,
  /** Only days with usage, oldest first, each as its number of days since 1970 and its amounts. */
  days: z.array(z.tuple([z.int(), amountsSchema])),
  allowanceGb: gb.nullable(),
  /** The plan while the cycle was the newest. Starlink does not name it for earlier cycles. */
  productId: text,
  currency: text,
  overageLines: z.array(overageLineSchema),
  blocks: z.array(blockSchema),
});
export type Cycle = z.infer<typeof cycleSchema>;

/** To the kilobyte, which also removes what adding floats leaves behind. */
export function roundGb(amount: number): number {
  return Math.round(amount * 1e6) / 1e6;
}

export function sumGb(amounts: number[]): number {
  return roundGb(amounts.reduce((sum, amount) => sum + amount, 0));
}

export function sumDays(days: Cycle['days']): Amounts {
  const sum = (column: 0 | 1 | 2 | 3) => sumGb(days.map(([, amounts]) => amounts[column]));
  return [sum(0), sum(1), sum(2), sum(3)];
}

/** Cancelling a line or moving its bill day changes a cycle's dates, so they need not match. */
function replaces(newer: Cycle, older: Cycle): boolean {
  const middle = (older.start + older.end) / 2;
  return newer.start === older.start || (newer.start <= middle && middle < newer.end);
}

/** What was bought stays bought, even if Starlink reports only the new product's blocks. */
function keptBlocks(before: Cycle | undefined, reported: Cycle): Block[] {
  if (!before) return [];
  const hasChangedPlan = Boolean(
    before.productId && reported.productId && before.productId !== reported.productId,
  );
  const isReported = ({ type, productId }: Block) =>
    reported.blocks.some((block) => block.type === type && block.productId === productId);
  return before.blocks
    .filter((block) => (hasChangedPlan || block.isKept) && !isReported(block))
    .map((block) => ({ ...block, isKept: true }));
}

/** Both lists as one, oldest first. A reported cycle replaces the stored one, day for day. */
export function mergeCycles(stored: Cycle[], reported: Cycle[]): Cycle[] {
  const kept = stored.filter((older) => !reported.some((newer) => replaces(newer, older)));
  const revised = reported.map((cycle) => {
    const before = stored.find((older) => older.start === cycle.start);
    return {
      ...cycle,
      blocks: [...keptBlocks(before, cycle), ...cycle.blocks],
      allowanceGb: cycle.allowanceGb ?? (cycle.productId ? null : (before?.allowanceGb ?? null)),
      productId: cycle.productId ?? before?.productId ?? null,
      currency: before && !cycle.productId ? (before.currency ?? cycle.currency) : cycle.currency,
    };
  });
  return [...kept, ...revised].sort((a, b) => a.start - b.start);
}
