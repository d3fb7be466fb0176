import type { Note } from '#shared/notes/contracts';
import { listNotes } from '../notes/note-store';
import { floorOf, ROWS_PER_READ, type Source } from './merge';
import { isFor, rangeOf, type View } from './view';

const idOf = ({ at, noteId }: Note) => `${at}#${noteId}`;

export function noteSource(view: View, of: 'line' | 'client', id: string): Source {
  const list = view.onlyOf === null ? of : (`${of}_shared` as const);
  return {
    kinds: ['note'],
    async read(before) {
      const notes = await listNotes(list, id, rangeOf(view, before), ROWS_PER_READ);
      const entries = notes
        .filter((note) => isFor(view, note.clientId))
        .map((note) => ({
          id: idOf(note),
          kind: 'note' as const,
          at: note.at,
          title: note.context ? `Note in ${note.context}` : 'Note',
          by: note.by,
          line: view.lineOf(note.serviceLineNumber),
          note,
        }));
      return { entries, floor: floorOf(notes, idOf) };
    },
  };
}
