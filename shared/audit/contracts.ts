import * as z from 'zod';
import { searchSchema } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { HISTORY_ACTIONS, SUBSCRIPTION_ACTIONS } from './history-actions';

export const auditResultSchema = z.enum(['succeeded', 'failed', 'pending']);

export const auditRowSchema = z.object({
  id: z.string(),
  at: z.string(),
  actor: z.object({
    userId: z.string().nullable(),
    keyId: z.string().optional(),
    name: z.string(),
    actingOn: z
      .object({ clientId: z.string(), serviceLineNumber: z.string().optional() })
      .optional()
      .describe("Where a client's own user or key acted"),
  }),
  action: z.string(),
  subject: z.object({ type: z.string(), id: z.string() }),
  accountNumber: z.string().optional(),
  before: z.record(z.string(), z.unknown()).optional(),
  after: z.record(z.string(), z.unknown()).optional(),
  notes: z.string().optional(),
  result: auditResultSchema,
  error: z.string().optional(),
});
export type AuditRow = z.infer<typeof auditRowSchema>;

const cursorInput = {
  search: searchSchema,
  limit: z.int().min(1).max(1000).default(50),
  cursor: z.string().max(200).optional(),
};

function cursorOutput<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    nextCursor: z.string().nullable().describe('A page may be short, or empty, and still have one'),
    searchedBackTo: z.string().nullable().describe('Where the next page starts, if there is one'),
  });
}

export const listAuditLog = defineOperation({
  id: 'listAuditLog',
  summary: 'Audit rows, newest first, searched by actor, action, subject and values',
  method: 'GET',
  path: '/audit-log',
  permission: 'system:read',
  input: z.object({
    ...cursorInput,
    subjectType: z.string().max(64).optional(),
    subjectId: z.string().max(200).optional(),
    result: auditResultSchema.optional(),
    from: z.iso.date().optional().describe('A UTC day, included'),
    to: z.iso.date().optional().describe('A UTC day, included'),
  }),
  output: cursorOutput(
    auditRowSchema.extend({
      clientName: z.string().optional().describe('The name today, if the subject is a client'),
    }),
  ),
  topics: ['history', 'clients', 'users', 'accounts'],
});

const historyEventSchema = z.object({
  id: z.string(),
  at: z.string(),
  serviceLineNumber: z.string(),
  nickname: z.string().nullable(),
  action: z.enum(HISTORY_ACTIONS),
  label: z.string(),
  description: z.string(),
  actorName: z.string(),
  notes: z.string().nullable(),
  result: auditResultSchema,
});
export type HistoryEvent = z.infer<typeof historyEventSchema>;

export const listLineHistory = defineOperation({
  id: 'listLineHistory',
  summary: 'Assignments, renames and changes of terminal, newest first, searched by line number',
  method: 'GET',
  path: '/line-history',
  permission: 'configs:read',
  input: z.object({
    ...cursorInput,
    events: z.enum(['all', 'assignments', 'subscriptions']).default('all'),
    subscription: z
      .enum(['all', ...SUBSCRIPTION_ACTIONS])
      .default('all')
      .describe('Narrows the subscription events, and leaves the others'),
  }),
  output: cursorOutput(historyEventSchema),
  topics: ['history'],
});

export const auditOperations = [listAuditLog, listLineHistory];
