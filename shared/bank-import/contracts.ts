import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { amountSchema, currencySchema } from '#shared/money/money';
import { MAX_REFERENCE_LENGTH } from '#shared/payments/contracts';
import { dateSchema } from '#shared/statements/calendar';

export const MAX_RECEIPTS = 2500;

/** Money that came in, as a bank file has it. */
const receiptSchema = z.object({
  date: dateSchema,
  amount: amountSchema.refine((text) => Number(text) > 0, 'The amount must be above zero'),
  currency: currencySchema,
  text: z.string().max(MAX_REFERENCE_LENGTH),
  bankId: z.string().max(300).optional().describe("The bank's own id for the transaction"),
});
export type Receipt = z.infer<typeof receiptSchema>;

const column = z.int().min(0).max(1000);

/** Columns are counted from 0. */
const mappingSchema = z.object({
  date: column.nullable(),
  amount: column.nullable(),
  direction: column.nullable().describe('Says credit or debit, where amounts have no sign'),
  currency: column.nullable(),
  bankId: column.nullable(),
  text: z.array(column).max(100),
  fileCurrency: z.string().max(3).describe('Used where no column gives the currency'),
  dateOrder: z.enum(['day-first', 'month-first']).nullable(),
  decimalMark: z.enum(['.', ',']).nullable(),
});
export type Mapping = z.infer<typeof mappingSchema>;

export const layoutSchema = z.object({
  headings: z.array(z.string().max(200)).min(1).max(100),
  mapping: mappingSchema,
});
export type Layout = z.infer<typeof layoutSchema>;

export const listBankLayouts = defineOperation({
  id: 'listBankLayouts',
  summary: 'The remembered column mappings of bank files',
  method: 'GET',
  path: '/bank-import/layouts',
  permission: 'billing:read',
  input: z.object({}),
  output: z.object({ items: z.array(layoutSchema) }),
  topics: ['ledger'],
});

export const saveBankLayout = defineOperation({
  id: 'saveBankLayout',
  summary: 'Remembers the column mapping for bank files with these headings',
  method: 'PUT',
  path: '/bank-import/layouts',
  permission: 'billing:manage',
  input: layoutSchema,
  output: z.object({}),
  topics: ['ledger'],
});

const proposalSchema = receiptSchema.extend({
  requestId: z.string().describe('Book it with POST /payments under this id, which works once'),
  state: z.enum(['booked', 'matched', 'doubtful', 'unmatched']),
  note: z.string().describe('What it was matched by, or why to look twice'),
  client: z.object({ clientId: z.string(), name: z.string() }).nullable(),
  invoices: z.array(z.object({ invoiceId: z.string(), number: z.string() })),
});
export type Proposal = z.infer<typeof proposalSchema>;

export const proposePayments = defineOperation({
  id: 'proposePayments',
  summary: "Matches a whole bank file's receipts to clients and invoices. It books nothing",
  method: 'POST',
  path: '/bank-import/proposals',
  permission: 'billing:manage',
  input: z.object({
    receipts: z
      .array(receiptSchema)
      .max(MAX_RECEIPTS, `Send at most ${MAX_RECEIPTS} receipts. Split the file between two days`),
  }),
  output: z.object({ proposals: z.array(proposalSchema) }),
  topics: [],
});

export const bankImportOperations = [listBankLayouts, saveBankLayout, proposePayments];
