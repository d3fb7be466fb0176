import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { actionSchema, severitySchema, subjectSchema } from '#shared/conditions/condition';
import { moneySchema } from '#shared/money/money';
import { requestTypeSchema } from '#shared/requests/messages';

const kindSchema = z.string();

export const acknowledgementSchema = z.object({
  note: z.string(),
  by: z.string(),
  at: z.string(),
  snoozedUntil: z.string().nullable(),
});
export type Acknowledgement = z.infer<typeof acknowledgementSchema>;

const rowSchema = z.object({
  rowId: z.string(),
  kind: kindSchema,
  label: z.string(),
  severity: severitySchema,
  subject: subjectSchema,
  action: actionSchema,
  serviceLineNumber: z.string().nullable(),
  nickname: z.string().nullable(),
  clientName: z.string().nullable(),
  request: z.object({ requestId: z.string(), type: requestTypeSchema }).nullable(),
  detail: z.string(),
  since: z.string().nullable(),
  showsSince: z.boolean().describe('False where `since` is not when the trouble began'),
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
    kind: kindSchema.default('all').describe('`all`, or the kind of a row, such as `down`'),
    snoozed: z.boolean().default(false).describe('The snoozed rows in place of the open ones'),
  }),
  output: pageOutput(rowSchema).extend({
    counts: z.record(kindSchema, z.int()).describe('Rows that match everything but the kind'),
    kinds: z
      .array(z.object({ kind: kindSchema, label: z.string(), count: z.int() }))
      .describe('Those with rows, and the one asked for, most urgent first'),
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
      .or(z.literal('unchanged'))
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
