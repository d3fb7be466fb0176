import Big from 'big.js';
import * as z from 'zod';
import { timingSchema } from '#shared/catalog/package-change';
import { normaliseDeviceId } from '#shared/fleet/ids';
import { amountSchema } from '#shared/money/money';
import { kitSchema } from '#shared/terminals/contracts';

const priceSchema = z.array(z.object({ amount: amountSchema, currency: z.string().max(10) }));
type Price = z.infer<typeof priceSchema>;

/** What a command would do to a line, or did. */
export const planSchema = z.object({
  isUnchanged: z.boolean().describe('The line is already as asked, so nothing is sent'),
  productId: z.string().nullable().describe('The package, or for a top-up its block'),
  count: z.int().nullable(),
  price: priceSchema
    .nullable()
    .describe("Starlink's, before tax, per currency. Empty if free, and null if not known"),
  per: z.enum(['once', 'month']),
  applies: timingSchema,
  effectiveAt: z.string().nullable().describe('Null while the next bill date is not known'),
  kits: z.array(kitSchema).describe('The kits that it moves, restarts or cuts off'),
});
export type Plan = z.infer<typeof planSchema>;

export const shownSchema = z
  .object({
    productId: z.string().max(200).nullish(),
    price: priceSchema.max(10).nullish(),
    applies: timingSchema.optional(),
    kits: z
      .array(z.object({ terminalId: z.string().max(64) }))
      .max(100)
      .optional(),
  })
  .describe('What the buyer was shown, such as a preview. Refused if any of it is no longer true');
export type Shown = z.infer<typeof shownSchema>;

function priceKey(price: Price): string {
  return price
    .map(({ amount, currency }) => `${new Big(amount).toFixed()} ${currency}`)
    .sort()
    .join();
}

function describePrice(price: Price | null): string {
  if (!price) return 'an unknown amount';
  return price.map(({ amount, currency }) => `${amount} ${currency}`).join(' and ') || 'nothing';
}

function kitsKey(kits: { terminalId: string }[]): string {
  return kits
    .map((kit) => normaliseDeviceId(kit.terminalId))
    .sort()
    .join();
}

/** How the plan differs from what was shown, if it does. What was not shown is not compared. */
export function differenceFrom(shown: Shown, plan: Plan): string | null {
  if (shown.price && (!plan.price || priceKey(shown.price) !== priceKey(plan.price))) {
    return `This would cost ${describePrice(plan.price)}, not ${describePrice(shown.price)}.`;
  }
  if (shown.productId && shown.productId !== plan.productId) {
    return `This would be for ${plan.productId ?? 'no product'}, not ${shown.productId}.`;
  }
  if (shown.applies && shown.applies !== plan.applies) {
    return shown.applies === 'now'
      ? 'This change would apply on the next bill date, not now.'
      : 'This change would apply now, not on the next bill date.';
  }
  if (shown.kits && kitsKey(shown.kits) !== kitsKey(plan.kits)) {
    const names = plan.kits.map((kit) => kit.kitSerial ?? kit.terminalId).join(', ');
    return `This would affect other kits than were shown: ${names || 'none'}.`;
  }
  return null;
}
