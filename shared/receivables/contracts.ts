import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { AGED_AMOUNTS } from '#shared/ledger/ageing';
import { invoiceStatusSchema, standingSchema } from '#shared/ledger/standing';
import { currencySchema } from '#shared/money/money';
import { organisationSchema } from '#shared/organisation/organisation';
import { clientId } from '#shared/payments/contracts';
import { dateSchema, monthSchema } from '#shared/statements/calendar';

const order = z.enum(['asc', 'desc']).default('desc');
const currency = currencySchema.optional().describe('By default, the one that most clients use');
const inCurrency = { currency: z.string(), currencies: z.array(z.string()) };
const ofClient = { clientId: z.string(), clientName: z.string() };

const balanceSchema = z.object({
  currency: z.string(),
  owed: z.string().describe('Negative if the client is in credit'),
  overdue: z.string(),
});

export const getBalance = defineOperation({
  id: 'getBalance',
  summary: 'What a client owes in each currency',
  method: 'GET',
  path: '/clients/{clientId}/balance',
  permission: 'invoices:read',
  input: z.object({ clientId }),
  output: z.object({ balances: z.array(balanceSchema) }),
  topics: ['ledger'],
});

const openInvoiceSchema = standingSchema.extend({
  status: invoiceStatusSchema,
  paymentLink: z.string().nullable(),
});
export type OpenInvoice = z.infer<typeof openInvoiceSchema>;

export const getClientAccount = defineOperation({
  id: 'getClientAccount',
  summary: "A client's balances, its oldest 1,000 open invoices, and how it may pay",
  method: 'GET',
  path: '/clients/{clientId}/account',
  permission: 'invoices:read',
  input: z.object({ clientId }),
  output: z.object({
    ...ofClient,
    today: z.string(),
    currencies: z.array(z.string()),
    balances: z.array(balanceSchema),
    openInvoices: z.array(openInvoiceSchema),
    bankDetails: organisationSchema.shape.bankDetails.describe('For those currencies'),
  }),
  topics: ['ledger', 'clients', 'organisation'],
});
export type ClientAccount = z.infer<typeof getClientAccount.output>;

const statementRowSchema = z.object({
  entryId: z.string(),
  kind: z.string(),
  date: z.string(),
  description: z.string(),
  invoiceId: z.string().nullable(),
  amount: z.string().describe('What it adds to the debt'),
  balance: z.string(),
});
export type AccountRow = z.infer<typeof statementRowSchema>;

export const getAccountStatement = defineOperation({
  id: 'getAccountStatement',
  summary: "A client's statement of account: every entry of a period, with the running balance",
  method: 'GET',
  path: '/clients/{clientId}/account-statement',
  permission: 'invoices:read',
  input: z.object({
    clientId,
    currency: currencySchema,
    from: dateSchema.optional(),
    to: dateSchema.optional(),
    page: pageInput(500).page,
    limit: pageInput(500).limit,
  }),
  output: pageOutput(statementRowSchema).extend({ opening: z.string(), closing: z.string() }),
  topics: ['ledger'],
});

export const agedSortSchema = z.enum(['clientName', ...AGED_AMOUNTS]);
const agedAmounts = z.record(z.enum(AGED_AMOUNTS), z.string());
const agedClientSchema = z.object({ ...ofClient, amounts: agedAmounts });
export type AgedClient = z.infer<typeof agedClientSchema>;

export const listAgedDebt = defineOperation({
  id: 'listAgedDebt',
  summary: 'What each client owed at the end of a day, by days past the due date',
  method: 'GET',
  path: '/receivables/aged-debt',
  permission: 'billing:read',
  input: z.object({
    asOf: dateSchema.optional(),
    currency,
    sort: agedSortSchema.default('owed'),
    order,
    ...pageInput(50),
  }),
  output: pageOutput(agedClientSchema).extend({
    ...inCurrency,
    asOf: z.string(),
    totals: agedAmounts.describe('Of every client that matches the search'),
  }),
  topics: ['ledger', 'clients'],
});

const figuresSchema = z.object({
  billed: z.string().describe('Invoices less credit notes dated in the month, with tax'),
  collected: z.string().describe('Payments less reversals, without tax withheld'),
  margin: z.string().nullable().describe("On Starlink's plans and data, before tax"),
  marginPercent: z.number().nullable(),
  costBasis: z.enum(['invoiced', 'expected', 'mixed']).nullable(),
});
export type Figures = z.infer<typeof figuresSchema>;

const overdue = z.string().describe('At the end of the month, or today while it runs');
const monthFiguresSchema = figuresSchema.extend({
  month: z.string(),
  clientsWithoutMargin: z.int().describe('Left out of `margin`, for lack of a price or a rate'),
});
export type MonthFigures = z.infer<typeof monthFiguresSchema>;

export const getBillingFigures = defineOperation({
  id: 'getBillingFigures',
  summary: 'Billed, collected and margin for twelve months, and what was overdue in one',
  method: 'GET',
  path: '/receivables/figures',
  permission: 'billing:read',
  input: z.object({ month: monthSchema.optional(), currency }),
  output: z.object({
    ...inCurrency,
    month: z.string(),
    currentMonth: z.string(),
    asOf: z.string(),
    overdue,
    owed: z.string(),
    overdueClients: z.int(),
    months: z.array(monthFiguresSchema).describe('Oldest first. They include `month`'),
  }),
  topics: ['ledger', 'reconciliation'],
});
export type BillingFigures = z.infer<typeof getBillingFigures.output>;

const clientFiguresSchema = figuresSchema.extend({
  ...ofClient,
  overdue,
  marginChange: z.string().nullable().describe('Since the month before'),
});
export type ClientFigures = z.infer<typeof clientFiguresSchema>;

export const figuresSortSchema = z.enum([
  'clientName',
  'billed',
  'collected',
  'overdue',
  'margin',
  'marginChange',
]);

export const listClientFigures = defineOperation({
  id: 'listClientFigures',
  summary: "A month's figures by client",
  method: 'GET',
  path: '/receivables/clients',
  permission: 'billing:read',
  input: z.object({
    month: monthSchema,
    currency: currencySchema,
    sort: figuresSortSchema.default('billed'),
    order,
    ...pageInput(25),
  }),
  output: pageOutput(clientFiguresSchema),
  topics: ['ledger', 'reconciliation', 'clients'],
});

export const receivableOperations = [
  getBalance,
  getClientAccount,
  getAccountStatement,
  listAgedDebt,
  getBillingFigures,
  listClientFigures,
];
