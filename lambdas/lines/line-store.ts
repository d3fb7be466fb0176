import * as z from 'zod';
import { notFound } from '#shared/api/errors';
import { succeeds, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { IS_NEW } from '../platform/tables';
import { withinLimits } from './history-limits';
import { lineSchema, type Line } from './line';
import { lineEventWrites } from './line-events';
import { pendingChangeWrite } from './read-model-store';

const lines = defineEntity({
  name: 'Service line',
  pk: 'LINE#{serviceLineNumber}',
  sk: 'LINE',
  schema: lineSchema,
  bound:
    'Its devices, and at most 1,000 assignments, 500 pauses, 400 downtime entries and 50 earlier devices',
});

const reservedIndexes = defineEntity({
  name: 'Line indexes in use',
  pk: 'ACCOUNT#{accountNumber}',
  sk: 'LINE_INDEXES',
  schema: z.object({ reserved: z.int() }),
  bound: 'One counter',
});

export function findLine(serviceLineNumber: string): Promise<Line | null> {
  return lines.get({ serviceLineNumber });
}

/** Reserves `count` line indexes and resolves to the first. One that goes unused does no harm. */
export async function reserveIndexes(accountNumber: string, count: number): Promise<number> {
  const { reserved } = await reservedIndexes.update({ accountNumber }, 'ADD #reserved :count', {
    values: { count },
  });
  return reserved - count;
}

/** Stores a line unless it exists. The caller then writes it to the read model. */
export function insertLine(line: Line): Promise<boolean> {
  return succeeds(lines.put(line, { condition: IS_NEW }));
}

/** Details given to a line without a client belong to the first client that it gets. */
function withDetailsClaimed(line: Line): Line {
  return line.details && !line.detailsClientId ? { ...line, detailsClientId: line.clientId } : line;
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
export async function changeLine(
  serviceLineNumber: string,
  change: (line: Line) => Change | null | Promise<Change | null>,
): Promise<Line> {
  const after = await lines.change({ serviceLineNumber }, async (stored, version) => {
    const changed = stored && (await change(stored));
    if (!stored || !changed) return null;
    const row = { ...withinLimits(stored, withDetailsClaimed(changed.line), Date.now()), version };
    return {
      row,
      writes: [pendingChangeWrite(row), ...changed.writes, ...lineEventWrites(stored, row)],
    };
  });
  if (!after) throw notFound('Service line');
  return after;
}
