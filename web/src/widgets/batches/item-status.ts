import { itemStatusSchema, type Batch, type ItemStatus } from '#shared/batches/batch';
import { formatCount } from '../../lib/format';

export const STATUS_LABELS: Record<ItemStatus, string> = {
  pending: 'Pending',
  succeeded: 'Succeeded',
  failed: 'Failed',
  unconfirmed: 'Unconfirmed',
  skipped: 'Skipped',
  cancelled: 'Cancelled',
};

export function statusesIn({ counts }: Batch): ItemStatus[] {
  return itemStatusSchema.options.filter((status) => counts[status] > 0);
}

/** Such as "12 succeeded, 1 failed". */
export function describeCounts(batch: Batch): string {
  return statusesIn(batch)
    .map((status) => `${formatCount(batch.counts[status])} ${status}`)
    .join(', ');
}
