import { hasEnded, type Batch } from '#shared/batches/batch';
import type { BatchKind } from './batch-kind';
import type { StoredBatch } from './batch-store';

function statusOf(batch: StoredBatch): Batch['status'] {
  if (!hasEnded(batch)) return batch.stopReason ? 'cancelling' : 'running';
  return batch.done < batch.total ? 'cancelled' : 'finished';
}

/** Items that were not reached are pending until the batch ends, and cancelled after. */
export function progressOf(batch: StoredBatch, kind: Pick<BatchKind, 'mustFinish'>): Batch {
  const status = statusOf(batch);
  const left = batch.total - batch.done;
  const cancelled = status === 'cancelled' ? left : 0;
  return {
    ...batch,
    type: batch.command.type,
    startedBy: batch.actor.name,
    status,
    stopReason: status === 'finished' ? null : batch.stopReason,
    canCancel: status === 'running' && !kind.mustFinish,
    counts: { ...batch.resultCounts, pending: left - cancelled, cancelled },
  };
}
