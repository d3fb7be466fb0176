import * as z from 'zod';
import { defineOperation } from '#shared/api/operation';
import { clientIdSchema } from '#shared/clients/contracts';
import { lineNumberSchema } from '#shared/fleet/ids';

export const noteSchema = z.object({
  noteId: z.string(),
  serviceLineNumber: z.string().nullable().describe('Null for a note on a client'),
  clientId: z.string().nullable().describe('For a line, who held it when the note was written'),
  text: z.string(),
  isShared: z.boolean().describe("That client's users can read it"),
  by: z.string(),
  at: z.string(),
  context: z.string().nullable().describe('Where it was written, such as Needs Attention'),
});
export type Note = z.infer<typeof noteSchema>;

const newNoteSchema = z.object({
  requestId: z.string().min(1).max(100).describe('A repeat answers with the first note'),
  text: z
    .string('Write a note')
    .trim()
    .min(1, 'Write a note')
    .max(2000, 'A note must be 2,000 characters or less'),
  isShared: z.boolean().default(false),
});

export const addLineNote = defineOperation({
  id: 'addLineNote',
  summary: 'Leave a lasting note on a line. It is internal unless shared',
  method: 'POST',
  path: '/lines/{serviceLineNumber}/notes',
  permission: 'fleet:manage',
  input: newNoteSchema.extend({
    serviceLineNumber: lineNumberSchema,
    clientId: clientIdSchema.optional().describe('Sharing is refused if another has the line now'),
  }),
  output: noteSchema,
  status: 201,
  topics: ['notes'],
});

export const addClientNote = defineOperation({
  id: 'addClientNote',
  summary: 'Leave a lasting note on a client. It is internal unless shared',
  method: 'POST',
  path: '/clients/{clientId}/notes',
  permission: 'clients:manage',
  input: newNoteSchema.extend({ clientId: clientIdSchema }),
  output: noteSchema,
  status: 201,
  topics: ['notes'],
});

export const getLatestNote = defineOperation({
  id: 'getLatestNote',
  summary: "A line's newest note that the caller may read",
  method: 'GET',
  path: '/lines/{serviceLineNumber}/notes/latest',
  permission: 'lines:read',
  input: z.object({ serviceLineNumber: lineNumberSchema }),
  output: z.object({ note: noteSchema.nullable() }),
  topics: ['notes', 'lines'],
});

const ofNote = z.object({ noteId: z.string().min(1).max(64) });

export const shareNote = defineOperation({
  id: 'shareNote',
  summary: 'Share a note with its client, or make it internal again',
  method: 'PATCH',
  path: '/notes/{noteId}',
  permission: 'clients:manage',
  input: ofNote.extend({ isShared: z.boolean() }),
  output: noteSchema,
  topics: ['notes'],
});

export const deleteNote = defineOperation({
  id: 'deleteNote',
  summary: 'Remove a note. The audit log keeps its text',
  method: 'DELETE',
  path: '/notes/{noteId}',
  permission: 'clients:manage',
  input: ofNote,
  output: z.object({}),
  topics: ['notes'],
});

export const noteOperations = [addLineNote, addClientNote, getLatestNote, shareNote, deleteNote];
