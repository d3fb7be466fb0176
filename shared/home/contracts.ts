import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';

const money = z.object({ amount: z.string(), currency: z.string() });

const moneyFiguresSchema = z.object({
  currency: z.string().describe('The one that most clients use'),
  otherCurrencies: z.array(z.string()).describe('In use, and left out of billed and overdue'),
  month: z.string(),
  billed: z.string().describe('Invoices less credit notes dated in the month, with tax'),
  billedMonthBefore: z.string(),
  overdue: z.string(),
  overdueClients: z.int(),
  losses: z
    .object({ month: z.string(), open: z.array(money) })
    .nullable()
    .describe(
      "Not yet accepted, on Starlink's newest reconciled invoices. Null until there is one",
    ),
});
export type MoneyFigures = z.infer<typeof moneyFiguresSchema>;

export const getMoneyFigures = defineOperation({
  id: 'getMoneyFigures',
  summary: "This month's revenue, what is overdue, and losses to review",
  method: 'GET',
  path: '/home/money',
  permission: 'billing:read',
  input: z.object({}),
  output: moneyFiguresSchema,
  topics: ['ledger', 'reconciliation'],
});

const setUpSchema = z.object({
  lines: z.boolean().describe('A sync has brought in a line'),
  clients: z.boolean().describe('There is a client'),
  assignments: z.boolean().describe('A line has a client'),
  notices: z.boolean().describe('Someone is told of trouble'),
  users: z.boolean().describe('There is a second user'),
  prices: z.boolean().describe('There is a markup, or a price for a package or a client'),
  organisation: z.boolean().describe('Invoices have a legal name to come from'),
  billingProfiles: z.boolean().describe('A client can be invoiced'),
});
export type SetUp = z.infer<typeof setUpSchema>;

export const getSetUp = defineOperation({
  id: 'getSetUp',
  summary: 'Which steps of setting up the portal have been done',
  method: 'GET',
  path: '/home/set-up',
  permission: 'system:read',
  input: z.object({}),
  output: setUpSchema,
  topics: ['lines', 'clients', 'alerts', 'users', 'statements', 'organisation'],
});

export const homeOperations = [getMoneyFigures, getSetUp];
