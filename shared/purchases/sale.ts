import Big from 'big.js';
import * as z from 'zod';
import { moneySchema, sumOf, toAmount, type Money } from '#shared/money/money';

export const agreedPriceSchema = z.object({
  productKey: z.string(),
  description: z.string(),
  unitPrice: z.string(),
  currency: z.string(),
  discountPercent: z.string().optional(),
});
export type AgreedPrice = z.infer<typeof agreedPriceSchema>;

/** What a client was shown and agreed to pay. Statements bill it in place of the price list. */
export const saleSchema = z.object({
  clientId: z.string(),
  prices: z.array(agreedPriceSchema),
  total: moneySchema,
});
export type Sale = z.infer<typeof saleSchema>;

/** Rounded as a statement rounds its row. */
export function amountFor(price: AgreedPrice, quantity: Big.BigSource): string {
  const paidPercent = new Big(100).minus(price.discountPercent ?? 0);
  const amount = new Big(price.unitPrice).times(quantity).times(paidPercent).div(100);
  return toAmount(amount, price.currency);
}

/** Null if a part has no price, or the parts are in several currencies. */
export function saleOf(
  clientId: string,
  parts: { price: AgreedPrice | null; quantity: Big.BigSource }[],
): Sale | null {
  const priced = parts.flatMap(({ price, quantity }) =>
    price ? [{ price, amount: amountFor(price, quantity) }] : [],
  );
  const charged = priced.filter(({ amount }) => Number(amount) !== 0);
  const currency = (charged[0] ?? priced[0])?.price.currency;
  if (!currency || priced.length < parts.length) return null;
  if (charged.some(({ price }) => price.currency !== currency)) return null;
  const amount = toAmount(sumOf(priced.map((part) => part.amount)), currency);
  return { clientId, prices: priced.map(({ price }) => price), total: { amount, currency } };
}

export function isSameMoney(a: Money | null, b: Money | null): boolean {
  return a && b ? a.currency === b.currency && new Big(a.amount).eq(b.amount) : a === b;
}
