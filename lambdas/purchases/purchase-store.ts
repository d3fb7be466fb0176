import * as z from 'zod';
import { moneySchema } from '#shared/money/money';
import { limitsSchema } from '#shared/purchases/limits';
import { defineEntity } from '../platform/entity';

export const buyingLimits = defineEntity({
  name: "Client's buying limits",
  pk: 'PURCHASES#{clientId}',
  sk: 'LIMITS',
  schema: limitsSchema,
  bound: 'Two limits and two switches',
});

/** Raised with every new purchase, so that two buyers cannot both take the last of a limit. */
export const purchaseVersions = defineEntity({
  name: "Version of a client's purchases",
  pk: 'PURCHASES#{clientId}',
  sk: 'VERSION',
  schema: z.object({}),
  bound: 'One number',
});

const purchaseSchema = z.object({
  clientId: z.string(),
  month: z.string(),
  serviceLineNumber: z.string(),
  orderId: z.string(),
  at: z.string(),
  siteName: z.string(),
  description: z.string(),
  blocks: z.int(),
  total: moneySchema,
  per: z.enum(['once', 'month']),
  /** What it takes from the monthly limit. */
  counted: moneySchema,
  boughtBy: z.string(),
  /** `pending` from before the order is placed, until its outcome is known. */
  status: z.enum(['pending', 'unconfirmed', 'done']),
  /** Only the attempt that last took it up may give it back. */
  attempt: z.string(),
});
export type Purchase = z.infer<typeof purchaseSchema>;

/** For limits and lists. Statements bill from the order, which holds the agreed prices. */
export const purchases = defineEntity({
  name: "Client's purchase",
  pk: 'PURCHASES#{clientId}',
  sk: 'MONTH#{month}#{serviceLineNumber}#{orderId}',
  schema: purchaseSchema,
  bound: 'Two amounts and three names',
});
