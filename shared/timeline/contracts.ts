import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';
import { noteSchema } from '#shared/notes/contracts';

/** A client's timeline lists outages this far back. Each line's has them all. */
export const CLIENT_OUTAGE_DAYS = 30;

export const entryKindSchema = z.enum([
  'note',
  'outage',
  'change',
  'purchase',
  'assignment',
  'notice',
  'billing',
]);
export type EntryKind = z.infer<typeof entryKindSchema>;

const entrySchema = z.object({
  id: z.string(),
  kind: entryKindSchema,
  at: z.string().describe('For an outage its end, or its start while it lasts'),
  isDay: z.boolean().optional().describe('Only the UTC date of `at` is known'),
  title: z.string(),
  detail: z.string().optional(),
  since: z.string().optional().describe('The start of an outage that has ended'),
  problem: z.enum(['ongoing', 'unconfirmed', 'refused']).optional(),
  by: z.string().optional().describe('Clients are told only who wrote a note'),
  line: z
    .object({
      serviceLineNumber: z.string(),
      nickname: z.string().nullable(),
      isVisible: z.boolean().describe('False once the caller can no longer open it'),
    })
    .optional()
    .describe("On a client's timeline"),
  invoiceId: z.string().optional(),
  note: noteSchema.optional(),
});
export type TimelineEntry = z.infer<typeof entrySchema>;

const pageInput = {
  kind: entryKindSchema.optional(),
  cursor: z.string().max(300).optional(),
};

const pageSchema = z.object({
  items: z.array(entrySchema).describe('Newest first. A page may be empty and yet have a cursor'),
  nextCursor: z.string().nullable(),
  searchedBackTo: z.string().nullable().describe('Null once there is nothing older'),
});
export type TimelinePage = z.infer<typeof pageSchema>;

export const getLineTimeline = defineOperation({
  id: 'getLineTimeline',
  summary: "A line's outages, changes, purchases, assignments, notices and notes",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/timeline',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema, ...pageInput }),
  output: pageSchema,
  topics: ['notes', 'history', 'clients'],
});

export const getClientTimeline = defineOperation({
  id: 'getClientTimeline',
  summary: "The same for a client's lines while it held them, with its invoices and payments",
  method: 'GET',
  path: '/clients/{clientId}/timeline',
  permission: 'lines:read',
  input: z.object({ clientId: clientIdSchema, ...pageInput }),
  output: pageSchema,
  topics: ['notes', 'history', 'clients', 'ledger', 'suspensions'],
});

export const timelineOperations = [getLineTimeline, getClientTimeline];
