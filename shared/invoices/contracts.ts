import Big from 'big.js';
import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { batchSchema } from '#shared/batches/batch';
import { clientIdSchema } from '#shared/clients/contracts';
import { invoiceStatusSchema } from '#shared/ledger/standing';
import { moneySchema } from '#shared/money/money';
import { requiredText, taxRateSchema } from '#shared/organisation/contracts';
import { dateSchema, monthSchema } from '#shared/statements/calendar';
import { invoiceLineSchema, invoiceSchema } from './invoice';

const topics = ['invoices', 'ledger'] as const;

const invoiceId = z.string().min(1).max(64);
const requestId = requiredText('A requestId', 128).describe(
  "The caller's own. A repeat gives the same document, and other content gets 409",
);

const A_QUANTITY = 'Enter a quantity other than 0, with at most 4 decimals';
const quantitySchema = z
  .union([z.string(), z.number()], A_QUANTITY)
  .transform(String)
  .refine((text) => /^-?\d{1,7}(\.\d{1,4})?$/.test(text) && Number(text) !== 0, A_QUANTITY)
  .transform((text) => new Big(text).toFixed());

const A_PRICE = 'Enter a price such as 12.50. For a discount, make the quantity negative';

export const newLineSchema = z.object({
  description: requiredText('Description', 300),
  quantity: quantitySchema,
  unitPrice: z.string(A_PRICE).regex(/^\d{1,12}(\.\d{1,6})?$/, A_PRICE),
  taxRate: taxRateSchema.optional().describe("By default, that of the client's profile"),
});

/** A credit note has no balance of its own, and reads `credited`. */
const standing = { status: invoiceStatusSchema, balance: z.string() };

const invoiceViewSchema = invoiceSchema.extend({
  ...standing,
  paid: z.string(),
  credited: z.string(),
  writtenOff: z.string(),
  creditNotes: z.array(
    invoiceSchema.pick({ invoiceId: true, number: true, date: true, total: true }),
  ),
  isFullyCredited: z.boolean(),
  reissuedAs: invoiceSchema.pick({ invoiceId: true, number: true }).nullable(),
  lines: z
    .array(invoiceLineSchema.extend({ isCredited: z.boolean() }))
    .describe('One page of `lineCount`'),
  page: z.int(),
});
export type InvoiceView = z.infer<typeof invoiceViewSchema>;

export const LINES_PER_PAGE = 1000;
const { page, limit } = pageInput(LINES_PER_PAGE);

export const getInvoice = defineOperation({
  id: 'getInvoice',
  summary: 'An invoice or credit note as it was issued, with what is still owed',
  method: 'GET',
  path: '/invoices/{invoiceId}',
  permission: 'invoices:read',
  input: z.object({ invoiceId, page, limit }),
  output: invoiceViewSchema,
  topics,
});

export const createInvoice = defineOperation({
  id: 'createInvoice',
  summary: "Issue a one-off invoice, in the currency of the client's billing profile",
  method: 'POST',
  path: '/invoices',
  permission: 'billing:manage',
  input: z.object({
    requestId,
    clientId: z.string('Choose a client').pipe(clientIdSchema),
    lines: z
      .array(newLineSchema)
      .min(1, 'An invoice needs at least one line')
      .max(5000, 'An invoice takes at most 5,000 lines'),
    orderReference: z
      .string()
      .trim()
      .max(100, 'Order reference must be 100 characters or less')
      .optional()
      .describe("By default, that of the client's profile"),
    date: dateSchema.optional().describe("Today by default. Not before the newest invoice's date"),
    shown: moneySchema.optional().describe('If given, another total answers 409'),
  }),
  output: invoiceViewSchema,
  status: 201,
  topics,
});

