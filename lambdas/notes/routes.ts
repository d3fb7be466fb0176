import { createHash } from 'node:crypto';
import { idOf, seesClient, type Principal } from '#shared/access/principal';
import { conflict, notFound } from '#shared/api/errors';
import type { AuditVerb } from '#shared/audit/actions';
import * as contracts from '#shared/notes/contracts';
import type { Note } from '#shared/notes/contracts';
import { toIso } from '#shared/time/durations';
import { actorOf, auditWrite } from '../audit/audit-log';
import { clientRoute } from '../clients/client-route';
import { lineRoute } from '../lines/line-route';
import { announce } from '../platform/events';
import { route } from '../platform/route';
import { readLatestNote } from './latest-note';
import { listingWrites, notes } from './note-store';

function writesFor(verb: AuditVerb<'note'>, note: Note, caller: Principal) {
  const { noteId, serviceLineNumber, clientId, text, isShared } = note;
  const audit = auditWrite({
    actor: actorOf(caller),
    action: `note.${verb}`,
    subject: { type: 'note', id: noteId },
    [verb === 'deleted' ? 'before' : 'after']: { serviceLineNumber, clientId, text, isShared },
  });
  return [...listingWrites(note, { isDeleted: verb === 'deleted' }), audit];
}

/** A client's browser is not told that an internal note was written. */
async function announced(note: Note | null, concernsClient: boolean): Promise<Note> {
  if (!note) throw notFound('Note');
  await announce(['notes'], { clientIds: concernsClient ? [note.clientId] : [] });
  return note;
}

type Given = Pick<Note, 'serviceLineNumber' | 'clientId' | 'text' | 'isShared'>;

/** `check` runs for a new note only, so that a repeat answers as the first did. */
async function addNote(given: Given, requestId: string, caller: Principal, check?: () => void) {
  const digest = createHash('sha256').update(`${idOf(caller)} ${requestId}`);
  const noteId = digest.digest('hex').slice(0, 32);
  const note = await notes.change({ noteId }, (first) => {
    if (first) {
      const subjectOf = (each: Given) => each.serviceLineNumber ?? each.clientId;
      if (first.text === given.text && subjectOf(first) === subjectOf(given)) return null;
      throw conflict('Another note was already saved under this request id');
    }
    check?.();
    const row = { ...given, noteId, by: caller.name, at: toIso(Date.now()), context: null };
    return { row, writes: writesFor('added', row, caller) };
  });
  return announced(note, given.isShared);
}

export const noteRoutes = [
  lineRoute(contracts.addLineNote, ({ serviceLineNumber, clientId }, input, caller) => {
    const { text, isShared, requestId, clientId: shown = clientId } = input;
    return addNote({ serviceLineNumber, clientId, text, isShared }, requestId, caller, () => {
      if (!isShared) return;
      if (clientId === null) throw conflict('This line has no client to share the note with');
      if (clientId !== shown) throw conflict('This line has another client now. Nothing was saved');
    });
  }),

  clientRoute(contracts.addClientNote, ({ clientId }, { text, isShared, requestId }, caller) =>
    addNote({ serviceLineNumber: null, clientId, text, isShared }, requestId, caller),
  ),

  lineRoute(contracts.getLatestNote, async (line, _, caller) => ({
    note: await readLatestNote(line, caller),
  })),

  route(contracts.shareNote, async ({ noteId, isShared }, caller) => {
    const note = await notes.change({ noteId }, (stored) => {
      if (!stored || stored.isDeleted || !seesClient(caller, stored.clientId)) {
        throw notFound('Note');
      }
      if (stored.isShared === isShared) return null;
      if (stored.clientId === null) {
        throw conflict('The line had no client when this note was written');
      }
      const row = { ...stored, isShared };
      return { row, writes: writesFor(isShared ? 'shared' : 'unshared', row, caller) };
    });
    return announced(note, true);
  }),

  route(contracts.deleteNote, async ({ noteId }, caller) => {
    const note = await notes.change({ noteId }, (stored) => {
      if (!stored || !seesClient(caller, stored.clientId)) throw notFound('Note');
      if (stored.isDeleted) return null;
      return { row: { ...stored, isDeleted: true }, writes: writesFor('deleted', stored, caller) };
    });
    await announced(note, note?.isShared ?? false);
    return {};
  }),
];
