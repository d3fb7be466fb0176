import { may, seesAllClients, type Principal } from '#shared/access/principal';
import type { Acknowledgement } from '#shared/attention/contracts';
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
import { listAcknowledgements } from './acknowledgement-store';

export const LISTED = CONDITIONS.filter(({ row }) => row);

export const ROW_KINDS = LISTED.map(({ kind }) => kind);

export interface Entry {
  kind: string;
  row: NonNullable<Condition['row']>;
  occurrence: Occurrence;
  acknowledgement: Acknowledgement | null;
}

/** All that one caller may see, most urgent first. */
export interface Board {
  caller: Principal;
  fleet: Fleet;
  entries: Entry[];
  collectionProblem: string | null;
}

export function rowIdOf(kind: string, { rowKey, about }: Occurrence): string {
  return `${kind}.${rowKey ?? about.subject.id}`;
}

function viewOf(caller: Principal): View {
  if (!seesAllClients(caller)) return 'client';
  return may(caller, 'billing:read') ? 'billing' : 'staff';
}

export function entriesOf(
  { condition: { kind, row }, all, ofClient }: Found,
  { clientIds }: Principal,
  notes: Map<string, Acknowledgement>,
): Entry[] {
  if (!row) return [];
  const visible = clientIds ? [...new Set(clientIds)].flatMap(ofClient) : all;
  const ranked = visible.toSorted((a, b) => (b.weight ?? 0) - (a.weight ?? 0));
  return ranked.map((occurrence) => {
    const note = notes.get(rowIdOf(kind, occurrence));
    const isCurrent = note && Date.parse(note.at) >= (occurrence.since ?? 0);
    return { kind, row, occurrence, acknowledgement: isCurrent ? note : null };
  });
}

export async function loadBoard(caller: Principal): Promise<Board> {
  const moment = {};
  const allowed = LISTED.filter(({ permission }) => !permission || may(caller, permission));
  const [fleet, found, { lines }, notes] = await Promise.all([
    loadFleet(),
    findAll(allowed, moment, viewOf(caller)),
    readFleetFacts(moment),
    seesAllClients(caller) ? listAcknowledgements() : new Map<string, Acknowledgement>(),
  ]);
  const unknown = lines.find(
    ({ line, verdict }) => verdict.status === 'unknown' && canSee(caller, line),
  );
  return {
    caller,
    fleet,
    entries: found.flatMap((each) => entriesOf(each, caller, notes)),
    collectionProblem: unknown?.verdict.reason ?? null,
  };
}

export function findEntry({ entries }: Board, rowId: string): Entry | undefined {
  return entries.find(({ kind, occurrence }) => rowIdOf(kind, occurrence) === rowId);
}
