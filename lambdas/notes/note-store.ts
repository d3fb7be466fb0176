import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { noteSchema, type Note } from '#shared/notes/contracts';
import { toIso } from '#shared/time/durations';
import type { Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';

/** A deleted note stays here, so that a late repeat of its request does not bring it back. */
export const notes = defineEntity({
  name: 'Note',
  pk: 'NOTE#{noteId}',
  sk: 'NOTE',
  schema: noteSchema.extend({ isDeleted: z.boolean().optional() }),
  bound: 'Text of at most 2,000 characters',
});

/** Copies and not an index, which lags: `isShared` decides who reads a note. */
const listed = defineEntity({
  name: "Note in a line's or a client's list",
  pk: 'NOTES_OF#{list}#{id}',
  sk: '{at}#{noteId}',
  schema: noteSchema,
  bound: 'Text of at most 2,000 characters',
});

/** `line` and `client` are for staff. The shared lists spare a client's read the internal notes. */
export type NoteList = 'line' | 'client' | 'line_shared' | 'client_shared';

/** Puts the note into the lists that it belongs in, and takes it out of the others. */
export function listingWrites(note: Note, { isDeleted = false } = {}): Write[] {
  const places: [NoteList, string | null, boolean][] = [
    ['line', note.serviceLineNumber, true],
    ['client', note.clientId, true],
    ['line_shared', note.serviceLineNumber, note.isShared],
    ['client_shared', note.clientId, note.isShared],
  ];
  return places.flatMap(([list, id, belongs]) => {
    if (id === null) return [];
    const row = { ...noteSchema.parse(note), list, id };
    return belongs && !isDeleted ? listed.toPut(row) : listed.toDelete(row);
  });
}

type NewNote = Pick<Note, 'serviceLineNumber' | 'clientId' | 'text' | 'by' | 'context'>;

/**
 * An internal note, to commit with the change that it was written for and that change's audit row.
 * Nothing, if it is about neither a line nor a client.
 */
export function internalNoteWrites(given: NewNote): Write[] {
  if (given.serviceLineNumber === null && given.clientId === null) return [];
  const note = { ...given, noteId: randomUUID(), at: toIso(Date.now()), isShared: false };
  const own: [NoteList, string | null][] = [
    ['line', note.serviceLineNumber],
    ['client', note.clientId],
  ];
  const copies = own.flatMap(([list, id]) => (id ? listed.toPut({ ...note, list, id }) : []));
  return [notes.toPut(note), ...copies];
}

/** Newest first. `between` is of `{at}#{noteId}`. */
export function listNotes(list: NoteList, id: string, between: [string, string], limit: number) {
  return listed.query({ list, id }, { between, descending: true, limit });
}
