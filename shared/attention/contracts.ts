import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { moneySchema } from '#shared/money/money';
import { requestTypeSchema } from '#shared/requests/messages';

/** In order of rank. */
export const attentionKindSchema = z.enum([
  'down',
  'throttled',
  'approval',
  'request_failed',
  'overage',
  'obstructed',
  'no_terminal',
  'no_traffic',
  'no_client',
]);
export type AttentionKind = z.infer<typeof attentionKindSchema>;

export const acknowledgementSchema = z.object({
  note: z.string(),
  by: z.string(),
  at: z.string(),
  snoozedUntil: z.string().nullable(),
});
export type Acknowledgement = z.infer<typeof acknowledgementSchema>;

const rowSchema = z.object({
  rowId: z.string(),
  kind: attentionKindSchema,
  serviceLineNumber: z.string().nullable(),
  nickname: z.string().nullable(),
  clientName: z.string().nullable(),
  request: z.object({ requestId: z.string(), type: requestTypeSchema }).nullable(),
  detail: z.string(),
  since: z.string().nullable(),
  monthlyCost: moneySchema.nullable().describe("Starlink's list price. For admins only"),
  acknowledgement: acknowledgementSchema.nullable().describe('For staff only'),
});
export type AttentionRow = z.infer<typeof rowSchema>;

export const listAttention = defineOperation({
  id: 'listAttention',
  summary: 'What needs attention, most urgent first',
  method: 'GET',
  path: '/attention',
  permission: 'lines:read',
  input: z.object({
    ...pageInput(25),
    kind: z.enum(['all', ...attentionKindSchema.options]).default('all'),
    snoozed: z.boolean().default(false).describe('The snoozed rows in place of the open ones'),
  }),
  output: pageOutput(rowSchema).extend({
    counts: z
      .partialRecord(attentionKindSchema, z.int())
      .describe('Rows that match everything but the kind'),
    snoozedCount: z.int(),
    monthlyCosts: z.array(moneySchema).describe('Of all matching rows, per currency'),
    collectionProblem: z.string().nullable().describe('Why some statuses are not known'),
  }),
  topics: ['alerts', 'lines', 'clients', 'requests'],
});

const rowInput = z.object({ rowId: z.string().min(1).max(200) });

export const acknowledgeRow = defineOperation({
  id: 'acknowledgeRow',
  summary: 'Leave a note on a row, and hide it for a while',
  method: 'PUT',
  path: '/attention/{rowId}/acknowledgement',
  permission: 'fleet:manage',
  input: rowInput.extend({
    note: z.string('Write a note').trim().min(1, 'Write a note').max(500),
    snoozeHours: z
      .int()
      .min(0)
      .max(90 * 24)
      .default(0),
  }),
  output: acknowledgementSchema,
  topics: ['alerts'],
});

export const reopenRow = defineOperation({
  id: 'reopenRow',
  summary: "Remove a row's note and snooze",
  method: 'DELETE',
  path: '/attention/{rowId}/acknowledgement',
  permission: 'fleet:manage',
  input: rowInput,
  output: z.object({}),
  topics: ['alerts'],
});

export const attentionOperations = [listAttention, acknowledgeRow, reopenRow];
