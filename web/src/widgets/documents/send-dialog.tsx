import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { toast } from 'sonner';
import { wentThrough } from '#shared/batches/batch';
import { refreshTopics } from '../../lib/queries';
import { Button } from '../../ui/button';
import { ConfirmDialog, Dialog, DialogActions } from '../../ui/dialog';
import { BatchProgress } from '../batches/batch-progress';
import { useBatchRun, type WantedBatch } from '../batches/use-batch-run';

interface Props {
  title: string;
  confirmLabel: string;
  command: WantedBatch['command'];
  onClose(): void;
  children: ReactNode;
}

/** Confirms a send, follows its batch, and stays open if any e-mail did not leave. */
export function SendDialog({ onClose, ...props }: Props) {
  // What is confirmed is what the dialog opened with, whatever is refetched behind it.
  const [{ title, confirmLabel, command, children }] = useState(props);
  const { run, running } = useBatchRun();
  const send = useMutation({
    networkMode: 'always',
    mutationFn: () => run({ command }),
    onSettled: () => refreshTopics(['invoice-mail']),
    onSuccess: (ended) => {
      if (!wentThrough(ended)) return;
      const { succeeded, skipped } = ended.counts;
      const sent = `${succeeded} ${succeeded === 1 ? 'e-mail' : 'e-mails'} sent`;
      toast.success(skipped > 0 ? `${sent}, and ${skipped} had been sent before` : sent);
      onClose();
    },
  });

  const batch = send.data ?? running;
  if (batch) {
    return (
      <Dialog title={title} onClose={onClose}>
        <BatchProgress batch={batch} />
        <DialogActions>
          <Button onClick={onClose}>Done</Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <ConfirmDialog
      title={title}
      confirmLabel={confirmLabel}
      busy={send.isPending}
      error={send.error}
      onConfirm={() => send.mutate()}
      onClose={onClose}
    >
      {children}
    </ConfirmDialog>
  );
}
