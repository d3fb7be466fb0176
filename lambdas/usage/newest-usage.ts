import pMap from 'p-map';
import type { RecurringBlocks } from '#shared/catalog/product';
import type { Money } from '#shared/money/money';
import { HOUR, MINUTE } from '#shared/time/durations';
import type { Line } from '../lines/line';
import { Cache } from '../platform/cache';
import type { Block, Cycle } from './cycle';
import { extrasOf } from './extras';
import { packedShards, readStamp, type UsageEntry } from './usage-store';

/** A pool's blocks stay when one of its lines goes, so they are not that line's own. */
const isOwnRecurring = (block: Block) =>
  block.type === 'RecurringPerBillingCycle' && !block.isShared;

function recurringBlocksOf({ blocks }: Cycle): RecurringBlocks {
  const counts = new Map<string, number>();
  for (const { productId, count } of blocks.filter(isOwnRecurring)) {
    if (productId) counts.set(productId, (counts.get(productId) ?? 0) + count);
  }
  return [...counts].map(([productId, count]) => ({ productId, count }));
}

function recurringPricesOf({ blocks, currency }: Cycle): Money[] {
  return blocks
    .filter(isOwnRecurring)
    .map((block) => ({ amount: block.totalPrice, currency: block.currency ?? currency ?? '' }));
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
      recurringPrices: recurringPricesOf(newest),
    },
  };
}

/** A line's plan and newest cycle as they are stored, with nothing that depends on the time. */
export type NewestUsage = ReturnType<typeof withoutDays>;

/** A writer may stop between its shards and the stamp, so an unchanged stamp is trusted only so long. */
const TRUSTED_FOR = 10 * MINUTE;

type Shards = Map<number, { version: number; entries: NewestUsage[] }>;

const kept = new Cache<Map<string, NewestUsage>>(TRUSTED_FOR);

/** Unpacking takes far longer than reading, so these outlast the trust in the stamp. */
const unpacked = new Cache<Shards>(HOUR);

async function readEntries(accountNumber: string): Promise<Map<string, NewestUsage>> {
  const shards = await unpacked.get(accountNumber, () => new Map());
  const byLine = new Map<string, NewestUsage>();
  for await (const { shard, version, unpack } of packedShards(accountNumber)) {
    const known = shards.get(shard);
    const entries = known?.version === version ? known.entries : unpack().map(withoutDays);
    shards.set(shard, { version, entries });
    for (const entry of entries) byLine.set(entry.serviceLineNumber, entry);
  }
  return byLine;
}

/**
 * By service line number. Reading every shard takes 40 read units for each 1,000 lines, so it is
 * done only after a change, and until then the same map comes back.
 */
export async function loadNewestUsage(accountNumber: string): Promise<Map<string, NewestUsage>> {
  return kept.get(accountNumber, () => readEntries(accountNumber), await readStamp(accountNumber));
}

/** Finds the usage of any of `lines`. Cycles are whole, so a later client may not see them. */
export async function usageFinder(lines: Line[]): Promise<(line: Line) => NewestUsage | undefined> {
  const accounts = new Set(lines.map((line) => line.accountNumber));
  const load = async (each: string) => [each, await loadNewestUsage(each)] as const;
  const byAccount = new Map(await pMap(accounts, load, { concurrency: 4 }));
  return (line) => byAccount.get(line.accountNumber)?.get(line.serviceLineNumber);
}
