import * as z from 'zod';
import { pageInput, pageOutput } from '#shared/api/lists';
import { defineOperation } from '#shared/api/operation';
import { PART_CHARACTERS } from '#shared/batches/parts';

/** Rows a request: a real import writes each in its own transaction, within the request's time. */
export const CHUNK_ROWS = { dryRun: 1000, real: 100 };

const cell = z.string().max(5000).default('');

export const importRowSchema = z.object({
  name: cell,
  contactEmail: cell,
  contactPhone: cell,
  notes: cell,
  serviceLineNumber: cell,
  effectiveDate: cell.describe('YYYY-MM-DD in UTC, an ISO 8601 time, or empty for now'),
  kitId: z.string().max(5000).optional().describe('Finds the line that this kit is on'),
  tags: z.string().max(5000).optional().describe('Added to the line. Between commas'),
  monthlyPrice: z.string().max(5000).optional().describe("A decimal, in place of the plan's price"),
  priceCurrency: z.string().max(5000).optional(),
  priceName: z.string().max(5000).optional().describe('What invoices call the monthly price'),
});
export type ImportRow = z.infer<typeof importRowSchema>;

export const CLIENT_DETAILS = [
  { field: 'contactEmail', label: 'Email' },
  { field: 'contactPhone', label: 'Phone' },
  { field: 'notes', label: 'Notes' },
] as const;

export const rowResultSchema = z.object({
  createsClient: z.boolean(),
  assignsLine: z.boolean(),
  addsTags: z.boolean().optional(),
  setsPrice: z.boolean().optional(),
  clientId: z.string().optional().describe('Left out of a dry run'),
  routersToReconfigure: z
    .array(z.string())
    .describe('The line had another client, who may know their WiFi password'),
  error: z.string().nullable(),
  warnings: z.array(z.string()).describe('What of the row is not used as it was given'),
});
export type RowResult = z.infer<typeof rowResultSchema>;

export function changesAnything(result: Omit<RowResult, 'error'>): boolean {
  const { createsClient, assignsLine, addsTags, setsPrice } = result;
  return [createsClient, assignsLine, addsTags, setsPrice].includes(true);
}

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

export const uploadImportRows = defineOperation({
  id: 'uploadImportRows',
  summary: 'Keep rows for a day, to be named in the `uploadIds` of an `import_clients` batch',
  method: 'POST',
  path: '/imports/uploads',
  permission: 'clients:manage',
  input: z.object({
    rows: z
      .array(importRowSchema)
      .min(1)
      .refine(
        (rows) => JSON.stringify(rows).length <= PART_CHARACTERS,
        `Send at most ${PART_CHARACTERS} characters of JSON at a time`,
      ),
  }),
  output: z.object({ uploadId: z.string() }),
  status: 201,
  topics: [],
});

const exportRowSchema = importRowSchema.extend({ lineCount: z.int() });
export type ExportRow = z.infer<typeof exportRowSchema>;

export const exportClients = defineOperation({
  id: 'exportClients',
  summary: 'Clients with a row for each of their lines, in the form that the import takes',
  method: 'GET',
  path: '/exports/clients',
  permission: 'clients:read',
  input: z.object(pageInput(100)),
  output: pageOutput(exportRowSchema),
  topics: ['clients', 'lines'],
});

export const importOperations = [importClients, uploadImportRows, exportClients];
