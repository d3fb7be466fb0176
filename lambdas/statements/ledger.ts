import * as z from 'zod';
import { moneySchema } from '#shared/money/money';
import { chargeSchema } from '#shared/statements/statement';

const entrySchema = chargeSchema.extend({
  /** The same charge has the same key in every month's calculation. */
  key: z.string(),
  clientId: z.string(),
  cost: moneySchema.nullable(),
});
export type Entry = z.infer<typeof entrySchema>;

/** What was true of a cycle when it was first billed, and that Starlink does not keep. */
const cycleTermsSchema = z.object({
  start: z.int(),
  end: z.int(),
  productId: z.string().nullable(),
  planCost: moneySchema.nullable(),
});
export type CycleTerms = z.infer<typeof cycleTermsSchema>;

/** All that a line has been billed so far, net of adjustments, in the months still open to revision. */
export const ledgerSchema = z.object({
  serviceLineNumber: z.string(),
  /** Days before this are in cycles that have left the ledger, and are never billed again. */
  settledUntil: z.int(),
  cycles: z.array(cycleTermsSchema),
  entries: z.array(entrySchema),
});
export type Ledger = z.infer<typeof ledgerSchema>;
