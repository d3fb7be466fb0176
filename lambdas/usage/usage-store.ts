import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { usagePlanSchema } from '#shared/usage/contracts';
import type { Line } from '../lines/line';
import { defineEntity } from '../platform/entity';
import { bytesSchema, packJson, unpacker, unpackWhole } from '../platform/packed-json';
import { IS_NEW } from '../platform/tables';
import { cycleSchema, mergeCycles, type Cycle } from './cycle';
import { planHistorySchema, type EarlierPlan } from './plan-history';

/** Nearly every line's newest cycle changes each hour, and packed they cost a fraction of an item each. */
const LINES_PER_SHARD = 32;

/** Thirty years, which fit in one item. */
const MAX_ARCHIVED_CYCLES = 360;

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
  /** Only on a line whose product has changed. */
  planHistory: planHistorySchema.optional(),
  /** The data pools of its latest cycles. A pool is shared if several lines name it. */
  poolIds: z.array(z.string()).optional(),
  /** When a whole year of its cycles was last read, to find Starlink's late revisions. */
  yearReadAt: z.number().optional(),
});
export type UsageEntry = z.infer<typeof entrySchema>;

const entriesSchema = z.array(entrySchema);
const unpackEntries = unpacker(entriesSchema);
const unpackCycles = unpacker(z.array(cycleSchema));

const shards = defineEntity({
  name: 'Newest billing cycle of 32 lines',
  pk: 'USAGE#{accountNumber}',
  sk: 'SHARD#{shard}',
  schema: z.object({ shard: z.coerce.number(), version: z.int(), packed: bytesSchema }),
  onlyInKey: ['shard'],
  bound: 'One cycle, a plan and at most 48 earlier plans for each of 32 lines, compressed',
});

const stamps = defineEntity({
  name: 'Stamp of the last usage change',
  pk: 'USAGE#{accountNumber}',
  sk: 'STAMP',
  schema: z.object({ stamp: z.string() }),
  bound: 'One random id',
});

/** For readers who can wait for a round's changes, but not for one that someone has just caused. */
const lineStamps = defineEntity({
  name: 'Stamp of the last usage change read for a single line',
  pk: 'USAGE#{accountNumber}',
  sk: 'LINE_STAMP',
  schema: z.object({ stamp: z.string() }),
  bound: 'One random id',
});

const archives = defineEntity({
  name: "Line's earlier billing cycles",
  pk: 'USAGE_ARCHIVE#{serviceLineNumber}',
  sk: 'CYCLES',
  schema: z.object({ version: z.int(), observedAt: z.number(), packed: bytesSchema }),
  bound: 'The newest 360 cycles, of a few hundred bytes each',
});

export function shardOf(line: Pick<Line, 'index'>): number {
  return Math.floor(line.index / LINES_PER_SHARD);
}

/** By line number. */
type Entries = Map<string, UsageEntry>;

function byLine(entries: UsageEntry[]): Entries {
  return new Map(entries.map((entry) => [entry.serviceLineNumber, entry]));
}

export async function readShard(
  accountNumber: string,
  shard: number,
): Promise<{ entries: Entries }> {
  const row = await shards.get({ accountNumber, shard });
  return { entries: byLine(row ? unpackEntries(row.packed) : []) };
}

/**
 * `change` gets the stored entries and gives those to add or replace. It runs again if another
 * writer came first, and may see its own result.
 */
export async function changeShard(
  accountNumber: string,
  shard: number,
  change: (entries: Entries) => Promise<UsageEntry[]>,
): Promise<void> {
  await shards.change({ accountNumber, shard }, async (stored, version) => {
    const entries = byLine(stored ? unpackWhole(stored.packed, entriesSchema) : []);
    const changed = await change(entries);
    if (changed.length === 0) return null;
    for (const entry of changed) entries.set(entry.serviceLineNumber, entry);
    return { row: { shard, version, packed: packJson([...entries.values()]) }, isRepeatable: true };
  });
}

/** Call this after writing shards. It tells those who keep all of them to read them again. */
export function renewStamp(accountNumber: string): Promise<void> {
  return stamps.put({ accountNumber, stamp: randomUUID() });
}

export async function readStamp(accountNumber: string): Promise<string | undefined> {
  return (await stamps.get({ accountNumber }))?.stamp;
}

/** Call this after `renewStamp`. */
export function renewLineStamp(accountNumber: string): Promise<void> {
  return lineStamps.put({ accountNumber, stamp: randomUUID() });
}

export async function readLineStamp(accountNumber: string): Promise<string | undefined> {
  return (await lineStamps.get({ accountNumber }))?.stamp;
}

/** Every shard of an account, left packed until `unpack` is called. */
export async function* packedShards(accountNumber: string) {
  for await (const { shard, version, packed } of shards.rows({ accountNumber })) {
    yield { shard, version, unpack: () => unpackEntries(packed) };
  }
}

/** A line's cycles before the newest. Version 0 is not stored yet. */
export interface Archive {
  version: number;
  observedAt: number;
  cycles: Cycle[];
}

export const EMPTY_ARCHIVE: Archive = { version: 0, observedAt: 0, cycles: [] };

export async function readArchive(line: UsageLine): Promise<Archive> {
  const row = await archives.getWhole(line);
  if (!row) return EMPTY_ARCHIVE;
  const { packed, ...fields } = row;
  return { ...fields, cycles: unpackCycles(packed) };
}

/** Throws `ConditionFailed` if the archive was written since it was read. */
export function writeArchive({ serviceLineNumber }: UsageLine, archive: Archive): Promise<void> {
  const { version, cycles, ...fields } = archive;
  return archives.put(
    {
      ...fields,
      serviceLineNumber,
      version: version + 1,
      packed: packJson(cycles.slice(-MAX_ARCHIVED_CYCLES)),
    },
    { condition: version === 0 ? IS_NEW : '#version = :version', values: { version } },
  );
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

export interface UsageHistory {
  /** Oldest first. */
  cycles: Cycle[];
  earlierPlans: EarlierPlan[];
}

/** The history of lines that share a shard, by line number. */
export async function readShardHistory(lines: UsageLine[]): Promise<Map<string, UsageHistory>> {
  const [first] = lines;
  if (!first) return new Map();
  const { entries } = await readShard(first.accountNumber, shardOf(first));
  const stored = await archives.getAll(lines);
  const historyOf = ({ serviceLineNumber }: UsageLine, at: number): [string, UsageHistory] => {
    const { newest, planHistory } = entries.get(serviceLineNumber) ?? {};
    const packed = stored[at]?.packed;
    const earlier = packed ? unpackCycles(packed) : [];
    const cycles = newest ? mergeCycles(earlier, [newest]) : [];
    return [serviceLineNumber, { cycles, earlierPlans: planHistory?.earlierPlans ?? [] }];
  };
  return new Map(lines.map(historyOf));
}
