import { getKitBatch, isFinished, type Addition } from '#shared/terminals/contracts';
import { SECOND } from '#shared/time/durations';
import { useEffect } from 'react';
import { refreshTopics, useRead } from '../../lib/queries';
import { Card } from '../../ui/card';
import { DataTable } from '../../ui/data-table';
import { Notice } from '../../ui/notice';
import { ProgressBar } from '../../ui/progress-bar';
import { QueryState } from '../../ui/query-state';
import { RESULT_COLUMNS } from './addition-status';

function Outcome({ items }: { items: Addition[] }) {
  const total = items.length;
  const done = items.filter(isFinished).length;
  const failed = items.filter((item) => item.status === 'failed').length;
  if (done < total) {
    return (
      <div className="grid gap-2">
        <p className="text-muted">{`${done} of ${total} done. This goes on if you leave the page.`}</p>
        <ProgressBar label="Kits done" done={done} total={total} />
      </div>
    );
  }
  if (failed === 0) return <Notice tone="good" title={`Successfully added ${total} device(s)`} />;
  if (failed === total) return <Notice tone="bad" title={`Failed to add all ${total} device(s)`} />;
  return (
    <Notice
      tone="warn"
      title={`Added ${total - failed} of ${total} devices. ${failed} failed - see details below.`}
    />
  );
}

export function BatchResults({ batchId }: { batchId: string }) {
  const batch = useRead(
    getKitBatch,
    { batchId },
    { pollMs: (data) => (data?.items.every(isFinished) === false ? SECOND : false) },
  );
  const isOver = batch.data?.items.every(isFinished);
  useEffect(() => {
    if (isOver) void refreshTopics(['terminals']);
  }, [isOver]);

  return (
    <Card title="Batch Results">
      <QueryState query={batch} errorTitle="Failed to connect to service. Please try again.">
        {({ items }) => (
          <>
            <Outcome items={items} />
            <DataTable
              label="Batch results"
              columns={RESULT_COLUMNS}
              rows={items}
              rowKey={(item) => item.additionId}
              empty="This batch is empty."
            />
          </>
        )}
      </QueryState>
    </Card>
  );
}
