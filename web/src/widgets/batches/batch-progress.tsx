import { Link } from 'react-router-dom';
import { hasEnded, wentThrough, type Batch } from '#shared/batches/batch';
import { cancelBatch } from '#shared/batches/contracts';
import { formatCount } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';
import { describeCounts } from './item-status';

interface Props {
  batch: Batch;
  /** Set on the batch's own page, which needs no link to itself. */
  isOnOwnPage?: boolean;
}

/** How far a batch is, with a way to stop it, or how it ended. */
export function BatchProgress({ batch, isOnOwnPage }: Props) {
  const { batchId, total, counts } = batch;
  const cancel = useCommand(cancelBatch, { failure: 'Failed to stop the batch' });
  const link = !isOnOwnPage && (
    <Link to={`${paths.batches}/${batchId}`} className="font-medium text-accent underline">
      View Results
    </Link>
  );
  if (hasEnded(batch)) {
    return (
      <Notice
        tone={wentThrough(batch) ? 'good' : 'warn'}
        title={describeCounts(batch)}
        action={link}
      >
        {batch.stopReason}
      </Notice>
    );
  }

  const done = total - counts.pending;
  const outlook =
    batch.status === 'cancelling'
      ? 'Stopping after the item in hand.'
      : 'This goes on if you leave the page.';
  return (
    <div className="grid w-full gap-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <p className="flex-1 basis-48 text-muted">{`${formatCount(done)} of ${formatCount(total)} done. ${outlook}`}</p>
        {link}
        {batch.canCancel && (
          <Button busy={cancel.isPending} onClick={() => cancel.mutate({ batchId })}>
            Stop Batch
          </Button>
        )}
      </div>
      <ProgressBar label={batch.title} done={done} total={total} />
    </div>
  );
}
