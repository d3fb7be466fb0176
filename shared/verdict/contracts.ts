import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { lineNumberSchema } from '#shared/fleet/ids';

const kindSchema = z.enum([
  // No service is expected, or nothing can be said.
  'cancelled',
  'suspended',
  'restoring',
  'no_dish',
  'not_monitored',
  'never_seen',
  'expected_downtime',
  // The dish is silent.
  'restarting',
  'not_back',
  'incident',
  'area_outage',
  'site_power',
  'not_known',
  // The dish reports, and carries no traffic.
  'account_disabled',
  'wrong_place',
  'wrong_plan',
  'disabled',
  // The line is slow or partly down. An alert of these kinds can also stop it.
  'out_of_data',
  'topped_up',
  'overheated',
  'obstructed',
  'dish_fault',
  'mount',
  'cable',
  'dish_down',
  'router_down',
  'unstable',
  'restarted',
  'low_data',
  'healthy',
]);
export type VerdictKind = z.infer<typeof kindSchema>;
export const VERDICT_KINDS = kindSchema.options;

const fixSchema = z.object({
  action: z.enum([
    'top_up',
    'opt_in',
    'change_package',
    'resume',
    'move',
    'replace_dish',
    'add_dish',
    'reboot_dish',
    'reboot_router',
    'settle_account',
    'check_account',
    'check_collection',
    'open_incident',
    'contact',
  ]),
  targetId: z.string().optional().describe('The terminal, router or incident that it is about'),
});
export type Fix = z.infer<typeof fixSchema>;

export const lineVerdictSchema = z.object({
  kind: kindSchema,
  tone: z.enum(['good', 'info', 'warn', 'bad']),
  headline: z.string().describe('Begins with "Probably" where the cause is inferred'),
  evidence: z.array(z.string()),
  advice: z.string().describe('What to tell the customer, in words addressed to them'),
  fix: fixSchema.nullable().describe('Whether or not the caller may do it'),
});
export type LineVerdict = z.infer<typeof lineVerdictSchema>;

const contactSchema = z.object({
  site: z.string().nullable(),
  phone: z.string().nullable().describe("The client's. Null for client users"),
  email: z.string().nullable().describe("The client's. Null for client users"),
});
export type LineContact = z.infer<typeof contactSchema>;

export const getLineVerdict = defineOperation({
  id: 'getLineVerdict',
  summary: 'What is wrong with a line, if anything, with the evidence and the fix',
  method: 'GET',
  path: '/lines/{serviceLineNumber}/verdict',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: lineVerdictSchema.extend({
    planName: z.string().nullable(),
    pendingPlanName: z.string().nullable().describe('It starts on the next bill date'),
    contact: contactSchema,
  }),
  topics: ['lines', 'status', 'usage', 'history', 'clients'],
});

export const verdictOperations = [getLineVerdict];