export const createCreditNote = defineOperation({
  id: 'createCreditNote',
  summary: "Credit some of an invoice's lines, or all that are left. Answers with the credit note",
  method: 'POST',
  path: '/invoices/{invoiceId}/credit-notes',
  permission: 'billing:manage',
  input: z.object({
    invoiceId,
    requestId,
    reason: requiredText('Reason', 300),
    lineIds: z.array(z.string().max(64)).min(1, 'Choose at least one line').max(50_000).optional(),
  }),
  output: invoiceViewSchema,
  status: 201,
  topics,
});

export const reissueInvoice = defineOperation({
  id: 'reissueInvoice',
  summary: "Invoice a month again, with today's profile, after crediting its invoice in full",
  method: 'POST',
  path: '/invoices/{invoiceId}/reissue',
  permission: 'billing:manage',
  input: z.object({ invoiceId }),
  output: invoiceViewSchema,
  status: 201,
  topics,
});

const listedInvoiceSchema = invoiceSchema
  .pick({
    invoiceId: true,
    kind: true,
    number: true,
    clientId: true,
    date: true,
    dueDate: true,
    currency: true,
    total: true,
  })
  .extend({ ...standing, clientName: z.string() });
export type ListedInvoice = z.infer<typeof listedInvoiceSchema>;

export const invoiceFilterSchema = z.enum([
  'all',
  'unpaid',
  ...invoiceStatusSchema.options,
  'credit_note',
]);
export const invoiceSortSchema = z.enum([
  'date',
  'number',
  'clientName',
  'dueDate',
  'total',
  'balance',
]);

export const listInvoices = defineOperation({
  id: 'listInvoices',
  summary: 'Invoices and credit notes, newest first',
  method: 'GET',
  path: '/invoices',
  permission: 'invoices:read',
  input: z.object({
    ...pageInput(25),
    clientId: clientIdSchema.optional(),
    show: invoiceFilterSchema.default('all'),
    sort: invoiceSortSchema.default('date'),
    order: z.enum(['asc', 'desc']).default('desc'),
  }),
  output: pageOutput(listedInvoiceSchema),
  topics: [...topics, 'clients'],
});

const reviewRowSchema = z.object({
  clientId: z.string(),
  clientName: z.string(),
  state: z.enum(['no_profile', 'blocked', 'ready', 'issued', 'nothing_to_bill']),
  notes: z.array(z.string()).describe('Why it is blocked, or what deserves a look'),
  net: z.array(moneySchema).describe('In several currencies only if it cannot be invoiced'),
  total: moneySchema.nullable(),
  lastNet: z.array(moneySchema).describe("Of the month before's statement"),
  invoice: invoiceSchema.pick({ invoiceId: true, number: true }).nullable(),
});
export type ReviewRow = z.infer<typeof reviewRowSchema>;

export const reviewMonth = defineOperation({
  id: 'reviewMonth',
  summary: 'What each client will be invoiced for a finalised month, those to look at first',
  method: 'GET',
  path: '/invoice-months/{month}',
  permission: 'billing:read',
  input: z.object({ month: monthSchema, ...pageInput(25) }),
  output: pageOutput(reviewRowSchema).extend({
    isOrganisationSet: z.boolean(),
    counts: z.object({ ready: z.int(), issued: z.int(), blocked: z.int(), noted: z.int() }),
    readyTotals: z.array(moneySchema),
    issuedTotals: z.array(moneySchema),
    digest: z.string().describe('Changes with who is ready, and for how much'),
  }),
  topics: ['invoices', 'organisation', 'statements'],
});

export const issueMonth = defineOperation({
  id: 'issueMonth',
  summary: 'Start a batch that invoices every client who is ready and has no invoice for the month',
  method: 'POST',
  path: '/invoice-months/{month}/issue',
  permission: 'billing:manage',
  input: z.object({
    month: monthSchema,
    requestId,
    digest: z.string().max(64).optional().describe("The review's. If given, a change answers 409"),
  }),
  output: batchSchema,
  status: 202,
  topics: [...topics, 'batches'],
});

export const invoiceOperations = [
  listInvoices,
  getInvoice,
  createInvoice,
  createCreditNote,
  reissueInvoice,
  reviewMonth,
  issueMonth,
];
