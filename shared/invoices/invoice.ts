import * as z from 'zod';
import { exemptionSchema, partySchema } from '#shared/organisation/organisation';

export const invoiceLineSchema = z.object({
  lineId: z.string().describe("On a credit note, that of the invoice's line"),
  site: z.object({ serviceLineNumber: z.string(), name: z.string().nullable() }).nullable(),
  description: z.string(),
  period: z.object({ firstDay: z.string(), lastDay: z.string() }).nullable(),
  note: z.string().describe('Why the amount is not simply quantity times price, or empty'),
  quantity: z.string(),
  unitPrice: z.string().nullable().describe("In `original`'s currency if it was converted"),
  original: z.object({ amount: z.string(), currency: z.string() }).nullable(),
  amount: z.string().describe("Before tax, in the invoice's currency"),
  taxRate: z.string(),
});
export type InvoiceLine = z.infer<typeof invoiceLineSchema>;

export const totalsSchema = z.object({
  net: z.string(),
  taxes: z.array(z.object({ rate: z.string(), base: z.string(), tax: z.string() })),
  tax: z.string(),
  total: z.string(),
});
export type Totals = z.infer<typeof totalsSchema>;

/**
 * An invoice or credit note as it was issued, without its lines. Nothing in it ever changes. A
 * credit note's figures are positive. A month's invoice is negative if credits outweigh charges.
 */
export const invoiceSchema = totalsSchema.extend({
  invoiceId: z.string(),
  kind: z.enum(['invoice', 'credit_note']),
  number: z.string(),
  clientId: z.string(),
  month: z.string().nullable().describe('Of the statement. Null for a one-off invoice'),
  issuedAt: z.string(),
  date: z.string().describe("In the organisation's time zone"),
  dueDate: z.string().describe("A credit note's is its date"),
  currency: z.string(),
  seller: partySchema.extend({
    logoId: z.string().nullable(),
    colour: z.string(),
    supportEmail: z.string(),
    supportPhone: z.string(),
    bankDetails: z.string().describe("For the invoice's currency, or empty"),
  }),
  buyer: partySchema,
  orderReference: z.string(),
  exemption: exemptionSchema.nullable(),
  exchangeRates: z
    .array(z.object({ from: z.string(), rate: z.string() }))
    .describe("One unit of `from` in the invoice's currency"),
  lineCount: z.int(),
  corrects: z
    .object({ invoiceId: z.string(), number: z.string(), date: z.string(), reason: z.string() })
    .nullable()
    .describe('The invoice that a credit note corrects'),
});
export type Invoice = z.infer<typeof invoiceSchema>;

export const KIND_LABELS: Record<Invoice['kind'], string> = {
  invoice: 'Invoice',
  credit_note: 'Credit note',
};
