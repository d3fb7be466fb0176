import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { moneySchema } from '#shared/money/money';
import { paymentAdviceSchema } from '#shared/reminders/payment-advice';
import { dateSchema } from '#shared/statements/calendar';
import { rulesSchema, stageSchema } from './rules';

export const MAX_LINES_CUT = 10_000;

const siteSchema = z.object({ serviceLineNumber: z.string(), name: z.string() });

const caseSchema = z.object({
  caseId: z.string(),
  clientId: z.string(),
  clientName: z.string(),
  stage: stageSchema,
  unpaid: z.array(moneySchema),
  invoiceNumbers: z.array(z.string()),
  warnedOn: z.string().nullable(),
  cutOn: z.string().nullable().describe('The first day on which it can be cut, or the day it was'),
  approvedBy: z.string().nullable(),
  problem: z.string().nullable().describe('Why the warning or the cut has not gone through'),
  sites: z.array(siteSchema).describe('The lines that would be cut, or have been'),
  protectedSites: z.array(siteSchema),
  monthlyCost: z.array(moneySchema).describe('What Starlink goes on charging, where it is known'),
});
export type SuspensionCase = z.infer<typeof caseSchema>;

const oneCase = z.object({ clientId: clientIdSchema, caseId: z.string().min(1).max(64) });

export const getSuspensionRules = defineOperation({
  id: 'getSuspensionRules',
  summary: 'When clients are warned and suspended for non-payment',
  method: 'GET',
  path: '/suspension-rules',
  permission: 'billing:read',
  input: z.object({}),
  output: rulesSchema,
  topics: ['suspensions'],
});

export const setSuspensionRules = defineOperation({
  id: 'setSuspensionRules',
  summary: 'Set when clients are warned and suspended for non-payment',
  method: 'PUT',
  path: '/suspension-rules',
  permission: 'service:end',
  input: rulesSchema,
  output: rulesSchema,
  topics: ['suspensions'],
});

export const listSuspensions = defineOperation({
  id: 'listSuspensions',
  summary: 'Clients that are suspended or on their way to it, those that need a person first',
  method: 'GET',
  path: '/suspensions',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(caseSchema),
  topics: ['suspensions', 'reminders', 'ledger', 'lines'],
});

export const recordWarning = defineOperation({
  id: 'recordWarning',
  summary: 'Record that a customer whom the portal could not e-mail was warned another way',
  method: 'POST',
  path: '/clients/{clientId}/suspension/warning',
  permission: 'billing:manage',
  input: oneCase.extend({ warnedOn: dateSchema }),
  output: z.object({}),
  topics: ['suspensions'],
});

export const approveSuspension = defineOperation({
  id: 'approveSuspension',
  summary: 'Approve a proposed suspension, for exactly the lines that it showed',
  method: 'POST',
  path: '/clients/{clientId}/suspension/approval',
  permission: 'service:end',
  input: oneCase.extend({ serviceLineNumbers: z.array(lineNumberSchema).max(MAX_LINES_CUT) }),
  output: z.object({}),
  status: 202,
  topics: ['suspensions'],
});

export const liftSuspension = defineOperation({
  id: 'liftSuspension',
  summary: 'Call off or lift a suspension without payment, and give the client until a date',
  method: 'POST',
  path: '/clients/{clientId}/suspension/lifting',
  permission: 'service:end',
  input: oneCase.extend({ promisedOn: dateSchema }),
  output: z.object({}),
  status: 202,
  topics: ['suspensions', 'reminders'],
});

export const listProtectedLines = defineOperation({
  id: 'listProtectedLines',
  summary: 'Lines that no rule may cut',
  method: 'GET',
  path: '/protected-lines',
  permission: 'billing:read',
  input: z.object(pageInput(25)),
  output: pageOutput(siteSchema.extend({ clientName: z.string().nullable(), reason: z.string() })),
  topics: ['lines'],
});

export const getLineProtection = defineOperation({
  id: 'getLineProtection',
  summary: 'Why no rule may cut a line, or null',
  method: 'GET',
  path: '/lines/{serviceLineNumber}/protection',
  permission: 'fleet:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: z.object({ reason: z.string().nullable() }),
  topics: ['lines'],
});

export const protectLine = defineOperation({
  id: 'protectLine',
  summary: 'Keep rules from cutting a line, and restore it if one has. Null ends the protection',
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/protection',
  permission: 'service:end',
  input: z.object({
    serviceLineNumber: lineNumberSchema,
    reason: z
      .string()
      .trim()
      .min(1, 'Say why it is protected')
      .max(100, 'Use at most 100 characters')
      .nullable(),
  }),
  output: z.object({}),
  topics: ['lines', 'suspensions'],
});

const ownSuspensionSchema = paymentAdviceSchema.extend({
  clientId: z.string(),
  clientName: z.string(),
  isSuspended: z.boolean(),
  cutFrom: z.string(),
});
export type OwnSuspension = z.infer<typeof ownSuspensionSchema>;

export const listOwnSuspensions = defineOperation({
  id: 'listOwnSuspensions',
  summary: "Why a client user's own clients are warned or suspended, and how to pay",
  method: 'GET',
  path: '/me/suspensions',
  permission: 'self:use',
  input: z.object({}),
  output: z.object({ items: z.array(ownSuspensionSchema) }),
  topics: ['suspensions', 'ledger'],
});

export const suspensionOperations = [
  getSuspensionRules,
  setSuspensionRules,
  listSuspensions,
  recordWarning,
  approveSuspension,
  liftSuspension,
  listProtectedLines,
  getLineProtection,
  protectLine,
  listOwnSuspensions,
];
