import { MINUTE } from '#shared/time/durations';
import { getLineUsage, type UsageCycle } from '#shared/usage/contracts';
import { useRead } from '../../lib/queries';

export const USAGE_FRESHNESS = { staleMs: 5 * MINUTE, pollMs: 5 * MINUTE };

export function useLineUsage(serviceLineNumber: string) {
  return useRead(getLineUsage, { serviceLineNumber }, USAGE_FRESHNESS);
}

/** A cancelled line has no current cycle, so it shows its last. */
export function leadingCycle(cycles: UsageCycle[]): UsageCycle | undefined {
  return cycles.find((cycle) => cycle.isCurrent) ?? cycles[0];
}
