import * as z from 'zod';
import { accountNumberSchema } from '#shared/accounts/contracts';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { shownSchema } from '#shared/line-commands/plan';
import { blockCountSchema } from '#shared/purchases/limits';
import { checkPin, correctableFields } from '#shared/requests/messages';
import { askKindSchema, askSchema, askSummarySchema, callerIdSchema, MAX_TEXT } from './ask';
import type { AskKind } from './ask';

const text = z.string().trim().max(MAX_TEXT, `Use at most ${MAX_TEXT} characters`);
const byId = z.object({ askId: z.string().min(1).max(64) });

const newAskFields = z.object({
  requestId: callerIdSchema,
  kind: askKindSchema,
  clientId: clientIdSchema.optional().describe('For a new site'),
  siteName: correctableFields.serviceLineName.optional().describe('For a new site'),
  kitId: correctableFields.kitId.optional().describe('For a new site that has a kit already'),
  serviceLineNumber: lineNumberSchema.optional().describe('For every kind but a new site'),
  address: correctableFields.address.optional().describe('For a new site or a move'),
  count: blockCountSchema.optional().describe('For a top-up'),
  note: text.default(''),
});
export type NewAsk = z.infer<typeof newAskFields>;

const ofLine = { serviceLineNumber: 'Choose a site' };

/** The fields that each kind needs, with what to say if one is missing. */
const NEEDS: Record<AskKind, Partial<Record<keyof NewAsk, string>>> = {
  new_site: { clientId: 'Choose a client', siteName: 'Name the site', address: 'Give its address' },
  move: { ...ofLine, address: 'Give the new address' },
  plan_change: { ...ofLine, note: 'Say which plan, or how much data, you need' },
  cancellation: ofLine,
  top_up: { ...ofLine, count: 'Say how many blocks you need' },
  fault: { ...ofLine, note: 'Say what is wrong' },
  other: { ...ofLine, note: 'Say what you need' },
};

function checkNeeds(ask: NewAsk, context: z.RefinementCtx): void {
  const given = new Map(Object.entries(ask));
  for (const [field, message] of Object.entries(NEEDS[ask.kind])) {
    if (!given.get(field)) context.addIssue({ code: 'custom', path: [field], message });
  }
}

const detailSchema = askSchema.extend({
  workflowId: z.string().optional().describe('For staff: the request that approving it started'),
  isLineTheirs: z.boolean().describe('False once the line has gone to another client'),
});
export type AskDetail = z.infer<typeof detailSchema>;

export const createAsk = defineOperation({
  id: 'createAsk',
  summary: 'Ask for a new site, move, plan change, cancellation or top-up, or report a fault',
  method: 'POST',
  path: '/asks',
  permission: 'asks:make',
  input: newAskFields.superRefine(checkNeeds),
  output: detailSchema,
  status: 201,
  topics: ['asks'],
});

/** Closed requests are kept for good, so a list of them has to stop somewhere. */
export const CLOSED_ASKS_LISTED = 200;

export const listAsks = defineOperation({
  id: 'listAsks',
  summary: `Service requests, newest first: the open ones, or the last ${CLOSED_ASKS_LISTED} closed`,
  method: 'GET',
  path: '/asks',
  permission: 'lines:read',
  input: z.object({
    ...pageInput(25),
    state: z.enum(['open', 'closed']).default('open').describe('Open includes work in progress'),
    clientId: clientIdSchema.optional(),
  }),
  output: pageOutput(askSummarySchema).extend({
    isPartial: z.boolean().describe('Older closed requests were left out'),
  }),
  topics: ['asks'],
});

export const getAsk = defineOperation({
  id: 'getAsk',
  summary: 'A service request with its replies',
  method: 'GET',
  path: '/asks/{askId}',
  permission: 'lines:read',
  input: byId,
  output: detailSchema,
  topics: ['asks', 'lines'],
});

export const replyToAsk = defineOperation({
  id: 'replyToAsk',
  summary: 'Add a reply, which is e-mailed to the other side',
  method: 'POST',
  path: '/asks/{askId}/replies',
  permission: 'asks:make',
  input: byId.extend({ requestId: callerIdSchema, text: text.min(1, 'Write a reply') }),
  output: detailSchema,
  topics: ['asks'],
});

export const withdrawAsk = defineOperation({
  id: 'withdrawAsk',
  summary: 'Take back a request that has not been decided',
  method: 'POST',
  path: '/asks/{askId}/withdrawal',
  permission: 'asks:make',
  input: byId,
  output: detailSchema,
  topics: ['asks'],
});

const approvalSchema = byId
  .extend(z.object(correctableFields).partial().shape)
  .extend({
    accountNumber: accountNumberSchema.optional(),
    isNow: z
      .boolean()
      .default(false)
      .describe('A cancellation or an upgrade applies at once, not on the next bill date'),
    shown: shownSchema.optional(),
    messagesSeen: z.int().optional().describe('Refused if there has been a reply since'),
    note: text.default('').describe('The asker reads it'),
  })
  .superRefine(checkPin);
export type Approval = z.infer<typeof approvalSchema>;

export const approveAsk = defineOperation({
  id: 'approveAsk',
  summary: 'Start the workflow or place the order that was asked for, or resolve a fault report',
  method: 'POST',
  path: '/asks/{askId}/approval',
  permission: 'requests:manage',
  input: approvalSchema,
  output: detailSchema,
  topics: ['asks', 'requests', 'lines', 'usage', 'purchases'],
});

export const declineAsk = defineOperation({
  id: 'declineAsk',
  summary: 'Decline a request, with a reason that the asker reads',
  method: 'POST',
  path: '/asks/{askId}/refusal',
  permission: 'requests:manage',
  input: byId.extend({ reason: text.min(1, 'Give a reason') }),
  output: detailSchema,
  topics: ['asks'],
});

export const askOperations = [
  createAsk,
  listAsks,
  getAsk,
  replyToAsk,
  withdrawAsk,
  approveAsk,
  declineAsk,
];
