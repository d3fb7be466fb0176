import { MINUTE } from '#shared/time/durations';
import type { UsageCycle, UsagePlan } from '#shared/usage/contracts';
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
}

function withoutDays({ newest, ...entry }: UsageEntry) {
  if (!newest) return { ...entry, newest };
  const { start, end, totals, allowanceGb } = newest;
  return { ...entry, newest: { start, end, totals, allowanceGb, extras: extrasOf(newest) } };
}

/** A writer may stop between its shards and the stamp, so an unchanged stamp is trusted only so long. */
const TRUSTED_FOR = 10 * MINUTE;

type Shards = Map<string, { version: number; entries: ReturnType<typeof withoutDays>[] }>;

const kept = new Map<string, { stamp: string | undefined; readAt: number; shards: Shards }>();

/** Reading every shard takes 40 read units for each 1,000 lines, so it is done only after a change. */
async function entriesOf(accountNumber: string) {
  const stamp = await readStamp(accountNumber);
  let known = kept.get(accountNumber);
  if (!known || known.stamp !== stamp || Date.now() - known.readAt > TRUSTED_FOR) {
    const shards: Shards = new Map();
    for await (const { name, version, unpack } of packedShards(accountNumber)) {
      const shard = known?.shards.get(name);
      const isSame = shard?.version === version;
      shards.set(name, isSame ? shard : { version, entries: unpack().map(withoutDays) });
    }
    known = { stamp, readAt: Date.now(), shards };
    kept.set(accountNumber, known);
  }
  return [...known.shards.values()].flatMap((shard) => shard.entries);
}

/**
 * The newest cycle and plan of every synced line of an account, without a read per line. These are
 * whole cycles, so they are for staff: a later client may see only part of one (`visibleFrom`).
 */
export async function listUsageSummaries(accountNumber: string): Promise<UsageSummary[]> {
  const [round, notes] = await Promise.all([findRound(accountNumber), listNotes(accountNumber)]);
  const entries = await entriesOf(accountNumber);
  const now = Date.now();
  return entries.map(({ serviceLineNumber, index, observedAt, plan, newest }) => {
    const standing = standingOf(round, index, notes.get(serviceLineNumber));
    const syncedAt = Math.max(observedAt, standing.syncedAt ?? 0);
    const cycle = newest && Object.assign(cycleFigures(newest, { now, syncedAt }), newest.extras);
    return { serviceLineNumber, plan, cycle };
  });
}
