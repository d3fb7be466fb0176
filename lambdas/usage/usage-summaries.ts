import type { UsageCycle, UsagePlan } from '#shared/usage/contracts';
import { cycleFigures } from './cycle-figures';
import { extrasOf, type Extras } from './extras';
import { standingOf } from './round';
import { findRound, listNotes } from './round-store';
import { packedShards, type UsageEntry } from './usage-store';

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

const unpacked = new Map<string, { version: number; entries: ReturnType<typeof withoutDays>[] }>();

/**
 * The newest cycle and plan of every synced line of an account, without a read per line. These are
 * whole cycles, so they are for staff: a later client may see only part of one (`visibleFrom`).
 */
export async function listUsageSummaries(accountNumber: string): Promise<UsageSummary[]> {
  const [round, notes] = await Promise.all([findRound(accountNumber), listNotes(accountNumber)]);
  const now = Date.now();
  const summaries: UsageSummary[] = [];
  for await (const { name, version, unpack } of packedShards(accountNumber)) {
    const cached = unpacked.get(name);
    const entries = cached?.version === version ? cached.entries : unpack().map(withoutDays);
    unpacked.set(name, { version, entries });
    for (const { serviceLineNumber, index, observedAt, plan, newest } of entries) {
      const standing = standingOf(round, index, notes.get(serviceLineNumber));
      const syncedAt = Math.max(observedAt, standing.syncedAt ?? 0);
      const cycle = newest && { ...cycleFigures(newest, { now, syncedAt }), ...newest.extras };
      summaries.push({ serviceLineNumber, plan, cycle });
    }
  }
  return summaries;
}
