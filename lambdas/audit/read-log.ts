import { invalidField } from '#shared/api/errors';
import type { AuditRow } from '#shared/audit/contracts';
import { auditRows } from './audit-store';

/** The log only grows, so a search that finds little stops here and hands back a cursor. */
const MAX_ROWS_READ = 1000;

type LogView = (range: Parameters<typeof auditRows.rows>[1]) => AsyncGenerator<AuditRow>;

export const WHOLE_LOG: LogView = (range) => auditRows.rows({}, { ...range, eventual: true });
export const LINE_HISTORY: LogView = (range) =>
  auditRows.indexRows('gsi2', { ofClient: '' }, range);

export function activityOf(clientId: string): LogView {
  return (range) => auditRows.indexRows('gsi2', { ofClient: `#${clientId}` }, range);
}

export function logOf(type: string, subjectId: string): LogView {
  return (range) => auditRows.indexRows('gsi1', { type, subjectId }, range);
}

/** A subject's newest rows between two ids. */
export function latestRowsOf(
  { type, id }: AuditRow['subject'],
  between: [string, string],
  limit: number,
): Promise<AuditRow[]> {
  return auditRows.indexQuery(
    'gsi1',
    { type, subjectId: id },
    { between, descending: true, limit },
  );
}

interface LogPage<Item> {
  limit: number;
  cursor?: string;
  /** UTC days, both included. */
  from?: string;
  to?: string;
  /** Null leaves the row out. */
  pick(row: AuditRow): Item | null;
}

function decodeCursor(cursor: string): string {
  const id = Buffer.from(cursor, 'base64url').toString();
  if (/^\d{4}-[\d:.TZ-]+#[\da-f-]+$/.test(id)) return id;
  throw invalidField('cursor', 'The cursor is not one that this list gave out');
}

/** One page of a view of the log, newest first. Every view is sorted by the rows' ids. */
export async function readLog<Item>(
  view: LogView,
  { limit, cursor, from = '0', to = '9', pick }: LogPage<Item>,
) {
  const items: Item[] = [];
  const complete = { items, nextCursor: null, searchedBackTo: null };
  const newest = cursor ? decodeCursor(cursor) : `${to}~`;
  if (newest < from) return complete;

  let last: AuditRow | undefined;
  let rowsRead = 0;
  const between: [string, string] = [from, newest];
  const pageSize = Math.max(limit + 2, 128);
  for await (const row of view({ between, descending: true, pageSize })) {
    if (row.id === newest) continue;
    const item = pick(row);
    const isFull = item !== null && items.length === limit;
    if (last && (isFull || rowsRead === MAX_ROWS_READ)) {
      const nextCursor = Buffer.from(last.id).toString('base64url');
      return { items, nextCursor, searchedBackTo: last.at };
    }
    if (item !== null) items.push(item);
    last = row;
    rowsRead++;
  }
  return complete;
}
