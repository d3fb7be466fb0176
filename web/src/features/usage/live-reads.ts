import type * as z from 'zod';
import type { Operation } from '#shared/api/operation';
import { getUsageProgress, listUsageTracker } from '#shared/usage/contracts';
import { queryClient } from '../../lib/queries';

/** A read without topics ignores the hints that would refetch it. */
export function whileLive<Input extends z.ZodType, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  isLive: boolean,
): Operation<Input, Output> {
  return isLive ? operation : { ...operation, topics: [] };
}

/** The result of the user's own action shows even with real-time updates off. */
export function rereadRound(): void {
  for (const { id } of [getUsageProgress, listUsageTracker]) {
    void queryClient.invalidateQueries({ queryKey: [id] }, { cancelRefetch: false });
  }
}
