import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { ApiError } from '#shared/api/errors';
import type { BatchPreview } from '#shared/batches/preview';
import { counted } from '../../lib/format';
import { refreshTopics } from '../../lib/queries';
import { Button } from '../../ui/button';
import { Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { QueryState } from '../../ui/query-state';
import { BatchProgress } from '../batches/batch-progress';
import { useBatchRun } from '../batches/use-batch-run';
import type { BulkAction } from './bulk-actions';
import { BulkPreview, formatPrice } from './bulk-preview';
import { CommandFields } from './command-fields';
import { useBulkPreview } from './use-bulk-preview';

interface Props {
  action: BulkAction;
  serviceLineNumbers: string[];
  /** `wasStarted` is true if a batch was, or may have been, started. */
  onClose(wasStarted: boolean): void;
}

function confirmLabel({ verb, label }: BulkAction, preview: BatchPreview | undefined): string {
  if (!preview) return label;
  const cost = preview.per === 'once' ? formatPrice(preview.totals) : '';
  return `${verb} ${counted(preview.changeCount, 'line')}${cost && ` for ${cost}`}`;
}

function isRefusal(error: Error): boolean {
  return error instanceof ApiError && error.status >= 400 && error.status < 500;
}

export function BulkDialog({ action, serviceLineNumbers, onClose }: Props) {
  const [dialogId] = useState(() => crypto.randomUUID());
  const [command, setCommand] = useState(action.initial);
  const { problem, query, fetchLines } = useBulkPreview(command, serviceLineNumbers, dialogId);
  const { run, running } = useBatchRun();
  const start = useMutation({
    mutationFn: (previewId: string) => run({ command, serviceLineNumbers, previewId }),
    networkMode: 'always',
    onSuccess: () => void refreshTopics(['lines', 'clients', 'usage', 'batches']),
    onError(error) {
      if (isRefusal(error)) void query.refetch();
    },
  });
  const batch = start.data ?? running;
  const preview = query.isFetching ? undefined : query.data?.preview;
  // After a lost reply only the same request may go out again, or lines could be bought for twice.
  const isCommitted = start.error ? !isRefusal(start.error) : !start.isIdle;
  const close = () => onClose(isCommitted);

  return (
    <Dialog
      title={action.label}
      description={`${counted(serviceLineNumbers.length, 'line')} selected`}
      width={720}
      onClose={close}
    >
      {batch && <BatchProgress batch={batch} />}
      <fieldset disabled={isCommitted} hidden={Boolean(batch)} className="grid min-w-0 gap-4">
        <CommandFields command={command} onChange={setCommand} />
        {problem ? (
          <p role="status" className="text-muted">
            {problem}
          </p>
        ) : (
          <QueryState query={query} errorTitle="No preview" loadingText="Working out the effect...">
            {(data) => <BulkPreview {...data} fetchLines={fetchLines} />}
          </QueryState>
        )}
      </fieldset>
      {start.error && <Notice tone="bad">{start.error.message}</Notice>}
      <DialogActions>
        <Button onClick={close}>{batch ? 'Done' : 'Back'}</Button>
        {!batch && (
          <Button
            variant={action.isDangerous ? 'danger' : 'primary'}
            busy={start.isPending}
            disabled={!preview?.changeCount}
            onClick={() => preview && start.mutate(preview.previewId)}
          >
            {confirmLabel(action, preview)}
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}
