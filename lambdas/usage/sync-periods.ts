import { log } from '../platform/log';
import type { StarlinkClient } from '../starlink/client';
import { failedWith, StarlinkError } from '../starlink/errors';
import { fetchPartialPeriods } from '../starlink/usage-resources';
import { withEarlierPlans, type EarlierPlan } from './plan-history';
import { changeShard, shardOf, type UsageLine } from './usage-store';

/** Each line takes a call of its own. The rest wait for the next round. */
const LINES_AT_ONCE = 10;

/** A refusal is final, and leaves the line with the times at which its changes were noticed. */
async function exactPlansOf(starlink: StarlinkClient, line: UsageLine): Promise<EarlierPlan[]> {
  try {
    const periods = await fetchPartialPeriods(starlink, line.serviceLineNumber);
    return periods.map(({ productReferenceId, periodEnd }) => ({
      productId: productReferenceId,
      until: periodEnd,
      isExact: true,
    }));
  } catch (error) {
    if (failedWith(error, 'refused')) return [];
    throw error;
  }
}

async function syncLine(starlink: StarlinkClient, line: UsageLine): Promise<void> {
  const exact = await exactPlansOf(starlink, line);
  await changeShard(line.accountNumber, shardOf(line), async (entries) => {
    const entry = entries.get(line.serviceLineNumber);
    if (!entry) return [];
    const earlierPlans = withEarlierPlans(entry.planHistory?.earlierPlans ?? [], exact);
    return [{ ...entry, planHistory: { earlierPlans, needsPeriods: false } }];
  });
}

/** Asks when these lines changed product. Their usage is stored already, so this never fails a sync. */
export async function syncPartialPeriods(starlink: StarlinkClient, lines: UsageLine[]) {
  try {
    for (const line of lines.slice(0, LINES_AT_ONCE)) await syncLine(starlink, line);
  } catch (error) {
    if (!(error instanceof StarlinkError)) throw error;
    log.warn('Partial periods were left for the next round', { error });
  }
}
