import * as z from 'zod';
import { invalidField } from '#shared/api/errors';
import { auditRowSchema, type AuditRow } from '#shared/audit/contracts';
import { mainTable } from '../platform/tables';

/** The log only grows, so a search that finds little stops here and hands back a cursor. */
const MAX_ROWS_READ = 1000;

const storedRowSchema = auditRowSchema
  .omit({ id: true })
  .extend({ sk: z.string() })
  .transform(({ sk, ...row }) => ({ ...row, id: sk }));

export const WHOLE_LOG = { pk: 'AUDIT', eventual: true };
export const LINE_HISTORY = { pk: 'HISTORY', index: 'gsi2' } as const;

export function logOf(type: string, id: string) {
  return { pk: `AUDIT#${type}#${id}`, index: 'gsi1' } as const;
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
  view: { pk: string; index?: 'gsi1' | 'gsi2' },
  { limit, cursor, from = '0', to = '9', pick }: LogPage<Item>,
) {
  const items: Item[] = [];
  const complete = { items, nextCursor: null, searchedBackTo: null };
  const newest = cursor ? decodeCursor(cursor) : `${to}~`;
  if (newest < from) return complete;

  let last: AuditRow | undefined;
  let rowsRead = 0;
  const between: [string, string] = [from, newest];
  const query = { ...view, between, descending: true, pageSize: Math.max(limit + 2, 128) };
  for await (const row of mainTable.rows(query, storedRowSchema)) {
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
