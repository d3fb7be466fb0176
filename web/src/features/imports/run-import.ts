import { messageOf } from '#shared/api/errors';
import { comparableName } from '#shared/clients/names';
import { CHUNK_ROWS, importClients, type RowResult } from '#shared/imports/contracts';
import type { FileRow } from '#shared/imports/read-csv';
import { callApi } from '../../lib/api';

export type ImportedRow = FileRow & RowResult;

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

/** Sends the readable rows in chunks. After a failed request, the rows left say that they were not sent. */
export async function runImport(
  fileRows: FileRow[],
  dryRun: boolean,
  onProgress: (done: number) => void,
) {
  const rows: ImportedRow[] = fileRows.map((row) => ({
    ...row,
    createsClient: false,
    assignsLine: false,
    routersToReconfigure: [],
  }));
  const readable = rows.filter((row) => row.error === null);
  let done = 0;
  for (const chunk of chunksOf(readable, dryRun ? CHUNK_ROWS.dryRun : CHUNK_ROWS.real)) {
    try {
      const { results } = await callApi(importClients, {
        dryRun,
        rows: chunk.map(({ row }) => row),
      });
      chunk.forEach((row, at) => Object.assign(row, results[at]));
    } catch (error) {
      const reason = `Stopped here: ${messageOf(error)} Importing the same file again is safe.`;
      for (const row of readable.slice(done)) row.error = reason;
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
  return rows;
}
