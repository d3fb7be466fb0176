import { messageOf } from '#shared/api/errors';
import { itemStatusSchema, type Batch } from '#shared/batches/batch';
import { splitIntoParts } from '#shared/batches/parts';
import { comparableName } from '#shared/clients/names';
import {
  CHUNK_ROWS,
  importClients,
  rowResultSchema,
  uploadImportRows,
  type RowResult,
} from '#shared/imports/contracts';
import type { FileRow } from '#shared/imports/read-clients';
import { callApi } from '../../lib/api';
import { fetchBatchItems, type WantedBatch } from '../../widgets/batches/use-batch-run';
import { setUpClients } from './set-up-clients';

export type ImportedRow = FileRow & RowResult;

export interface ImportRun {
  rows: ImportedRow[];
  /** Why it ended before its last row, if it did. */
  stopReason: string | null;
}

/** Keeps a request below the API's 1 MB, at up to four bytes a character. */
const CHUNK_CHARACTERS = 200_000;

function* chunksOf(rows: ImportedRow[], maxRows: number): Generator<ImportedRow[]> {
  let chunk: ImportedRow[] = [];
  let characters = 0;
  for (const row of rows) {
    characters += JSON.stringify(row.row).length;
    if (chunk.push(row) < maxRows && characters < CHUNK_CHARACTERS) continue;
    yield chunk;
    [chunk, characters] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}

function withoutResults(fileRows: FileRow[]): ImportedRow[] {
  return fileRows.map((row) => ({
    ...row,
    createsClient: false,
    assignsLine: false,
    routersToReconfigure: [],
  }));
}

function addResult(row: ImportedRow, result: Partial<RowResult> = {}): void {
  Object.assign(row, result, { warnings: [...row.warnings, ...(result.warnings ?? [])] });
}

/** The dry run, in chunks. After a failed request, the rows left say that they were not checked. */
export async function checkImport(fileRows: FileRow[], onProgress: (done: number) => void) {
  const rows = withoutResults(fileRows);
  const readable = rows.filter((row) => row.error === null);
  let done = 0;
  let stopReason: string | null = null;
  for (const chunk of chunksOf(readable, CHUNK_ROWS.dryRun)) {
    try {
      const { results } = await callApi(importClients, {
        dryRun: true,
        rows: chunk.map(({ row }) => row),
      });
      chunk.forEach((row, at) => addResult(row, results[at]));
    } catch (error) {
      stopReason = messageOf(error);
      for (const row of readable.slice(done)) row.error = 'Not checked';
      break;
    }
    onProgress((done += chunk.length));
  }

  // A dry run stores nothing, so the server sees each row of a new client as its first.
  const created = new Set<string>();
  for (const row of rows.filter((each) => each.createsClient)) {
    const name = comparableName(row.row.name);
    row.createsClient = !created.has(name);
    created.add(name);
  }
  return { rows, stopReason };
}

/** Uploads the readable rows, and imports them in one batch. Nothing changes until all have arrived. */
export async function runImport(
  fileRows: FileRow[],
  onUploaded: (done: number) => void,
  runBatch: (wanted: WantedBatch) => Promise<Batch>,
) {
  const rows = withoutResults(fileRows);
  const readable = rows.filter((row) => row.error === null);
  const uploadIds = [];
  let done = 0;
  for (const part of splitIntoParts(readable.map(({ row }) => row))) {
    uploadIds.push((await callApi(uploadImportRows, { rows: part })).uploadId);
    onUploaded((done += part.length));
  }

  const batch = await runBatch({ command: { type: 'import_clients' }, uploadIds });
  for (const { position, status, message, detail } of await fetchBatchItems(
    batch,
    itemStatusSchema.options,
  )) {
    const row = readable[position];
    const error = status === 'cancelled' ? (batch.stopReason ?? 'Not imported') : message;
    if (row) addResult(row, { ...rowResultSchema.partial().parse(detail), error });
  }
  if (batch.counts.cancelled === 0) await setUpClients(rows);
  const stopReason = batch.counts.cancelled > 0 ? (batch.stopReason ?? 'Cancelled') : null;
  return { rows, stopReason };
}
