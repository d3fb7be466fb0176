import { may, seesAllClients, type Principal } from '#shared/access/principal';
import type { Acknowledgement, Owner } from '#shared/attention/contracts';
import {
  findAll,
  type Condition,
  type Found,
  type Occurrence,
  type View,
} from '../conditions/condition';
import { readFleetFacts } from '../conditions/line-facts';
import { CONDITIONS } from '../conditions/list';
import { canSee } from '../lines/line-access';
import { loadFleet, type Fleet } from '../lines/read-model';
import { listAcknowledgements, type RowNote } from './acknowledgement-store';
import { listOwnerships, type Ownership } from './owner-store';

export const LISTED = CONDITIONS.filter(({ row }) => row);

export const ROW_KINDS = [
  ...new Set(LISTED.flatMap(({ kind, row }) => [row?.listedAs ?? kind, kind])),
];

export interface Entry {
  rowId: string;
  kind: string;
  row: NonNullable<Condition['row']>;
  occurrence: Occurrence;
  acknowledgement: Acknowledgement | null;
  owner: Owner | null;
}

/** All that one caller may see, most urgent first. */
export interface Board {
  caller: Principal;
  fleet: Fleet;
  entries: Entry[];
  collectionProblem: string | null;
}

function viewOf(caller: Principal): View {
  if (!seesAllClients(caller)) return 'client';
  return may(caller, 'billing:read') ? 'billing' : 'staff';
}

function ranked({ kind, row }: Condition, occurrences: Occurrence[]): Entry[] {
  if (!row) return [];
  return occurrences
    .filter(({ isInIncident }) => !isInIncident)
    .sort((a, b) => (b.weight ?? 0) - (a.weight ?? 0))
    .map((occurrence) => {
      const { rowKey, about, owner = null } = occurrence;
      const rowId = `${row.listedAs ?? kind}.${rowKey ?? about.subject.id}`;
      return { rowId, kind, row, occurrence, acknowledgement: null, owner };
    });
}

/** Staff all see the same rows, so those are ranked once for each time that they are found. */
const staffEntries = new WeakMap<Found, Entry[]>();

export function entriesOf(found: Found, { clientIds }: Principal): Entry[] {
  const { condition, all, ofClient } = found;
  if (clientIds) return ranked(condition, [...new Set(clientIds)].flatMap(ofClient));
  const entries = staffEntries.get(found) ?? ranked(condition, all);
  staffEntries.set(found, entries);
  return entries;
}

/** A note or an owner from before the trouble began was about an earlier one. */
function annotated(entry: Entry, note?: RowNote, ownership?: Ownership): Entry {
  if (!note && !ownership) return entry;
  const since = entry.occurrence.since ?? 0;
  const isNoted = note && Date.parse(note.at) >= since && (note.kind ?? entry.kind) === entry.kind;
  return {
    ...entry,
    acknowledgement: isNoted ? note : null,
    owner: ownership && ownership.at >= since ? ownership.owner : entry.owner,
  };
}

export async function loadBoard(caller: Principal): Promise<Board> {
  const moment = {};
  const allowed = LISTED.filter(({ permission }) => !permission || may(caller, permission));
  const [fleet, found, { lines }, notes, owners] = await Promise.all([
    loadFleet(),
    findAll(allowed, moment, viewOf(caller)),
    readFleetFacts(moment),
    seesAllClients(caller) ? listAcknowledgements() : null,
    seesAllClients(caller) ? listOwnerships() : null,
  ]);
  const unknown = lines.find(
    ({ line, verdict }) => verdict.status === 'unknown' && canSee(caller, line),
  );
  return {
    caller,
    fleet,
    entries: found
      .flatMap((each) => entriesOf(each, caller))
      .map((entry) => annotated(entry, notes?.get(entry.rowId), owners?.get(entry.rowId))),
    collectionProblem: unknown?.verdict.reason ?? null,
  };
}

export function findEntries({ entries }: Board, rowIds: string[]): Entry[] {
  const wanted = new Set(rowIds);
  return entries.filter(({ rowId }) => wanted.has(rowId));
}
