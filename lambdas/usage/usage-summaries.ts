import type { RecurringBlocks } from '#shared/catalog/product';
import type { UsageCycle, UsagePlan } from '#shared/usage/contracts';
import { loadFleet } from '../lines/read-model';
import { cycleFigures } from './cycle-figures';
import type { Extras } from './extras';
import { loadNewestUsage } from './newest-usage';
import { standingOf } from './round';
import { findRound, listNotes } from './round-store';

export interface UsageSummary {
  serviceLineNumber: string;
  plan: UsagePlan | null;
  /** The newest cycle. Check `isCurrent`: a cancelled line's has ended. */
  cycle: (Omit<UsageCycle, 'days'> & Extras) | null;
  /** The line's own in that cycle. A pool's blocks stay when one of its lines goes. */
  recurringBlocks: RecurringBlocks;
}

/**
 * The newest cycle and plan of every synced line of an account, without a read per line. These are
 * whole cycles, so they are for staff: a later client may see only part of one (`visibleFrom`).
 */
export async function listUsageSummaries(accountNumber: string): Promise<UsageSummary[]> {
  const [round, notes] = await Promise.all([findRound(accountNumber), listNotes(accountNumber)]);
  const entries = [...(await loadNewestUsage(accountNumber)).values()];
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
