import pMap from 'p-map';
import * as z from 'zod';
import { clientListVersion } from '../clients/client-store';
import { groupBy } from '../platform/chunks';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { readPartition } from '../platform/partition';
import { IS_NEW } from '../platform/tables';
import { lineSchema, type Line } from './line';

const LINES_PER_SHARD = 256;

// The `FLEET` partition says what a cached fleet is missing: changed lines not yet folded into a
// shard, and each shard's version. Changes sort first, so a reader that comes too late for a change
// reads the version that includes it.

const pendingChanges = defineEntity({
  name: 'Changed line, not yet in its shard',
  pk: 'FLEET',
  sk: 'CHANGE#{serviceLineNumber}',
  schema: z.object({ type: z.literal('change'), version: z.int(), line: lineSchema }),
  bound: 'One line',
});

const shardVersions = defineEntity({
  name: "Versions of an account's fleet shards",
  pk: 'FLEET',
  sk: 'VERSION#shards#{accountNumber}',
  schema: z.looseObject({ accountNumber: z.string() }),
  bound: `About 10 bytes for each ${LINES_PER_SHARD} lines`,
});

const fleetShards = defineEntity({
  name: 'Fleet shard',
  pk: 'FLEET#{accountNumber}#{shard}',
  sk: 'SHARD',
  schema: z.object({ version: z.int(), lines: bytesSchema }),
  bound: `${LINES_PER_SHARD} lines, gzipped`,
});

export interface ShardRef {
  accountNumber: string;
  shard: number;
}

export function pendingChangeWrite(line: Line): Write {
  const { serviceLineNumber, version } = line;
  return pendingChanges.toPut({ serviceLineNumber, type: 'change', version, line });
}

export async function readFleetIndex() {
  const { rowsOf } = await readPartition(pendingChanges, {});
  const shards = rowsOf(shardVersions).flatMap(({ accountNumber, ...fields }) =>
    Object.entries(fields)
      .filter(([field]) => /^s\d+$/.test(field))
      .map(([field, version]) => ({
        accountNumber,
        shard: Number(field.slice(1)),
        version: Number(version),
      })),
  );
  shards.sort((a, b) => a.accountNumber.localeCompare(b.accountNumber) || a.shard - b.shard);
  return {
    changes: rowsOf(pendingChanges).map(({ line }) => line),
    shards,
    clientsVersion: rowsOf(clientListVersion)[0]?.version ?? 0,
  };
}

export async function readShard(ref: ShardRef): Promise<{ version: number; lines: Line[] }> {
  const item = await fleetShards.get(ref);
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
      fleetShards.toPut(
        { ...ref, version, lines: packJson(merged) },
        { condition: `${IS_NEW} OR #version = :stored`, values: { stored: stored.version } },
      ),
      shardVersions.toUpdate(
        ref,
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
    pendingChanges
      .delete(line, {
        condition: '#version = :version',
        values: { version: line.version },
        orElse: new ChangedAgain(),
      })
      .catch((error: unknown) => {
        if (!(error instanceof ChangedAgain)) throw error;
      });
  await pMap(changes, remove, { concurrency: 8 });
}
