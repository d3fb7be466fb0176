import { seesAllClients, type Principal } from '#shared/access/principal';
import type { Note } from '#shared/notes/contracts';
import { toIso } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { assignedSince } from '../lines/line-access';
import { listNotes } from './note-store';

export async function readLatestNote(line: Line, caller: Principal): Promise<Note | null> {
  const { serviceLineNumber, clientId } = line;
  if (seesAllClients(caller)) {
    return (await listNotes('line', serviceLineNumber, ['0', '9'], 1))[0] ?? null;
  }
  const since = toIso(assignedSince(line));
  const [note] = await listNotes('line_shared', serviceLineNumber, [since, '9'], 1);
  // A backdated assignment can reach over a note that was shared with another client.
  return note?.clientId === clientId ? note : null;
}
