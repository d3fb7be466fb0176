import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';
import { noteSchema, roundSchema, type Note, type Round } from './round';

function roundKey(accountNumber: string) {
  return { pk: `USAGE_ROUND#${accountNumber}`, sk: 'ROUND' };
}

function noteKey(accountNumber: string, serviceLineNumber: string) {
  return { pk: `USAGE_ROUND#${accountNumber}`, sk: `NOTE#${serviceLineNumber}` };
}

export function findRound(accountNumber: string): Promise<Round | null> {
  return mainTable.get(roundKey(accountNumber), roundSchema);
}

/**
 * `change` gets the round as it is now, runs again if another writer came first, and returns null
 * to leave it alone. What `alongside` gives is written in the same transaction.
 */
export function changeRound(
  accountNumber: string,
  change: (round: Round | null) => Round | null,
  alongside?: (before: Round | null, after: Round) => Write,
): Promise<Round | null> {
  return retryingStaleWrites(async () => {
    const stored = await findRound(accountNumber);
    const changed = change(stored);
    if (!changed) return stored;

    const version = stored?.version ?? 0;
    const round = { ...changed, version: version + 1 };
    const item = { ...roundKey(accountNumber), ...round };
    const guard = { condition: stored ? '#version = :version' : IS_NEW, values: { version } };
    if (alongside) await commit([mainTable.toPut(item, guard), alongside(stored, round)]);
    else await mainTable.put(item, guard);
    return round;
  });
}

export async function findNote(accountNumber: string, serviceLineNumber: string) {
  return (await mainTable.get(noteKey(accountNumber, serviceLineNumber), noteSchema)) ?? undefined;
}

export async function listNotes(accountNumber: string): Promise<Map<string, Note>> {
  const notes = await mainTable.query(
    { pk: `USAGE_ROUND#${accountNumber}`, prefix: 'NOTE#' },
    noteSchema,
  );
  return new Map(notes.map((note) => [note.serviceLineNumber, note]));
}

export function saveNotes(accountNumber: string, notes: Note[]): Promise<void> {
  return mainTable.putAll(
    notes.map((note) => ({ ...noteKey(accountNumber, note.serviceLineNumber), ...note })),
  );
}

export function deleteNotes(accountNumber: string, serviceLineNumbers: string[]): Promise<void> {
  return mainTable.deleteAll(serviceLineNumbers.map((number) => noteKey(accountNumber, number)));
}
