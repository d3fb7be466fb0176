import pMap from 'p-map';
import type { RecurringBlocks } from '#shared/catalog/product';
import { MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import type { Cycle } from './cycle';
import { extrasOf } from './extras';
import { packedShards, readStamp, type UsageEntry } from './usage-store';

function recurringBlocksOf({ blocks }: Cycle): RecurringBlocks {
  const counts = new Map<string, number>();
  for (const { type, productId, count, isShared } of blocks) {
    if (type !== 'RecurringPerBillingCycle' || isShared || !productId) continue;
    counts.set(productId, (counts.get(productId) ?? 0) + count);
  }
  return [...counts].map(([productId, count]) => ({ productId, count }));
}

function withoutDays({ newest, ...entry }: UsageEntry) {
  if (!newest) return { ...entry, newest };
  const { start, end, totals, allowanceGb } = newest;
  return {
    ...entry,
    newest: {
      start,
      end,
      totals,
      allowanceGb,
      extras: extrasOf(newest),
      recurringBlocks: recurringBlocksOf(newest),
    },
  };
}

/** A line's plan and newest cycle as they are stored, with nothing that depends on the time. */
export type NewestUsage = ReturnType<typeof withoutDays>;

/** A writer may stop between its shards and the stamp, so an unchanged stamp is trusted only so long. */
const TRUSTED_FOR = 10 * MINUTE;

type Shards = Map<number, { version: number; entries: NewestUsage[] }>;

const kept = new Cache<{ shards: Shards; byLine: Map<string, NewestUsage> }>(TRUSTED_FOR);

async function readShards(accountNumber: string, previous?: Shards): Promise<Shards> {
  const shards: Shards = new Map();
  for await (const { shard, version, unpack } of packedShards(accountNumber)) {
    const known = previous?.get(shard);
    const isSame = known?.version === version;
    shards.set(shard, isSame ? known : { version, entries: unpack().map(withoutDays) });
  }
  return shards;
}

/**
 * By service line number. Reading every shard takes 40 read units for each 1,000 lines, so it is
 * done only after a change, and until then the same map comes back.
 */
export async function loadNewestUsage(accountNumber: string): Promise<Map<string, NewestUsage>> {
  const load = async (previous?: { shards: Shards }) => {
    const shards = await readShards(accountNumber, previous?.shards);
    const entries = [...shards.values()].flatMap((shard) => shard.entries);
    return { shards, byLine: new Map(entries.map((entry) => [entry.serviceLineNumber, entry])) };
  };
  return (await kept.get(accountNumber, load, await readStamp(accountNumber))).byLine;
}

/** Finds the usage of any of `lines`. Cycles are whole, so a later client may not see them. */
export async function usageFinder(lines: Line[]): Promise<(line: Line) => NewestUsage | undefined> {
  const accounts = new Set(lines.map((line) => line.accountNumber));
  const load = async (each: string) => [each, await loadNewestUsage(each)] as const;
  const byAccount = new Map(await pMap(accounts, load, { concurrency: 4 }));
  return (line) => byAccount.get(line.accountNumber)?.get(line.serviceLineNumber);
}
