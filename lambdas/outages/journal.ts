import * as z from 'zod';
import { chunks } from '../platform/chunks';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import { saveOutageEvents } from './outage-events';
import { applyChanges } from './outage-store';
import { spellChangeSchema, type SpellChange } from './spell';

/** Keeps a part far below DynamoDB's 400 KB when a whole fleet fails at once. */
const CHANGES_PER_PART = 2000;

const journal = defineEntity({
  name: 'Outage changes of one read',
  table: telemetryTable,
  pk: 'OUTAGES#{accountNumber}#journal',
  sk: '{part}',
  schema: z.object({ part: z.coerce.number(), version: z.int(), changes: bytesSchema }),
  onlyInKey: ['part'],
  bound: 'At most 2,000 changes, compressed',
});

export interface JournalPart {
  part: number;
  version: number;
  changes: SpellChange[];
}

/** Sets a read's changes aside. They count once the statuses of this `version` are saved. */
export async function writeJournal(accountNumber: string, version: number, all: SpellChange[]) {
  const parts = chunks(all, CHANGES_PER_PART).map((changes, part): JournalPart => ({
    part,
    version,
    changes,
  }));
  await journal.putAll(
    parts.map((part) => ({ ...part, accountNumber, changes: packJson(part.changes) })),
  );
  return parts;
}

export async function readJournal(accountNumber: string): Promise<JournalPart[]> {
  const rows = await journal.query({ accountNumber });
  return rows.map((row) => ({
    ...row,
    changes: unpackJson(row.changes, z.array(spellChangeSchema)),
  }));
}

/** Records the parts whose read was stored, drops the rest, and resolves to whether it recorded any. */
export async function settleJournal(
  accountNumber: string,
  parts: JournalPart[],
  savedVersion: number,
) {
  const due = parts.filter(({ version }) => version <= savedVersion);
  const changes = due.flatMap((part) => part.changes);
  await applyChanges(accountNumber, changes);
  await saveOutageEvents(changes);
  await journal.deleteAll(parts.map(({ part }) => ({ accountNumber, part })));
  return due.length > 0;
}
