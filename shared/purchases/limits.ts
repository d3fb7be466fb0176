import Big from 'big.js';
import * as z from 'zod';
import { amountSchema, currencySchema, type Money } from '#shared/money/money';

export const MAX_BLOCKS = 100;
const BLOCKS = `Enter a whole number of blocks from 1 to ${MAX_BLOCKS}`;
export const blockCountSchema = z.int(BLOCKS).min(1, BLOCKS).max(MAX_BLOCKS, BLOCKS);

/** What staff let one client buy by itself. Months are calendar months in UTC. */
export const limitsSchema = z.object({
  isOn: z.boolean(),
  monthlyAmount: amountSchema
    .refine((amount) => !amount.startsWith('-'), 'A limit cannot be negative')
    .describe("Across the client's lines, at its own prices, before tax"),
  currency: currencySchema,
  blocksPerLine: blockCountSchema.describe('Top-up blocks for one line in a month'),
  offersAdvice: z.boolean().describe('Shows plan recommendations that save the client money'),
});
export type Limits = z.infer<typeof limitsSchema>;

export const obstacleSchema = z
  .enum([
    'off',
    'no_price',
    'overdue',
    'unconfirmed',
    'currency',
    'line_limit',
    'monthly_limit',
    'price_rose',
  ])
  .describe('Why a purchase needs approval');
export type Obstacle = z.infer<typeof obstacleSchema>;

/** Customers and staff read the same words. */
export const OBSTACLES: Record<Obstacle, string> = {
  off: 'Buying without approval is not turned on for this account.',
  no_price: 'No price has been set for this yet.',
  overdue: 'The account has an overdue invoice.',
  unconfirmed: "Starlink has not confirmed this site's last purchase.",
  currency: "The price is in another currency than the account's limit.",
  line_limit: "This is above the site's monthly limit of top-ups.",
  monthly_limit: "This is above the account's monthly spending limit.",
  price_rose: 'The price has risen since the automatic top-up was set.',
};

/** How a client and one of its lines stand this month. */
export interface BuyerStanding {
  limits: Limits | null;
  isOverdue: boolean;
  /** In the limit's currency. */
  spent: string;
  blocksOfLine: number;
  isLineInDoubt: boolean;
}

/** `counted` is what a purchase takes from the monthly limit, or null if it has no price. */
export function obstacleTo(
  { counted, blocks }: { counted: Money | null; blocks: number },
  { limits, isOverdue, spent, blocksOfLine, isLineInDoubt }: BuyerStanding,
): Obstacle | null {
  if (!limits?.isOn) return 'off';
  if (!counted) return 'no_price';
  if (isOverdue) return 'overdue';
  if (isLineInDoubt) return 'unconfirmed';
  if (blocks > 0 && blocksOfLine + blocks > limits.blocksPerLine) return 'line_limit';
  if (Number(counted.amount) === 0) return null;
  if (counted.currency !== limits.currency) return 'currency';
  return new Big(spent).plus(counted.amount).gt(limits.monthlyAmount) ? 'monthly_limit' : null;
}
