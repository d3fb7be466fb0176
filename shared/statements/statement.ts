import * as z from 'zod';
import { moneySchema } from '#shared/money/money';

export const productKindSchema = z.enum(['plan', 'recurring_data', 'top_up', 'overage']);
export type ProductKind = z.infer<typeof productKindSchema>;

/** What a client may see of a charge. In an adjustment, each figure is a difference. */
export const chargeSchema = z.object({
  kind: z.enum([...productKindSchema.options, 'add_on', 'one_off']),
  description: z.string(),
  firstDay: z.string().describe('Of the cycle, or the date of a one-off item'),
  lastDay: z.string().describe('Included'),
  daysHeld: z.int().describe("On the plan's row only, like `usageGb`, so that rows add up"),
  usageGb: z.number().describe('Billable data on the days held'),
  topUpGb: z.number(),
  daysCharged: z.int().describe('For a monthly price'),
  quantity: z.number(),
  unitPrice: z.string().nullable().describe('Null where no price was set'),
  discountPercent: z.string().optional().describe('Already taken off `amount`'),
  amount: z.string(),
  currency: z.string(),
});

export const printableRowSchema = chargeSchema.extend({
  serviceLineNumber: z.string().describe("Empty for a credit, which is the client's and no line's"),
  nickname: z.string().nullable(),
  hasChangedHands: z.boolean().describe('The client has given up the line since'),
  isAdjustment: z.boolean().describe('It revises a month that was already finalised'),
  advance: z
    .enum(['billed', 'settled'])
    .optional()
    .describe('The cycle is billed before it ends, or was so on the last statement'),
  blockCount: z
    .number()
    .optional()
    .describe('In an adjustment of recurring data, the blocks whose days changed'),
});
export type PrintableRow = z.infer<typeof printableRowSchema>;

export const rowSchema = printableRowSchema.extend({
  clientId: z.string(),
  cost: moneySchema.nullable().describe("At Starlink's list price. Null if that is not known"),
  rate: z.string().nullable().describe('That turned the cost into `currency`'),
  margin: z.string().nullable().describe('In `currency`. Null without a cost or a needed rate'),
});
export type Row = z.infer<typeof rowSchema>;

export const namedRowSchema = rowSchema.extend({ clientName: z.string() });
export type NamedRow = z.infer<typeof namedRowSchema>;

export const costBasisSchema = z.enum(['invoiced', 'expected', 'mixed']);

export const COST_BASIS: Record<z.infer<typeof costBasisSchema>, string> = {
  invoiced: 'Invoiced cost',
  expected: 'Expected cost',
  mixed: 'Invoiced and expected cost',
};

const invoicedSchema = z.object({
  costBasis: costBasisSchema,
  excess: z.array(moneySchema).describe('Invoiced less expected cost'),
  cost: z.array(moneySchema),
  margin: z.array(moneySchema).nullable(),
});

const totalsSchema = z.object({
  lineCount: z.int(),
  daysHeld: z.int(),
  usageGb: z.number(),
  topUpGb: z.number(),
  adjustmentCount: z.int(),
  sell: z.array(moneySchema).describe('One total for each currency'),
  cost: z.array(moneySchema),
  margin: z.array(moneySchema).nullable().describe("Null if any row's is not known"),
  invoiced: invoicedSchema
    .optional()
    .describe("Cost and margin by Starlink's invoices, once any of the month's cycles is on one"),
});
export type Totals = z.infer<typeof totalsSchema>;

export const clientStatementSchema = totalsSchema.extend({
  clientId: z.string(),
  clientName: z.string(),
});
export type ClientStatement = z.infer<typeof clientStatementSchema>;

export const flagSchema = z.object({
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  problem: z.enum(['unpriced', 'no_cost', 'no_rate', 'undated_top_up', 'usage_behind']),
  subject: z.string().describe('The product, item or pair of currencies'),
});
export type Flag = z.infer<typeof flagSchema>;

/** What today's rules would change of a cycle that was billed under earlier ones. */
export const correctionSchema = z.object({
  correctionId: z
    .string()
    .describe('Another difference has another id, and needs its own decision'),
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  firstDay: z.string(),
  lastDay: z.string(),
  changes: z.array(chargeSchema.extend({ clientId: z.string() })),
  isIncluded: z.boolean().describe("It was accepted, and is among this calculation's rows"),
});
export type Correction = z.infer<typeof correctionSchema>;

export const statementMonthSchema = totalsSchema.extend({
  month: z.string(),
  runId: z.string().describe('New with each calculation'),
  calculatedAt: z.string(),
  finalisedBy: z.string().nullable().describe('Null for a draft'),
  clientCount: z.int(),
  rowCount: z.int(),
  flagCount: z.int(),
  flagsDigest: z.string(),
  correctionCount: z.int().default(0),
});
export type StatementMonth = z.infer<typeof statementMonthSchema>;

/** How long the last client pays for a line that ends before its cycle does. */
export const earlyEndSchema = z.enum(['cycle_end', 'last_day']);
export type EarlyEnd = z.infer<typeof earlyEndSchema>;
