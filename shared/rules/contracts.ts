import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';
import { amountSchema, currencySchema, moneySchema } from '#shared/money/money';
import { ruleSchema, scopeSchema, withRule } from './rule';

const topics = ['rules'] as const;
const ofLine = { serviceLineNumber: lineNumberSchema };
const ofClient = { clientId: z.string('Choose a client').min(1, 'Choose a client').max(100) };
const nothing = z.object({});
const change = { permission: 'service:buy', topics } as const;

const listedRuleSchema = z.object({
  scope: scopeSchema,
  id: z.string().describe("The client's id or the line's number"),
  name: z.string(),
  rule: ruleSchema,
  hasLapsed: z.boolean().describe("A line's rule ends when the line leaves its client"),
});
export type ListedRule = z.infer<typeof listedRuleSchema>;

export const listDataRules = defineOperation({
  id: 'listDataRules',
  summary: 'Every data rule, widest first, and whether rules are paused',
  method: 'GET',
  path: '/data-rules',
  permission: 'service:read',
  input: z.object(pageInput(25)),
  output: pageOutput(listedRuleSchema).extend({ isPaused: z.boolean() }),
  topics: ['rules', 'lines'],
});

export const pauseDataRules = defineOperation({
  ...change,
  id: 'pauseDataRules',
  summary: 'Pause or resume every data rule',
  method: 'PUT',
  path: '/data-rules/pause',
  input: z.object({ isPaused: z.boolean() }),
  output: z.object({ isPaused: z.boolean() }),
});

export const setOrganisationRule = defineOperation({
  ...change,
  id: 'setOrganisationRule',
  summary: 'Set the data rule of lines that have no nearer one',
  method: 'PUT',
  path: '/organisation/data-rule',
  input: withRule({}),
  output: ruleSchema,
});

export const setClientRule = defineOperation({
  ...change,
  id: 'setClientRule',
  summary: "Set the data rule of a client's lines",
  method: 'PUT',
  path: '/clients/{clientId}/data-rule',
  input: withRule(ofClient),
  output: ruleSchema,
});

export const setLineRule = defineOperation({
  ...change,
  id: 'setLineRule',
  summary: "Set a line's data rule. It is looked at after each usage sync of the line",
  method: 'PUT',
  path: '/lines/{serviceLineNumber}/data-rule',
  input: withRule(ofLine),
  output: ruleSchema,
});

export const removeDataRule = defineOperation({
  ...change,
  id: 'removeDataRule',
  summary: 'Remove a data rule, so that the next wider one applies',
  method: 'DELETE',
  path: '/data-rules/{scope}/{id}',
  input: z.object({ scope: scopeSchema, id: z.string().min(1).max(100) }),
  output: nothing,
});

export const getLineRule = defineOperation({
  id: 'getLineRule',
  summary: 'The data rule that applies to a line, and what rules have done to it',
  method: 'GET',
  path: '/lines/{serviceLineNumber}/data-rule',
  permission: 'service:read',
  input: z.object(ofLine),
  output: z.object({
    applied: z.object({ scope: scopeSchema, rule: ruleSchema }).nullable(),
    isPaused: z.boolean(),
    limitation: z.string().nullable().describe('Why the rule cannot spend on this line'),
    activity: z.array(z.object({ at: z.string(), text: z.string() })).describe('Newest first'),
  }),
  topics: ['rules', 'lines'],
});

const previewCycleSchema = z.object({
  cyclesAgo: z.int(),
  lines: z.int().describe('Those with a known allowance in that cycle'),
  linesReached: z.int(),
  blocks: z.int(),
  cost: z.array(moneySchema),
  linesShort: z.int().describe('Those that would still have run out'),
  blocksBought: z.int().describe('What was really bought'),
});
export type PreviewCycle = z.infer<typeof previewCycleSchema>;

export const previewDataRule = defineOperation({
  id: 'previewDataRule',
  summary: 'What a rule would have done in the last three cycles. Name a line, a client or neither',
  method: 'GET',
  path: '/data-rules/preview',
  permission: 'service:read',
  input: withRule({
    serviceLineNumber: lineNumberSchema.optional(),
    clientId: ofClient.clientId.optional(),
  }),
  output: z.object({
    lines: z.int().describe('For which this would be the nearest rule'),
    linesReplayed: z.int().describe('An even sample, where there are many'),
    linesLimited: z.int().describe('Of those replayed, the ones on which no rule can spend'),
    cycles: z.array(previewCycleSchema),
  }),
  topics: ['rules'],
});

const budgetSchema = z.object({
  clientId: z.string(),
  clientName: z.string(),
  amount: z.string(),
  currency: z.string(),
  spent: z.string().describe('In this calendar month, UTC'),
});
export type ListedBudget = z.infer<typeof budgetSchema>;

export const listDataBudgets = defineOperation({
  id: 'listDataBudgets',
  summary: "What rules may spend at Starlink each month on a client's lines",
  method: 'GET',
  path: '/data-budgets',
  permission: 'service:read',
  input: z.object({ ...pageInput(25), limit: z.int().min(1).max(100).default(25) }),
  output: pageOutput(budgetSchema),
  topics,
});

export const setDataBudget = defineOperation({
  ...change,
  id: 'setDataBudget',
  summary: "Set a client's monthly budget, at Starlink's prices before tax",
  method: 'PUT',
  path: '/clients/{clientId}/data-budget',
  input: z.object({
    ...ofClient,
    amount: amountSchema.refine((amount) => !amount.startsWith('-'), 'Enter 0 or more'),
    currency: currencySchema,
  }),
  output: nothing,
});

export const removeDataBudget = defineOperation({
  ...change,
  id: 'removeDataBudget',
  summary: "Remove a client's monthly budget",
  method: 'DELETE',
  path: '/clients/{clientId}/data-budget',
  input: z.object(ofClient),
  output: nothing,
});

export const ruleOperations = [
  listDataRules,
  pauseDataRules,
  setOrganisationRule,
  setClientRule,
  setLineRule,
  removeDataRule,
  getLineRule,
  previewDataRule,
  listDataBudgets,
  setDataBudget,
  removeDataBudget,
];
