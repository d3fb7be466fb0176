import * as z from 'zod';
import { moneySchema, sumOf, type Money } from '#shared/money/money';
import { monthAt } from '#shared/statements/calendar';
import { DAY, SECOND } from '#shared/time/durations';
import { defineEntity } from '../platform/entity';
import { inTurn } from '../platform/lease';

const spendSchema = z.object({
  clientId: z.string(),
  month: z.string(),
  /** The same on every attempt at one purchase. */
  spendId: z.string(),
  price: moneySchema,
});
export type Spend = z.infer<typeof spendSchema>;

const spends = defineEntity({
  name: 'What a data rule spent for a client',
  pk: 'RULE_SPEND#{clientId}#{month}',
  sk: '{spendId}',
  schema: spendSchema,
  expiry: { after: '100 days', at: ({ month }) => Date.parse(month) + 100 * DAY },
  bound: 'One amount',
});

export class BudgetBusy extends Error {}

export function spendOf(clientId: string, spendId: string, price: Money): Spend {
  return { clientId, month: monthAt(Date.now()), spendId, price };
}

export async function spentThisMonth(clientId: string, currency: string, exceptId?: string) {
  const all = await spends.query({ clientId, month: monthAt(Date.now()) });
  const counted = all.filter(
    (each) => each.price.currency === currency && each.spendId !== exceptId,
  );
  return sumOf(counted.map((each) => each.price.amount));
}

/** A price in another currency cannot be counted, so it never fits. */
export async function fitsBudget({ clientId, spendId, price }: Spend, budget: Money | undefined) {
  if (!budget) return true;
  if (price.currency !== budget.currency) return false;
  const spent = await spentThisMonth(clientId, budget.currency, spendId);
  return spent.plus(price.amount).lte(budget.amount);
}

/** Counts a purchase before it is sent, one of a client's at a time. False if it does not fit. */
export function reserve(spend: Spend, budget: Money | undefined): Promise<boolean> {
  const name = `data-budget#${spend.clientId}`;
  return inTurn({ name, durationMs: 30 * SECOND, tries: 10, busy: new BudgetBusy() }, async () => {
    const fits = await fitsBudget(spend, budget);
    if (fits) await spends.put(spend);
    return fits;
  });
}

export const release = (spend: Spend) => spends.delete(spend);
export const spendWrite = (spend: Spend) => spends.toPut(spend);
