import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { noteSchema, roundSchema, type Note, type Round } from './round';

const rounds = defineEntity({
  name: 'Round of usage syncs',
  pk: 'USAGE_ROUND#{accountNumber}',
  sk: 'ROUND',
  schema: roundSchema,
  bound: 'About 30 bytes for each minute in which a round synced a batch',
});

const notes = defineEntity({
  name: "Line's own usage sync or failure",
  pk: 'USAGE_ROUND#{accountNumber}',
  sk: 'NOTE#{serviceLineNumber}',
  schema: noteSchema,
  bound: 'A few fixed fields and the last failure message',
});

export function findRound(accountNumber: string): Promise<Round | null> {
  return rounds.get({ accountNumber });
}

/**
 * `change` gets the round as it is now, runs again if another writer came first, and returns null
 * to leave it alone. After a lost reply it may see its own result. What `alongside` gives is
 * written in the same transaction.
 */
export function changeRound(
  accountNumber: string,
  change: (round: Round | null) => Round | null,
  alongside?: (before: Round | null, after: Round) => Write,
): Promise<Round | null> {
  return rounds.change({ accountNumber }, (stored, version) => {
    const changed = change(stored);
    if (!changed) return null;
    const row = { ...changed, version };
    return { row, writes: alongside ? [alongside(stored, row)] : [], isRepeatable: true };
  });
}

export async function findNote(accountNumber: string, serviceLineNumber: string) {
  return (await notes.get({ accountNumber, serviceLineNumber })) ?? undefined;
}

export async function listNotes(accountNumber: string): Promise<Map<string, Note>> {
  const all = await notes.query({ accountNumber });
  return new Map(all.map((note) => [note.serviceLineNumber, note]));
}

export function saveNotes(accountNumber: string, saved: Note[]): Promise<void> {
  return notes.putAll(saved.map((note) => ({ ...note, accountNumber })));
}

export function deleteNotes(accountNumber: string, serviceLineNumbers: string[]): Promise<void> {
  return notes.deleteAll(
    serviceLineNumbers.map((serviceLineNumber) => ({ accountNumber, serviceLineNumber })),
  );
}
