import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';

/** Rows a request: a real import writes each in its own transaction, within the request's time. */
export const CHUNK_ROWS = { dryRun: 1000, real: 100 };

const cell = z.string().max(5000).default('');

const importRowSchema = z.object({
  name: cell,
  contactEmail: cell,
  contactPhone: cell,
  notes: cell,
  serviceLineNumber: cell,
  effectiveDate: cell.describe('YYYY-MM-DD in UTC, or empty for now'),
});
export type ImportRow = z.infer<typeof importRowSchema>;

const rowResultSchema = z.object({
  createsClient: z.boolean(),
  assignsLine: z.boolean(),
  routersToReconfigure: z
    .array(z.string())
    .describe('The line had another client, who may know their WiFi password'),
  error: z.string().nullable(),
});
export type RowResult = z.infer<typeof rowResultSchema>;

export const importClients = defineOperation({
  id: 'importClients',
  summary: 'Create missing clients and assign their lines, with a result per row. Safe to repeat',
  method: 'POST',
  path: '/imports/clients',
  permission: 'clients:manage',
  input: z
    .object({ dryRun: z.boolean(), rows: z.array(importRowSchema).min(1).max(CHUNK_ROWS.dryRun) })
    .refine(({ dryRun, rows }) => dryRun || rows.length <= CHUNK_ROWS.real, {
      path: ['rows'],
      message: `Send at most ${CHUNK_ROWS.real} rows at a time`,
    }),
  output: z.object({ results: z.array(rowResultSchema) }),
  topics: ['clients', 'lines', 'history'],
});

export const importOperations = [importClients];
