import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { listAttention } from '#shared/attention/contracts';
import { clientIdSchema } from '#shared/clients/contracts';
import { moneySchema } from '#shared/money/money';
import { uptimeSchema } from '#shared/outages/contracts';
import { costBasisSchema } from '#shared/statements/statement';

const ofClient = z.object({ clientId: clientIdSchema });

export const getClientService = defineOperation({
  id: 'getClientService',
  summary: "A client's data use in the current cycles, and its uptime over 30 days",
  method: 'GET',
  path: '/clients/{clientId}/service-figures',
  permission: 'clients:read',
  input: ofClient,
  output: z.object({
    usedGb: z.number().describe("All data in each line's current cycle, whole"),
    measuredLines: z.int().describe('The lines whose current cycle is known'),
    uptime: uptimeSchema.describe('While the client held each line. It may be a minute old'),
  }),
  topics: ['clients', 'usage'],
});
export type ClientService = z.infer<typeof getClientService.output>;

export const getClientMoney = defineOperation({
  id: 'getClientMoney',
  summary: "A client's balance, its revenue over twelve months, and last month's margin",
  method: 'GET',
  path: '/clients/{clientId}/billing-figures',
  permission: 'billing:read',
  input: ofClient,
  output: z.object({
    owed: z.array(moneySchema).describe('Negative in credit'),
    overdue: z.array(moneySchema),
    revenue: z
      .array(moneySchema)
      .describe('Invoices less credit notes, with tax, in this month and the eleven before'),
    marginMonth: z.string(),
    margin: z
      .array(moneySchema)
      .nullable()
      .describe("On Starlink's products. Null if the month has no figure, or lacks a rate"),
    costBasis: costBasisSchema.nullable(),
  }),
  topics: ['ledger', 'reconciliation'],
});
export type ClientMoney = z.infer<typeof getClientMoney.output>;

export const listClientProblems = defineOperation({
  id: 'listClientProblems',
  summary: "The five most urgent of a client's rows in Needs Attention",
  method: 'GET',
  path: '/clients/{clientId}/problems',
  permission: 'clients:read',
  input: ofClient,
  output: listAttention.output.pick({
    items: true,
    total: true,
    snoozedCount: true,
    collectionProblem: true,
  }),
  topics: listAttention.topics,
});

export const clientFigureOperations = [getClientService, getClientMoney, listClientProblems];
