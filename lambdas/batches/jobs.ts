import { MINUTE } from '#shared/time/durations';
import type { JobHandlers, RunOf } from '../jobs/job-runner';
import { log } from '../platform/log';
import { ItemMustWait, kindOf, mustWait, type BatchKind } from './batch-kind';
import { openBatchIds } from './batch-store';
import { runSlice } from './run-slice';
import { requireBatch } from './start-batch';

/** Open batches take turns, so that a long one keeps no short one waiting. */
async function workOnBatches(kinds: BatchKind[], run: RunOf<'batches'>): Promise<void> {
  const setAside = new Map<string, { until: number; error: unknown }>();
  for (;;) {
    const open = await openBatchIds();
    const ready = open.filter((batchId) => (setAside.get(batchId)?.until ?? 0) < Date.now());
    const [oldest] = open;
    if (!oldest) return;
    // The job ends, pauses or fails here. Whichever it is, the minute's upkeep starts it again.
    if (ready.length === 0) {
      const error = setAside.get(oldest)?.error;
      if (error instanceof ItemMustWait) return;
      throw error;
    }

    for (const batchId of ready) {
      await run.report(null);
      try {
        const batch = await requireBatch(batchId);
        await runSlice(kindOf(kinds, batch.command), batch);
      } catch (error) {
        if (!mustWait(error)) log.error('A batch was held up', { batchId, error });
        setAside.set(batchId, { until: Date.now() + MINUTE, error });
      }
    }
  }
}

export function batchJobs(kinds: BatchKind[]): Pick<JobHandlers, 'batches'> {
  return { batches: (run) => workOnBatches(kinds, run) };
}
