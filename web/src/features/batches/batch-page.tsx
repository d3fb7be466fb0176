import { Link, useNavigate, useParams } from 'react-router-dom';
import { hasEnded, type Batch } from '#shared/batches/batch';
import { getBatch, retryBatch } from '#shared/batches/contracts';
import { SECOND } from '#shared/time/durations';
import { formatCount, formatDateTime } from '../../lib/format';
import { paths } from '../../lib/paths';
import { useCommand, useRead } from '../../lib/queries';
import { Button, buttonClass } from '../../ui/button';
import { Page } from '../../ui/page';
import { QueryState } from '../../ui/query-state';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { BatchItems } from './batch-items';

function RetryButton({ batch }: { batch: Batch }) {
  const { batchId, counts, retriedAs } = batch;
  const navigate = useNavigate();
  const retry = useCommand(retryBatch, { failure: 'Failed to retry' });
  if (retriedAs) {
    return (
      <Link to={`${paths.batches}/${retriedAs}`} className={buttonClass()}>
        View Retry
      </Link>
    );
  }
  if (!hasEnded(batch) || counts.failed === 0) return null;
  const open = (next: Batch) => void navigate(`${paths.batches}/${next.batchId}`);
  return (
    <Button
      variant="primary"
      busy={retry.isPending}
      onClick={() => retry.mutate({ batchId }, { onSuccess: open })}
    >
      {`Retry ${formatCount(counts.failed)} Failed`}
    </Button>
  );
}

export function BatchPage() {
  const { batchId = '' } = useParams();
  const query = useRead(
    getBatch,
    { batchId },
    { staleMs: 0, pollMs: (batch) => (batch && !hasEnded(batch) ? 2 * SECOND : false) },
  );
  return (
    <Page
      title={query.data?.title ?? 'Batch'}
      back={{ to: paths.batches, label: 'Back to Batch History' }}
    >
      <QueryState query={query} errorTitle="Failed to load the batch">
        {(batch) => (
          <>
            <div className="flex flex-wrap items-center justify-between gap-2">
              <p className="text-muted">{`Started by ${batch.startedBy}, ${formatDateTime(batch.createdAt)}`}</p>
              <RetryButton batch={batch} />
            </div>
            <BatchProgress batch={batch} isOnOwnPage />
            {/* Read afresh at the end, in case the hint of it was lost. */}
            <BatchItems key={batch.status} batch={batch} />
          </>
        )}
      </QueryState>
    </Page>
  );
}
