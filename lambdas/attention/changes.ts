import pMap from 'p-map';
import type { Principal } from '#shared/access/principal';
import type { Acknowledgement, Owner } from '#shared/attention/contracts';
import type { AuditVerb } from '#shared/audit/actions';
import { HOUR, toIso } from '#shared/time/durations';
import { actorOf, auditWrite, type AuditEntry } from '../audit/audit-log';
import { namesOf } from '../conditions/names';
import { setIncidentOwner } from '../incidents/changes';
import { internalNoteWrites } from '../notes/note-store';
import { commit } from '../platform/dynamo';
import { announce } from '../platform/events';
import {
  acknowledgementDeletion,
  acknowledgementWrite,
  findAcknowledgement,
} from './acknowledgement-store';
import { findEntries, loadBoard, type Board, type Entry } from './board';
import { ownerWrite } from './owner-store';

function audit(
  caller: Principal,
  verb: AuditVerb<'attention'>,
  id: string,
  change: Pick<AuditEntry, 'before' | 'after'>,
) {
  const subject = { type: 'attention', id };
  return auditWrite({ actor: actorOf(caller), action: `attention.${verb}`, subject, ...change });
}

/** Changes those of the rows that still need attention, each by itself. Gives their results. */
async function changeRows<Result>(
  caller: Principal,
  rowIds: string[],
  change: (entry: Entry, board: Board) => Promise<Result>,
): Promise<Result[]> {
  const board = await loadBoard(caller);
  const entries = findEntries(board, rowIds);
  return pMap(entries, (entry) => change(entry, board), { concurrency: 8 });
}

interface NoteInput {
  note: string;
  snoozeHours: number | 'unchanged';
}

function snoozeEnd(hours: NoteInput['snoozeHours'], before: Acknowledgement | null, now: number) {
  if (hours === 'unchanged') return before?.snoozedUntil ?? null;
  return hours > 0 ? toIso(now + hours * HOUR) : null;
}

/** A row's note goes with the row, so the line or client keeps a lasting copy. */
function lastingNote({ occurrence: { about } }: Entry, { fleet }: Board, noted: Acknowledgement) {
  return internalNoteWrites({
    serviceLineNumber: about.serviceLineNumber,
    clientId: namesOf(about, fleet).clientId,
    text: noted.note,
    by: noted.by,
    context: 'Needs Attention',
  });
}

export async function acknowledge(caller: Principal, rowIds: string[], input: NoteInput) {
  const noted = await changeRows(caller, rowIds, async (entry, board) => {
    const { rowId, kind, acknowledgement: before } = entry;
    const now = Date.now();
    const snoozedUntil = snoozeEnd(input.snoozeHours, before, now);
    const after = { note: input.note, by: actorOf(caller).name, at: toIso(now), snoozedUntil };
    await commit([
      acknowledgementWrite(rowId, { ...after, kind }),
      ...(before?.note === after.note ? [] : lastingNote(entry, board, after)),
      audit(caller, 'acknowledged', rowId, { before: before ?? undefined, after }),
    ]);
    return after;
  });
  await announce(['alerts']);
  await announce(['notes'], { clientIds: [] });
  return noted;
}

export async function reopen(caller: Principal, rowId: string): Promise<void> {
  const before = await findAcknowledgement(rowId);
  if (!before) return;
  await commit([acknowledgementDeletion(rowId), audit(caller, 'reopened', rowId, { before })]);
  await announce(['alerts']);
}

export async function assign(caller: Principal, rowIds: string[], owner: Owner | null) {
  const assigned = await changeRows(caller, rowIds, async (entry) => {
    const { rowId, occurrence } = entry;
    const { subject } = occurrence.about;
    if (subject.type === 'incident') return setIncidentOwner(caller, subject.id, owner);
    if (entry.owner?.userId === owner?.userId) return;
    const change = { before: entry.owner ?? undefined, after: owner ?? undefined };
    await commit([ownerWrite(rowId, owner), audit(caller, 'assigned', rowId, change)]);
  });
  await announce(['alerts']);
  return assigned;
}
