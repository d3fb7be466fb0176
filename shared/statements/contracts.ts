import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { jobSchema } from '#shared/jobs/job';
import { moneySchema } from '#shared/money/money';
import { monthSchema } from './calendar';
import { priceOperations } from './price-contracts';
import {
  clientStatementSchema,
  flagSchema,
  namedRowSchema,
  printableRowSchema,
  statementMonthSchema,
} from './statement';
import { termsOperations } from './terms-contracts';

const topics = ['statements'] as const;

const { page, limit } = pageInput(25);
const ofMonth = z.object({ month: monthSchema });
const ofRun = ofMonth.extend({
  runId: z.string().max(64).optional().describe('If given, a recalculated draft answers 409'),
});
const started = z.object({ runId: z.string() });

export const listStatementMonths = defineOperation({
  id: 'listStatementMonths',
  summary: 'The draft and the finalised months, newest first',
  method: 'GET',
  path: '/statements/months',
  permission: 'billing:read',
  input: z.object({}),
  output: z.object({
    items: z.array(statementMonthSchema),
    currentMonth: z.string(),
    openMonth: z.string().nullable().describe('The next to finalise. Null until a first one is'),
    job: jobSchema.nullable(),
  }),
  topics: ['statements', 'jobs'],
});

export const draftStatements = defineOperation({
  id: 'draftStatements',
  summary: "Calculate the open month's statements, without finalising them",
  method: 'POST',
  path: '/statements/months/{month}/draft',
  permission: 'billing:manage',
  input: ofMonth,
  output: started,
  status: 202,
  topics,
});

export const finaliseStatements = defineOperation({
  id: 'finaliseStatements',
  summary: "Calculate and freeze every client's statement. With flags, it leaves a draft instead",
  method: 'POST',
  path: '/statements/months/{month}/finalise',
  permission: 'billing:manage',
  input: ofMonth.extend({
    acceptedFlags: z
      .string()
      .max(64)
      .optional()
      .describe("A draft's `flagsDigest`, to finalise in spite of exactly those flags"),
  }),
  output: started,
  status: 202,
  topics,
});

export const listStatementFlags = defineOperation({
  id: 'listStatementFlags',
  summary: "A month's unpriced lines, and what else needs a look before finalising",
  method: 'GET',
  path: '/statements/months/{month}/flags',
  permission: 'billing:read',
  input: ofRun.extend({ page, limit }),
  output: pageOutput(flagSchema),
  topics,
});

export const listClientStatements = defineOperation({
  id: 'listClientStatements',
  summary: "Each client's totals for a month, by name",
  method: 'GET',
  path: '/statements/months/{month}/clients',
  permission: 'billing:read',
  input: ofRun.extend(pageInput(25)),
  output: pageOutput(clientStatementSchema),
  topics,
});

export const listStatementRows = defineOperation({
  id: 'listStatementRows',
  summary: "Every client's charges for a month, with cost and margin",
  method: 'GET',
  path: '/statements/months/{month}/rows',
  permission: 'billing:read',
  input: ofRun.extend(pageInput(25)).describe("`search` looks in clients' names"),
  output: pageOutput(namedRowSchema),
  topics,
});

const ofStatement = ofRun.extend({ clientId: clientIdSchema, page });

export const getClientStatement = defineOperation({
  id: 'getClientStatement',
  summary: "One client's statement, with cost and margin",
  method: 'GET',
  path: '/statements/months/{month}/clients/{clientId}',
  permission: 'billing:read',
  input: ofStatement.extend({ limit }),
  output: pageOutput(namedRowSchema).extend({
    runId: z.string(),
    isFinal: z.boolean(),
    statement: clientStatementSchema,
  }),
  topics,
});

export const getPrintableStatement = defineOperation({
  id: 'getPrintableStatement',
  summary: "One client's statement as it is sent to them, without cost or margin",
  method: 'GET',
  path: '/statements/months/{month}/clients/{clientId}/printable',
  permission: 'billing:read',
  input: ofStatement,
  output: z.object({
    runId: z.string(),
    isFinal: z.boolean(),
    calculatedAt: z.string(),
    clientName: z.string(),
    totals: z.array(moneySchema),
    items: z.array(printableRowSchema),
    nextPage: z.int().nullable(),
  }),
  topics,
});

export const statementOperations = [
  listStatementMonths,
  draftStatements,
  finaliseStatements,
  listStatementFlags,
  listClientStatements,
  listStatementRows,
  getClientStatement,
  getPrintableStatement,
  ...priceOperations,
  ...termsOperations,
];
