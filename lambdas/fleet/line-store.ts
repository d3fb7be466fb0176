import * as z from 'zod';
import { notFound } from '#shared/api/errors';
import { commit, retryingStaleWrites, succeeds, type Write } from '../platform/dynamo';
import { IS_NEW, mainTable } from '../platform/tables';
import { lineSchema, type Line } from './line';
import { pendingChangeWrite } from './read-model-store';

function keyOf(serviceLineNumber: string) {
  return { pk: `LINE#${serviceLineNumber}`, sk: 'LINE' };
}

export function findLine(serviceLineNumber: string): Promise<Line | null> {
  return mainTable.get(keyOf(serviceLineNumber), lineSchema);
}

/** Reserves `count` line indexes and resolves to the first. One that goes unused does no harm. */
export async function reserveIndexes(accountNumber: string, count: number): Promise<number> {
  const key = { pk: `ACCOUNT#${accountNumber}`, sk: 'LINE_INDEXES' };
  const item = await mainTable.update(key, 'ADD #reserved :count', { values: { count } });
  return z.object({ reserved: z.int() }).parse(item).reserved - count;
}

/** Stores a line unless it exists. The caller then writes it to the read model. */
export function insertLine(line: Line): Promise<boolean> {
  const item = { ...keyOf(line.serviceLineNumber), ...line };
  return succeeds(mainTable.put(item, { condition: IS_NEW }));
}

/** A line's new state, and what else must be written with it, such as its audit row. */
interface Change {
  line: Line;
  writes: Write[];
}

/**
 * The one way to change a stored line. `change` gets it as it is now, runs again if another writer
 * came first, and returns null to leave it alone. Lists show the result at once.
 */
export function changeLine(
  serviceLineNumber: string,
  change: (line: Line) => Change | null | Promise<Change | null>,
): Promise<Line> {
  return retryingStaleWrites(async () => {
    const stored = await findLine(serviceLineNumber);
    if (!stored) throw notFound('Service line');
    const changed = await change(stored);
    if (!changed) return stored;

    const line = { ...changed.line, version: stored.version + 1 };
    await commit([
      mainTable.toPut(
        { ...keyOf(serviceLineNumber), ...line },
        { condition: '#version = :version', values: { version: stored.version } },
      ),
      pendingChangeWrite(line),
      ...changed.writes,
    ]);
    return line;
  });
}
