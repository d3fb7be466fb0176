import { useMutation } from '@tanstack/react-query';
import { toast } from 'sonner';
import { wentThrough } from '#shared/batches/batch';
import { deleteClient, getClient, type CountedClient } from '#shared/clients/contracts';
import { counted } from '../../lib/format';
import { refreshTopics, useRead } from '../../lib/queries';
import { ConfirmDialog } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { BatchProgress } from '../../widgets/batches/batch-progress';
import { fetchBatchItems, useBatchRun } from '../../widgets/batches/use-batch-run';

interface Props {
  client: CountedClient;
  onDeleted(): void;
  onClose(): void;
}

export function DeleteClientDialog({ client, onDeleted, onClose }: Props) {
  const { clientId } = client;
  const { run, running } = useBatchRun();
  const remove = useMutation({
    networkMode: 'always',
    mutationFn: async () => {
      const batch = await run({ command: { type: 'delete_client', clientId } });
      if (wentThrough(batch)) return;
      const [problem] = await fetchBatchItems(batch, ['failed', 'unconfirmed']);
      throw new Error(problem?.message ?? batch.stopReason ?? 'The deletion did not finish');
    },
    onSuccess: () => toast.success('Client deleted successfully'),
    onSettled: () => void refreshTopics(deleteClient.topics),
  });
  // The row that was clicked may be half a minute old.
  const current = useRead(getClient, { clientId }, { staleMs: 0, enabled: remove.isIdle }).data;
  const { lineCount } = current ?? client;
  const userCount = current?.users.length ?? 0;

  const finish = () => {
    onDeleted();
    onClose();
  };
  return (
    <ConfirmDialog
      title="Are you sure?"
      description={`This action cannot be undone. It permanently deletes ${client.name}.`}
      confirmLabel="Delete"
      busyLabel="Deleting..."
      isDangerous
      busy={remove.isPending}
      onConfirm={() => remove.mutate(undefined, { onSuccess: finish })}
      onClose={onClose}
    >
      <p>
        {lineCount === 0
          ? 'It has no service lines.'
          : `Its ${counted(lineCount, 'service line')} will become unassigned. Service and Starlink's billing go on.`}
        {userCount > 0 && ` ${counted(userCount, 'user')} will lose access to it.`}
      </p>
      {running && <BatchProgress batch={running} />}
      {remove.error && (
        <Notice tone="bad" title="Error deleting client">
          {remove.error.message}
        </Notice>
      )}
    </ConfirmDialog>
  );
}
