import pMap from 'p-map';
import * as z from 'zod';
import { groupBy } from '../platform/chunks';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { IS_NEW, mainTable } from '../platform/tables';
import { lineSchema, type Line } from './line';

const LINES_PER_SHARD = 256;

/**
 * The `FLEET` partition says what a cached fleet is missing: changed lines not yet folded into a
 * shard, and each shard's version. Changes sort first, so a reader that comes too late for a change
 * reads the version that includes it.
 */
const indexRowSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('change'), line: lineSchema }),
  z.looseObject({ type: z.literal('shards'), accountNumber: z.string() }),
  z.object({ type: z.literal('clients'), version: z.int() }),
]);

const shardSchema = z.object({ version: z.int(), lines: bytesSchema });

export interface ShardRef {
  accountNumber: string;
  shard: number;
}

function shardKey({ accountNumber, shard }: ShardRef) {
  return { pk: `FLEET#${accountNumber}#${shard}`, sk: 'SHARD' };
}

function changeKey(line: Line) {
  return { pk: 'FLEET', sk: `CHANGE#${line.serviceLineNumber}` };
}

export function pendingChangeWrite(line: Line): Write {
  return mainTable.toPut({ ...changeKey(line), type: 'change', version: line.version, line });
}

/** Belongs in every transaction that changes a client, so that cached client lists reload. */
export function clientsChangedWrite(): Write {
  const key = { pk: 'FLEET', sk: 'VERSION#clients' };
  return mainTable.toUpdate(key, 'SET #type = :type ADD #version :one', {
    values: { type: 'clients', one: 1 },
  });
}

export async function readFleetIndex() {
  const changes: Line[] = [];
  const shards: (ShardRef & { version: number })[] = [];
  let clientsVersion = 0;
  for (const row of await mainTable.query({ pk: 'FLEET' }, indexRowSchema)) {
    if (row.type === 'change') changes.push(row.line);
    else if (row.type === 'clients') clientsVersion = row.version;
    else {
      for (const [field, version] of Object.entries(row)) {
        if (!/^s\d+$/.test(field)) continue;
        const shard = Number(field.slice(1));
        shards.push({ accountNumber: row.accountNumber, shard, version: Number(version) });
      }
    }
  }
  shards.sort((a, b) => a.accountNumber.localeCompare(b.accountNumber) || a.shard - b.shard);
  return { changes, shards, clientsVersion };
}

export async function readShard(ref: ShardRef): Promise<{ version: number; lines: Line[] }> {
  const item = await mainTable.get(shardKey(ref), shardSchema);
  if (!item) return { version: 0, lines: [] };
  return { version: item.version, lines: unpackJson(item.lines, z.array(lineSchema)) };
}

/** Both lists in one, keeping the newer version of a line that is in both. */
export function withNewer(lines: Line[], candidates: Line[]): Map<string, Line> {
  const merged = new Map(lines.map((line) => [line.serviceLineNumber, line]));
  for (const line of candidates) {
    const known = merged.get(line.serviceLineNumber);
    if (!known || known.version < line.version) merged.set(line.serviceLineNumber, line);
  }
  return merged;
}

function writeShard(ref: ShardRef, lines: Line[]): Promise<void> {
  return retryingStaleWrites(async () => {
    const stored = await readShard(ref);
    const merged = [...withNewer(stored.lines, lines).values()].sort((a, b) => a.index - b.index);
    const version = stored.version + 1;
    await commit([
      mainTable.toPut(
        { ...shardKey(ref), version, lines: packJson(merged) },
        { condition: `${IS_NEW} OR #version = :stored`, values: { stored: stored.version } },
      ),
      mainTable.toUpdate(
        { pk: 'FLEET', sk: `VERSION#shards#${ref.accountNumber}` },
        `SET #type = :type, #accountNumber = :accountNumber, #s${ref.shard} = :version`,
        { values: { type: 'shards', accountNumber: ref.accountNumber, version } },
      ),
    ]);
  });
}

export async function writeToShards(lines: Line[]): Promise<void> {
  for (const [accountNumber, ofAccount] of groupBy(lines, (line) => line.accountNumber)) {
    const shards = groupBy(ofAccount, (line) => Math.floor(line.index / LINES_PER_SHARD));
    for (const [shard, ofShard] of shards) await writeShard({ accountNumber, shard }, ofShard);
  }
}

class ChangedAgain extends Error {}

/** Moves pending changes into their shards. Until then every reader pays to read them. */
export async function foldPendingChanges(): Promise<void> {
  const { changes } = await readFleetIndex();
  await writeToShards(changes);
  const remove = (line: Line) =>
    mainTable
      .delete(changeKey(line), {
        condition: '#version = :version',
        values: { version: line.version },
        orElse: new ChangedAgain(),
      })
      .catch((error: unknown) => {
        if (!(error instanceof ChangedAgain)) throw error;
      });
  await pMap(changes, remove, { concurrency: 8 });
}
