import * as z from 'zod';
import { chunks } from '../platform/chunks';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { telemetryTable } from '../platform/tables';
import { applyChanges } from './outage-store';
import { spellChangeSchema, type SpellChange } from './spell';

/** Keeps a part far below DynamoDB's 400 KB when a whole fleet fails at once. */
const CHANGES_PER_PART = 2000;

const partSchema = z.object({
  pk: z.string(),
  sk: z.string(),
  version: z.int(),
  changes: bytesSchema.transform((bytes) => unpackJson(bytes, z.array(spellChangeSchema))),
});
export type JournalPart = z.infer<typeof partSchema>;

const partitionOf = (accountNumber: string) => `OUTAGES#${accountNumber}#journal`;

/** Sets a read's changes aside. They count once the statuses of this `version` are saved. */
export async function writeJournal(accountNumber: string, version: number, all: SpellChange[]) {
  const parts = chunks(all, CHANGES_PER_PART).map((changes, part): JournalPart => ({
    pk: partitionOf(accountNumber),
    sk: String(part),
    version,
    changes,
  }));
  await telemetryTable.putAll(parts.map((part) => ({ ...part, changes: packJson(part.changes) })));
  return parts;
}

export function readJournal(accountNumber: string): Promise<JournalPart[]> {
  return telemetryTable.query({ pk: partitionOf(accountNumber) }, partSchema);
}

/** Records the parts whose read was stored, drops the rest, and resolves to whether it recorded any. */
export async function settleJournal(
  accountNumber: string,
  parts: JournalPart[],
  savedVersion: number,
) {
  const due = parts.filter(({ version }) => version <= savedVersion);
  await applyChanges(
    accountNumber,
    due.flatMap(({ changes }) => changes),
  );
  await telemetryTable.deleteAll(parts);
  return due.length > 0;
}
