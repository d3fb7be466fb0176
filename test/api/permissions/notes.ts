import { randomUUID } from 'node:crypto';
import { addClientNote } from '#shared/notes/contracts';

const newNote = () => ({ requestId: randomUUID(), text: 'Gate code changed' });

async function ownNote({ portal, clientId }) {
  const { noteId } = await portal.admin(addClientNote, { clientId, ...newNote() });
  return { noteId };
}

export const rows = {
  addLineNote: ['staff', ({ serviceLineNumber }) => ({ serviceLineNumber, ...newNote() })],
  addClientNote: ['staff', ({ clientId }) => ({ clientId, ...newNote() })],
  getLatestNote: ['own-line', ({ serviceLineNumber }) => ({ serviceLineNumber })],
  shareNote: ['staff', async (fixture) => ({ ...(await ownNote(fixture)), isShared: true })],
  deleteNote: ['staff', ownNote],
};
