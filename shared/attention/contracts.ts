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

export const ownerSchema = z.object({ userId: z.string(), name: z.string() });
export type Owner = z.infer<typeof ownerSchema>;

export const ownerIdSchema = z
  .string('Choose an owner')
  .min(1)
  .max(128)
  .nullable()
  .describe("A staff user's id, or null for no owner");

const rowSchema = z.object({
  rowId: z.string(),
  kind: kindSchema,
  label: z.string(),
  severity: severitySchema,
  subject: subjectSchema,
  action: actionSchema,
  serviceLineNumber: z.string().nullable(),
  nickname: z.string().nullable(),
  clientId: z.string().nullable(),
  clientName: z.string().nullable(),
  request: z.object({ requestId: z.string(), type: requestTypeSchema }).nullable(),
  detail: z.string(),
  since: z.string().nullable(),
  showsSince: z.boolean().describe('False where `since` is not when the trouble began'),
  monthlyCost: moneySchema.nullable().describe("Starlink's list price. For admins only"),
  acknowledgement: acknowledgementSchema.nullable().describe('For staff only'),
  owner: ownerSchema.nullable().describe('For staff only'),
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
    kind: kindSchema
      .default('all')
      .describe('`all`, or a kind, such as `down`. `overage` is `out_of_data` and `running_out`'),
    snoozed: z.boolean().default(false).describe('The snoozed rows in place of the open ones'),
    owner: z.enum(['anyone', 'me', 'nobody']).default('anyone').describe('For staff'),
    byClient: z
      .boolean()
      .default(false)
      .describe("Keeps each client's rows together, the client with the most urgent first"),
  }),
  output: pageOutput(rowSchema).extend({
    counts: z.record(kindSchema, z.int()).describe('Rows that match everything but the kind'),
    kinds: z
      .array(z.object({ kind: kindSchema, label: z.string(), count: z.int() }))
      .describe('Those with rows, and the one asked for, most urgent first'),
    groups: z
      .array(z.object({ clientId: z.string().nullable(), count: z.int() }))
      .describe('With `byClient`: the clients on this page, and their rows on all pages'),
    snoozedCount: z.int(),
    monthlyCosts: z.array(moneySchema).describe('Of all matching rows, per currency'),
    collectionProblem: z.string().nullable().describe('Why some statuses are not known'),
  }),
  topics: ['alerts', 'lines', 'clients', 'requests'],
});

export const MAX_ROWS_AT_ONCE = 100;

const rowIdSchema = z.string().min(1).max(200);
const rowInput = z.object({ rowId: rowIdSchema });
const rowsInput = z.object({
  rowIds: z
    .array(rowIdSchema)
    .min(1, 'Choose a row')
    .max(MAX_ROWS_AT_ONCE, `Choose at most ${MAX_ROWS_AT_ONCE} rows`),
});
const rowsOutput = z.object({
  done: z.int(),
  gone: z.int().describe('Those that no longer need attention, and were left alone'),
});
export type RowsOutcome = z.infer<typeof rowsOutput>;

const noteFields = {
  note: z.string('Write a note').trim().min(1, 'Write a note').max(500),
  snoozeHours: z
    .int()
    .min(0)
    .max(90 * 24)
    .or(z.literal('unchanged'))
    .default(0),
};

export const acknowledgeRow = defineOperation({
  id: 'acknowledgeRow',
  summary: 'Leave a note on a row, and hide it for a while',
  method: 'PUT',
  path: '/attention/{rowId}/acknowledgement',
  permission: 'fleet:manage',
  input: rowInput.extend(noteFields),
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

export const acknowledgeRows = defineOperation({
  id: 'acknowledgeRows',
  summary: 'Leave one note on several rows, and hide them for a while',
  method: 'PUT',
  path: '/attention/acknowledgements',
  permission: 'fleet:manage',
  input: rowsInput.extend(noteFields),
  output: rowsOutput,
  topics: ['alerts'],
});

export const assignRows = defineOperation({
  id: 'assignRows',
  summary: 'Give rows an owner, or none',
  method: 'PUT',
  path: '/attention/owners',
  permission: 'fleet:manage',
  input: rowsInput.extend({ ownerId: ownerIdSchema }),
  output: rowsOutput,
  topics: ['alerts'],
});

export const listOwners = defineOperation({
  id: 'listOwners',
  summary: 'The staff who can own a row or an incident. It may be a minute old',
  method: 'GET',
  path: '/attention/owners',
  permission: 'fleet:read',
  input: z.object({}),
  output: z.object({ items: z.array(ownerSchema) }),
  topics: [],
});

export const attentionOperations = [
  listAttention,
  acknowledgeRow,
  acknowledgeRows,
  reopenRow,
  assignRows,
  listOwners,
];
