import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import * as z from 'zod';
import { usagePlanSchema } from '#shared/usage/contracts';
import type { Line } from '../lines/line';
import { bytesSchema, packJson, unpackJson } from '../platform/packed-json';
import { IS_NEW, mainTable } from '../platform/tables';
import { cycleSchema, mergeCycles, type Cycle } from './cycle';

/** Nearly every line's newest cycle changes each hour, and packed they cost a fraction of an item each. */
const LINES_PER_SHARD = 32;

export type UsageLine = Pick<Line, 'accountNumber' | 'serviceLineNumber' | 'index' | 'active'>;

const entrySchema = z.object({
  serviceLineNumber: z.string(),
  index: z.int(),
  wasActive: z.boolean(),
  /** When Starlink was asked for the last change, so that a slower, older reply cannot undo it. */
  observedAt: z.number(),
  plan: usagePlanSchema.nullable(),
  newest: cycleSchema.nullable(),
  /** Of the cycle before the newest, to notice a revision without reading the line's archive. */
  previousDigest: z.string(),
});
export type UsageEntry = z.infer<typeof entrySchema>;

const packedSchema = z.object({ sk: z.string(), version: z.int(), packed: bytesSchema });

/** Version 0 is an item that does not exist yet. */
function ifVersion(version: number) {
  return { condition: version === 0 ? IS_NEW : '#version = :version', values: { version } };
}

export function shardOf(line: Pick<Line, 'index'>): number {
  return Math.floor(line.index / LINES_PER_SHARD);
}

export interface Shard {
  accountNumber: string;
  number: number;
  version: number;
  entries: Map<string, UsageEntry>;
}

function shardKey(accountNumber: string, number: number) {
  return { pk: `USAGE#${accountNumber}`, sk: `SHARD#${number}` };
}

export async function readShard(accountNumber: string, number: number): Promise<Shard> {
  const item = await mainTable.get(shardKey(accountNumber, number), packedSchema);
  const entries = item ? unpackJson(item.packed, z.array(entrySchema)) : [];
  return {
    accountNumber,
    number,
    version: item?.version ?? 0,
    entries: new Map(entries.map((entry) => [entry.serviceLineNumber, entry])),
  };
}

/** Throws `ConditionFailed` if the shard was written since it was read. */
export function writeShard({ accountNumber, number, version, entries }: Shard): Promise<void> {
  const item = { version: version + 1, packed: packJson([...entries.values()]) };
  return mainTable.put({ ...shardKey(accountNumber, number), ...item }, ifVersion(version));
}

const stampKey = (accountNumber: string) => ({ pk: `USAGE#${accountNumber}`, sk: 'STAMP' });

/** Call this after writing shards. It tells those who keep all of them to read them again. */
export function renewStamp(accountNumber: string): Promise<void> {
  return mainTable.put({ ...stampKey(accountNumber), stamp: randomUUID() });
}

export async function readStamp(accountNumber: string): Promise<string | undefined> {
  return (await mainTable.get(stampKey(accountNumber), z.object({ stamp: z.string() })))?.stamp;
}

/** Every shard of an account, left packed until `unpack` is called. */
export async function* packedShards(accountNumber: string) {
  const query = { pk: `USAGE#${accountNumber}`, prefix: 'SHARD#' };
  for await (const { sk, version, packed } of mainTable.rows(query, packedSchema)) {
    const unpack = () => unpackJson(packed, z.array(entrySchema));
    yield { name: `${accountNumber}#${sk}`, version, unpack };
  }
}

/** A line's cycles before the newest. At a few hundred bytes each, one item holds decades. */
export interface Archive {
  version: number;
  observedAt: number;
  cycles: Cycle[];
}

export const EMPTY_ARCHIVE: Archive = { version: 0, observedAt: 0, cycles: [] };

function archiveKey(line: UsageLine) {
  return { pk: `USAGE_ARCHIVE#${line.serviceLineNumber}`, sk: 'CYCLES' };
}

export async function readArchive(line: UsageLine): Promise<Archive> {
  const item = await mainTable.get(
    archiveKey(line),
    packedSchema.extend({ observedAt: z.number() }),
  );
  if (!item) return EMPTY_ARCHIVE;
  const cycles = unpackJson(item.packed, z.array(cycleSchema));
  return { version: item.version, observedAt: item.observedAt, cycles };
}

/** Throws `ConditionFailed` if the archive was written since it was read. */
export function writeArchive(line: UsageLine, { version, observedAt, cycles }: Archive) {
  const item = { version: version + 1, observedAt, packed: packJson(cycles) };
  return mainTable.put({ ...archiveKey(line), ...item }, ifVersion(version));
}

/** All that is stored of a line's usage, with its cycles oldest first, or null before its first sync. */
export async function readLineUsage(line: UsageLine) {
  // In this order: a closing cycle enters the archive before it leaves the shard.
  const entry = (await readShard(line.accountNumber, shardOf(line))).entries.get(
    line.serviceLineNumber,
  );
  if (!entry) return null;
  const archive = await readArchive(line);
  const cycles = mergeCycles(archive.cycles, entry.newest ? [entry.newest] : []);
  return { cycles, plan: entry.plan, observedAt: entry.observedAt };
}

/** The cycles of lines that share a shard, oldest first, by line number. */
export async function readShardCycles(lines: UsageLine[]): Promise<Map<string, Cycle[]>> {
  const [first] = lines;
  if (!first) return new Map();
  const { entries } = await readShard(first.accountNumber, shardOf(first));
  const cyclesOf = async (line: UsageLine): Promise<[string, Cycle[]]> => {
    const newest = entries.get(line.serviceLineNumber)?.newest;
    const cycles = newest ? mergeCycles((await readArchive(line)).cycles, [newest]) : [];
    return [line.serviceLineNumber, cycles];
  };
  return new Map(await pMap(lines, cyclesOf, { concurrency: 8 }));
}
