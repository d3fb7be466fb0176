import type { RecurringBlocks } from '#shared/catalog/product';
import { MINUTE } from '#shared/time/durations';
import type { UsageCycle, UsagePlan } from '#shared/usage/contracts';
import { loadFleet } from '../lines/read-model';
import { Cache } from '../platform/cache';
import type { Cycle } from './cycle';
import { cycleFigures } from './cycle-figures';
import { extrasOf, type Extras } from './extras';
import { standingOf } from './round';
import { findRound, listNotes } from './round-store';
import { packedShards, readStamp, type UsageEntry } from './usage-store';

export interface UsageSummary {
  serviceLineNumber: string;
  plan: UsagePlan | null;
  /** The newest cycle. Check `isCurrent`: a cancelled line's has ended. */
  cycle: (Omit<UsageCycle, 'days'> & Extras) | null;
  /** The line's own in that cycle. A pool's blocks stay when one of its lines goes. */
  recurringBlocks: RecurringBlocks;
}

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

/** A writer may stop between its shards and the stamp, so an unchanged stamp is trusted only so long. */
const TRUSTED_FOR = 10 * MINUTE;

type Shards = Map<number, { version: number; entries: ReturnType<typeof withoutDays>[] }>;

const kept = new Cache<Shards>(TRUSTED_FOR);

async function readShards(accountNumber: string, previous?: Shards): Promise<Shards> {
  const shards: Shards = new Map();
  for await (const { shard, version, unpack } of packedShards(accountNumber)) {
    const known = previous?.get(shard);
    const isSame = known?.version === version;
    shards.set(shard, isSame ? known : { version, entries: unpack().map(withoutDays) });
  }
  return shards;
}

/** Reading every shard takes 40 read units for each 1,000 lines, so it is done only after a change. */
async function entriesOf(accountNumber: string) {
  const stamp = await readStamp(accountNumber);
  const shards = await kept.get(
    accountNumber,
    (previous) => readShards(accountNumber, previous),
    stamp,
  );
  return [...shards.values()].flatMap((shard) => shard.entries);
}

/**
 * The newest cycle and plan of every synced line of an account, without a read per line. These are
 * whole cycles, so they are for staff: a later client may see only part of one (`visibleFrom`).
 */
export async function listUsageSummaries(accountNumber: string): Promise<UsageSummary[]> {
  const [round, notes] = await Promise.all([findRound(accountNumber), listNotes(accountNumber)]);
  const entries = await entriesOf(accountNumber);
  const { linesByNumber } = await loadFleet();
  const now = Date.now();
  return entries.map(({ serviceLineNumber, index, observedAt, plan, newest }) => {
    const standing = standingOf(round, index, notes.get(serviceLineNumber));
    const syncedAt = Math.max(observedAt, standing.syncedAt ?? 0);
    const hasEnded = linesByNumber.get(serviceLineNumber)?.active === false;
    const cycle =
      newest && Object.assign(cycleFigures(newest, { now, syncedAt, hasEnded }), newest.extras);
    return { serviceLineNumber, plan, cycle, recurringBlocks: newest?.recurringBlocks ?? [] };
  });
}
