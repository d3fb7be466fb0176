import { invalidField } from '#shared/api/errors';
import type { EntryKind, TimelineEntry, TimelinePage } from '#shared/timeline/contracts';

export const PAGE_SIZE = 15;

/** A page's rows, the row at its cursor, and one to show that more follow. */
export const ROWS_PER_READ = PAGE_SIZE + 2;

/** Later than every id. */
const NEWEST = '9';

/**
 * What one store holds before a cursor. An entry's id is its time, `#` and a suffix, so ids order
 * the timeline. `floor` is the id down to which the store was read, if it may hold older entries.
 */
export interface Slice {
  entries: TimelineEntry[];
  floor?: string;
}

export interface Source {
  kinds: EntryKind[];
  read(before: string): Slice | Promise<Slice>;
}

/** For a source that reads at most `limit` rows, newest first. */
export function floorOf<Row>(rows: Row[], idOf: (row: Row) => string, limit = ROWS_PER_READ) {
  const last = rows[limit - 1];
  return last && idOf(last);
}

export const timeOf = (id: string) => id.slice(0, id.indexOf('#'));

function decodeCursor(cursor: string): string {
  const id = Buffer.from(cursor, 'base64url').toString();
  if (/^2\d{3}-[\d:.T-]+Z#[ -~]*$/.test(id) && !Number.isNaN(Date.parse(timeOf(id)))) return id;
  throw invalidField('cursor', 'The cursor is not one that this list gave out');
}

/** A page stops where the first source was cut short, as older entries could not be put in order. */
export async function readPage(
  sources: Source[],
  { kind, cursor }: { kind?: EntryKind; cursor?: string },
): Promise<TimelinePage> {
  const before = cursor ? decodeCursor(cursor) : NEWEST;
  const wanted = sources.filter(({ kinds }) => !kind || kinds.includes(kind));
  const slices = await Promise.all(wanted.map(async (source) => source.read(before)));
  const floor = slices
    .flatMap((slice) => slice.floor ?? [])
    .sort()
    .at(-1);
  const known = slices
    .flatMap((slice) => slice.entries)
    .filter((entry) => (!kind || entry.kind === kind) && entry.id < before)
    .filter((entry) => !floor || entry.id >= floor)
    .sort((a, b) => (a.id < b.id ? 1 : -1));
  const items = known.slice(0, PAGE_SIZE);
  const next = known.length > PAGE_SIZE ? items.at(-1)?.id : floor;
  if (!next) return { items, nextCursor: null, searchedBackTo: null };
  const nextCursor = Buffer.from(next).toString('base64url');
  return { items, nextCursor, searchedBackTo: timeOf(next) };
}
