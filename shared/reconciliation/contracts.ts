import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { jobSchema } from '#shared/jobs/job';
import { moneySchema } from '#shared/money/money';
import { monthSchema } from '#shared/statements/calendar';
import { costBasisSchema } from '#shared/statements/statement';
import { acceptanceSchema, findingKindSchema, findingSchema } from './finding';

const totals = z.array(moneySchema).describe('One total for each currency');

export const starlinkInvoiceSchema = z.object({
  accountNumber: z.string(),
  invoiceId: z.string(),
  description: z.string().nullable(),
  status: z.string().describe("Starlink's own, such as Paid, DueSoon or Overdue"),
  currency: z.string(),
  invoiceDate: z.string(),
  dueDate: z.string().nullable(),
  total: z.string(),
  unpaid: z.string(),
  subtotal: z.string().describe('Its lines, before tax'),
  tax: z.string(),
  lineCount: z.int(),
  matched: z.string().nullable().describe('Null until it has been reconciled'),
});
export type StarlinkInvoice = z.infer<typeof starlinkInvoiceSchema>;

const shownFindingSchema = findingSchema.extend({
  nickname: z.string().nullable(),
  clientName: z.string().nullable(),
  action: z.string(),
  acceptance: acceptanceSchema.nullable(),
});
export type ShownFinding = z.infer<typeof shownFindingSchema>;

const otherPagesSchema = z.object({
  kind: z.literal('other_pages'),
  serviceLineNumber: z.null(),
  amount: z.string(),
});

const marginSchema = z.object({
  sell: totals,
  cost: totals,
  invoicedCost: totals.describe("The part of `cost` that is on Starlink's invoices"),
  costBasis: costBasisSchema,
  margin: totals.nullable().describe('Null where a selling price or an exchange rate is missing'),
});
export type Margin = z.infer<typeof marginSchema>;

const clientMarginSchema = marginSchema.extend({ clientId: z.string(), clientName: z.string() });
export type ClientMargin = z.infer<typeof clientMarginSchema>;

const reconciliationSchema = z.object({
  month: z.string(),
  months: z.array(z.string()).describe('Those that have been reconciled, newest first'),
  reconciledAt: z.string().nullable(),
  lost: totals.describe('Accepted findings included'),
  lostOpen: totals.describe('The part of `lost` that nobody has accepted'),
  openCount: z.int(),
  invoiceCount: z.int(),
  invoiced: totals,
  matched: totals,
  kinds: z.array(z.object({ kind: findingKindSchema, count: z.int(), amount: totals })),
  margin: marginSchema.nullable(),
  accounts: z.array(
    z.object({
      accountNumber: z.string(),
      mayRead: z.boolean().describe('False without the Financial permission at Starlink'),
      balances: totals,
    }),
  ),
  dueSoon: z.array(starlinkInvoiceSchema).describe('The first ten that are due or nearly so'),
  syncs: z.array(jobSchema),
});
export type Reconciliation = z.infer<typeof reconciliationSchema>;

const topics = ['reconciliation'] as const;
const reads = { method: 'GET', permission: 'billing:read', topics } as const;
const writes = { permission: 'billing:manage', topics } as const;
const invoiceId = z.string().min(1).max(200);
const findingKey = { month: monthSchema, findingId: z.string().min(1).max(64) };

export const syncStarlinkInvoices = defineOperation({
  ...writes,
  id: 'syncStarlinkInvoices',
  summary: "Reads Starlink's invoices and balance for every account, and reconciles them",
  method: 'POST',
  path: '/starlink-invoices/sync',
  input: z.object({}),
  output: z.object({ syncs: z.array(jobSchema) }),
  status: 202,
});

export const listStarlinkInvoices = defineOperation({
  ...reads,
  id: 'listStarlinkInvoices',
  summary: "Starlink's invoices to us, newest first",
  path: '/starlink-invoices',
  input: z.object(pageInput(25)),
  output: pageOutput(starlinkInvoiceSchema),
});

export const getStarlinkInvoice = defineOperation({
  ...reads,
  id: 'getStarlinkInvoice',
  summary: 'An invoice of Starlink. On every page, `matched` and the findings add up to `subtotal`',
  path: '/starlink-invoices/{invoiceId}',
  input: z.object({
    invoiceId,
    page: pageInput(1000).page,
    limit: pageInput(1000).limit,
  }),
  output: starlinkInvoiceSchema.extend({
    matched: z.string(),
    findings: z
      .array(z.union([shownFindingSchema, otherPagesSchema]))
      .describe('Largest first. If there are other pages, a last entry holds their sum'),
    findingCount: z.int(),
    page: z.int(),
  }),
});

export const getReconciliation = defineOperation({
  ...reads,
  id: 'getReconciliation',
  summary: 'What was lost in a month, and where. By default, the month of the newest invoice',
  path: '/reconciliation',
  input: z.object({ month: monthSchema.optional() }),
  output: reconciliationSchema,
});

export const findingStateSchema = z.enum(['open', 'accepted', 'all']);

export const listFindings = defineOperation({
  ...reads,
  id: 'listFindings',
  summary: "A month's findings, largest first",
  path: '/reconciliation/{month}/findings',
  input: z.object({
    month: monthSchema,
    kind: findingKindSchema.optional(),
    invoiceId: invoiceId.optional(),
    state: findingStateSchema.default('all'),
    ...pageInput(25),
  }),
  output: pageOutput(shownFindingSchema),
  topics: ['reconciliation', 'lines', 'clients'],
});

export const listMargins = defineOperation({
  ...reads,
  id: 'listMargins',
  summary: "Each client's margin on Starlink's products in the cycles that end in a month",
  path: '/reconciliation/{month}/margins',
  input: z.object({ month: monthSchema, ...pageInput(25) }),
  output: pageOutput(clientMarginSchema),
});

export const acceptFinding = defineOperation({
  ...writes,
  id: 'acceptFinding',
  summary: 'Accepts a finding at its present amount, with a note',
  method: 'PUT',
  path: '/reconciliation/{month}/findings/{findingId}/acceptance',
  input: z.object({
    ...findingKey,
    amount: z.string().max(30).describe('As it was shown. Another amount is refused'),
    note: z.string().trim().min(1, 'Say why it is accepted').max(500),
  }),
  output: z.object({}),
});

export const reopenFinding = defineOperation({
  ...writes,
  id: 'reopenFinding',
  summary: "Takes back a finding's acceptance",
  method: 'DELETE',
  path: '/reconciliation/{month}/findings/{findingId}/acceptance',
  input: z.object(findingKey),
  output: z.object({}),
});

export const reconciliationOperations = [
  syncStarlinkInvoices,
  listStarlinkInvoices,
  getStarlinkInvoice,
  getReconciliation,
  listFindings,
  listMargins,
  acceptFinding,
  reopenFinding,
];
