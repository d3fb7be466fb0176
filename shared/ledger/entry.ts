import Big from 'big.js';
import * as z from 'zod';

const base = z.object({
  /** The id of the invoice, credit note or payment. Other kinds have one of their own. */
  entryId: z.string(),
  /** The day that it counts from, in the organisation's time zone. */
  date: z.string(),
  currency: z.string(),
  amount: z.string(),
});

/** Only an invoice's amount may be negative. The kind says which way an amount moves the balance. */
export const entrySchema = z.discriminatedUnion('kind', [
  base.extend({ kind: z.literal('invoice'), number: z.string(), dueDate: z.string() }),
  base.extend({ kind: z.literal('credit_note'), number: z.string(), invoiceId: z.string() }),
  base.extend({
    kind: z.literal('payment'),
    /** Tax that the client paid to the state. It settles debt as the amount received does. */
    withheld: z.string(),
    /** The invoices that the client meant to pay, in order. */
    invoiceIds: z.array(z.string()),
    reference: z.string(),
  }),
  base.extend({
    kind: z.literal('reversal'),
    paymentId: z.string(),
    withheld: z.string(),
    reason: z.string(),
  }),
  base.extend({ kind: z.literal('write_off'), invoiceId: z.string(), reason: z.string() }),
  /** Takes back a write-off, or part of one, because the invoice was paid or credited after all. */
  base.extend({ kind: z.literal('write_back'), invoiceId: z.string() }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

/** What the entry adds to the client's debt. */
export function effectOf(entry: Entry): Big {
  const amount = new Big(entry.amount);
  switch (entry.kind) {
    case 'invoice':
    case 'write_back':
      return amount;
    case 'credit_note':
    case 'write_off':
      return amount.neg();
    case 'payment':
      return amount.plus(entry.withheld).neg();
    case 'reversal':
      return amount.plus(entry.withheld);
  }
}
