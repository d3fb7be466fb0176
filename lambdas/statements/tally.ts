import * as z from 'zod';
import { moneySchema } from '#shared/money/money';
import { chargeSchema, earlyEndSchema } from '#shared/statements/statement';

const entrySchema = chargeSchema.extend({
  /** The same charge has the same key in every month's calculation. */
  key: z.string(),
  clientId: z.string(),
  cost: moneySchema.nullable(),
  isInAdvance: z.boolean().optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** What was true of a cycle when it was first billed, and that Starlink does not keep. */
const cycleTermsSchema = z.object({
  start: z.int(),
  end: z.int(),
  /** The cycle's last product, and its list price. */
  productId: z.string().nullable(),
  planCost: moneySchema.nullable(),
  /** The list price of each of its products. Absent while the cycle stands as version 0.1 billed it. */
  planCosts: z.record(z.string(), moneySchema).optional(),
  /** The organisation's setting, once the cycle has ended. */
  earlyEnd: earlyEndSchema.optional(),
});
export type CycleTerms = z.infer<typeof cycleTermsSchema>;

/** All that a line has been billed so far, net of adjustments, in the months still open to revision. */
export const tallySchema = z.object({
  serviceLineNumber: z.string(),
  /** Days before this are in cycles that have left the tally, and are never billed again. */
  settledUntil: z.int(),
  cycles: z.array(cycleTermsSchema),
  entries: z.array(entrySchema),
});
export type Tally = z.infer<typeof tallySchema>;
