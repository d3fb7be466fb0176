import type { Batch } from '#shared/batches/batch';
import { startBatch } from '#shared/batches/contracts';
import { counted } from '../../lib/format';
import { refreshTopics, useCommand } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { useBatchRun } from '../../widgets/batches/use-batch-run';

/** The advice as it was shown. Without line numbers, all of it. */
export interface Choice {
  edition: string;
  count: number;
  serviceLineNumbers?: string[];
}

interface Props {
  choice: Choice;
  onEnded(batch: Batch): void;
  onClose(): void;
}

export function ApplyDialog({ choice, onEnded, onClose }: Props) {
  const { edition, count, serviceLineNumbers } = choice;
  const { run, running } = useBatchRun();
  const command = { type: 'apply_advice', edition, isForAll: !serviceLineNumbers } as const;
  const apply = useCommand({ ...startBatch, input: startBatch.input.pick({}) }, {}, () =>
    run({ command, serviceLineNumbers }).finally(() => refreshTopics(['adviser'])),
  );
  return (
    <ConfirmDialog
      title={`Apply Advice to ${counted(count, 'Line')}`}
      description="Each line changes on its next bill date, and its client's statement follows. Nothing is charged today."
      confirmLabel="Apply at Next Cycle"
      busy={apply.isPending}
      error={apply.error}
      onConfirm={() => apply.mutate({}, { onSuccess: onEnded })}
      onClose={onClose}
    >
      {running && <BatchProgress batch={running} />}
    </ConfirmDialog>
  );
}
