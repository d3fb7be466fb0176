import type { Principal } from '#shared/access/principal';
import { invalidField } from '#shared/api/errors';
import { fold, hasWords, searchableText, wordsOf } from '#shared/api/search';
import type { LineFilter } from '#shared/fleet/contracts';
import type { Status } from '#shared/fleet/status';
import type { Line } from '../lines/line';
import { detailsOf } from '../lines/line-details';
import { groupBy } from '../platform/chunks';
import { StatusBoard } from '../telemetry/line-status';
import { perFleet, type Fleet } from '../lines/read-model';

export interface Entry {
  line: Line;
  clientName: string | null;
  sortKey: string;
  /** Read it with `searchTextOf`. */
  searchText?: string;
}

/** Pads numbers, so that "Site 2" comes before "Site 10". */
export function naturalKey(text: string): string {
  return fold(text)
    .slice(0, 100)
    .replace(/\d+/g, (digits) => digits.padStart(6, '0'));
}

function toEntry(line: Line, clientName: string | null, groupKey: string): Entry {
  const { nickname, serviceLineNumber } = line;
  const nameKey = nickname === null ? '\uffff' : naturalKey(nickname);
  return { line, clientName, sortKey: [groupKey, nameKey, serviceLineNumber].join('\u0000') };
}

/** Made at the first search, so that a cold function's first page does not wait for it. */
export function searchTextOf(entry: Entry): string {
  if (entry.searchText !== undefined) return entry.searchText;
  const { nickname, serviceLineNumber, address, terminals } = entry.line;
  const serials = terminals.flatMap((terminal) => [terminal.kitSerial, terminal.dishSerial]);
  entry.searchText = searchableText([
    nickname,
    serviceLineNumber,
    entry.clientName,
    address,
    ...serials,
  ]);
  return entry.searchText;
}

const entryCache = new WeakMap<Line, Entry>();

const inOrder = (a: Entry, b: Entry) => (a.sortKey < b.sortKey ? -1 : 1);

const allEntries = perFleet(({ lines, clients }) => {
  const groupKeys = new Map<string | null, string>();
  for (const [id, { name }] of clients) groupKeys.set(id, `${naturalKey(name)}\u0001${id}`);
  const entries = lines.map((line) => {
    const clientName = clients.get(line.clientId ?? '')?.name ?? null;
    const cached = entryCache.get(line);
    const entry =
      cached?.clientName === clientName
        ? cached
        : toEntry(line, clientName, groupKeys.get(line.clientId) ?? '');
    entryCache.set(line, entry);
    return entry;
  });
  return entries.sort(inOrder);
});

const entriesByClient = perFleet((fleet) =>
  groupBy(allEntries(fleet), ({ line }) => line.clientId),
);

/** The caller's lines, in the overview's order. A customer's request does not walk the whole fleet. */
export function entriesFor(caller: Principal, fleet: Fleet): Entry[] {
  if (caller.clientIds === null) return allEntries(fleet);
  const byClient = entriesByClient(fleet);
  return [...new Set(caller.clientIds)].flatMap((id) => byClient.get(id) ?? []).sort(inOrder);
}

export function groupOf(line: Line): string {
  return line.clientId ?? 'none';
}

function passesStatus(status: Status, wanted: LineFilter['status']): boolean {
  return wanted === 'all' || wanted === status || (wanted === 'offline' && status !== 'online');
}

/** Calls `found` with each of the caller's lines that passes the filter, in the overview's order. */
export async function searchLines(
  fleet: Fleet,
  caller: Principal,
  filter: LineFilter,
  found: (entry: Entry, status: Status, rank: number) => void,
) {
  const entries = entriesFor(caller, fleet);
  const board = await StatusBoard.load(entries.map(({ line }) => line));
  const words = wordsOf(filter.search);
  const counts = { all: 0, online: 0, offline: 0 };

  entries.forEach((entry, rank) => {
    const { line } = entry;
    const isWanted =
      (line.active || !filter.hideInactive) &&
      (!filter.clientId || filter.clientId === groupOf(line)) &&
      (!filter.accountNumber || filter.accountNumber === line.accountNumber) &&
      (filter.externalId === undefined || filter.externalId === detailsOf(line).externalId) &&
      (words.length === 0 || hasWords(words, searchTextOf(entry)));
    if (!isWanted) return;
    const { status } = board.ofLine(line);
    counts.all++;
    counts[status === 'online' ? 'online' : 'offline']++;
    if (passesStatus(status, filter.status)) found(entry, status, rank);
  });
  return { board, counts };
}

/** A cursor is the last line's place in the order, so a status change between pages skips nothing. */
export function pageAfter(entries: Entry[], cursor: string | undefined, limit: number) {
  const after = Buffer.from(cursor ?? '', 'base64url').toString();
  if (cursor && after.split('\u0000').length < 3) {
    throw invalidField('cursor', 'The cursor is not one that this list gave out');
  }
  const first = entries.findIndex((entry) => entry.sortKey > after);
  const rest = first < 0 ? [] : entries.slice(first, first + limit + 1);
  const last = rest.length > limit ? rest[limit - 1] : undefined;
  return {
    entries: rest.slice(0, limit),
    nextCursor: last ? Buffer.from(last.sortKey).toString('base64url') : null,
  };
}
