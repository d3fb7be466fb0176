import pMap from 'p-map';
import * as z from 'zod';
import { clientListVersion } from '../clients/client-store';
import { groupBy } from '../platform/chunks';
import { commit, retryingStaleWrites, type Write } from '../platform/dynamo';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpacker } from '../platform/packed-json';
import { readPartition } from '../platform/partition';
import { IS_NEW } from '../platform/tables';
import { lineSchema, type Line } from './line';

const LINES_PER_SHARD = 256;

/** Leaves room below DynamoDB's 400 KB. */
const MAX_SHARD_BYTES = 350_000;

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
  schema: z.object({ version: z.int(), lines: bytesSchema, isSplit: z.boolean().optional() }),
  bound: `${LINES_PER_SHARD} lines, gzipped. Above 350 KB it is halved, as often as it takes`,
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
    clientsVersion: rowsOf(clientListVersion)[0] ?? { version: 0 },
  };
}

/** A shard, or a half of a piece that its lines' history has outgrown. */
interface Piece extends ShardRef {
  firstIndex: number;
  size: number;
}

function wholeOf({ accountNumber, shard }: ShardRef): Piece {
  return { accountNumber, shard, firstIndex: shard * LINES_PER_SHARD, size: LINES_PER_SHARD };
}

function halvesOf(piece: Piece): Piece[] {
  const size = piece.size / 2;
  return [piece.firstIndex, piece.firstIndex + size].map((firstIndex) => ({
    ...piece,
    firstIndex,
    size,
  }));
}

function keyOf({ accountNumber, shard, firstIndex, size }: Piece) {
  const name = size === LINES_PER_SHARD ? shard : `${shard}.${firstIndex}.${size}`;
  return { accountNumber, shard: name };
}

function linesIn({ firstIndex, size }: Piece, lines: Line[]): Line[] {
  return lines.filter(({ index }) => index >= firstIndex && index < firstIndex + size);
}

const unpackLines = unpacker(z.array(lineSchema));

async function readItem(piece: Piece) {
  const item = await fleetShards.get(keyOf(piece));
  if (!item) return { version: 0, lines: [], isSplit: false };
  return { ...item, lines: unpackLines(item.lines) };
}

async function readPiece(piece: Piece): Promise<Line[]> {
  const { lines, isSplit } = await readItem(piece);
  return isSplit ? (await Promise.all(halvesOf(piece).map(readPiece))).flat() : lines;
}

export function readShard(ref: ShardRef): Promise<Line[]> {
  return readPiece(wholeOf(ref));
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

function pieceWrite(piece: Piece, stored: number, fields: { lines: Uint8Array; isSplit?: true }) {
  return fleetShards.toPut(
    { ...keyOf(piece), ...fields, version: stored + 1 },
    { condition: `${IS_NEW} OR #version = :stored`, values: { stored } },
  );
}

/** One version covers all of a shard's pieces. */
function versionWrite({ accountNumber, shard }: ShardRef): Write {
  return shardVersions.toUpdate(
    { accountNumber },
    `SET #type = :type, #accountNumber = :accountNumber ADD #s${shard} :one`,
    { values: { type: 'shards', accountNumber, one: 1 } },
  );
}

function split(piece: Piece, stored: { version: number; lines: Line[] }): Promise<void> {
  const halves = halvesOf(piece).map((half) =>
    fleetShards.toPut({ ...keyOf(half), version: 1, lines: packJson(linesIn(half, stored.lines)) }),
  );
  const emptied = pieceWrite(piece, stored.version, { lines: packJson([]), isSplit: true });
  return commit([emptied, ...halves]);
}

/** Resolves to false where the lines belong in the piece's halves. */
async function writeIfFits(piece: Piece, lines: Line[]): Promise<boolean> {
  const stored = await readItem(piece);
  if (stored.isSplit) return false;
  const merged = [...withNewer(stored.lines, lines).values()].sort((a, b) => a.index - b.index);
  const packed = packJson(merged);
  if (packed.length > MAX_SHARD_BYTES && piece.size > 1) {
    await split(piece, stored);
    return false;
  }
  await commit([pieceWrite(piece, stored.version, { lines: packed }), versionWrite(piece)]);
  return true;
}

async function writePiece(piece: Piece, lines: Line[]): Promise<void> {
  if (lines.length === 0 || (await retryingStaleWrites(() => writeIfFits(piece, lines)))) return;
  for (const half of halvesOf(piece)) await writePiece(half, linesIn(half, lines));
}

export async function writeToShards(lines: Line[]): Promise<void> {
  for (const [accountNumber, ofAccount] of groupBy(lines, (line) => line.accountNumber)) {
    const shards = groupBy(ofAccount, (line) => Math.floor(line.index / LINES_PER_SHARD));
    for (const [shard, ofShard] of shards) {
      await writePiece(wholeOf({ accountNumber, shard }), ofShard);
    }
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
