import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { toast } from 'sonner';
import { getFleetHealth, syncFleet } from '#shared/fleet/contracts';
import type { Job } from '#shared/jobs/job';
import { callApi } from '../../lib/api';
import { followSyncs } from '../../lib/follow-syncs';
import { formatCount } from '../../lib/format';
import { refreshTopics } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

const id = 'fleet-refresh';

function showProgress({ progress }: Job): void {
  const description =
    progress &&
    `${progress.label}: ${formatCount(progress.done)} of ${formatCount(progress.total)}`;
  toast.loading('Fetching latest data from Starlink...', { id, description });
}

/** Starts or joins a sync and follows it to its end. Resolves to why it failed, if it did. */
async function syncAndWait(): Promise<string | null> {
  toast.loading('Refreshing map...', { id });
  const { syncs } = await followSyncs(
    await callApi(syncFleet, {}),
    () => callApi(getFleetHealth, {}),
    showProgress,
  );
  await refreshTopics(['lines', 'jobs']);
  return syncs.find((sync) => sync.error)?.error ?? null;
}

export function RefreshButton() {
  const refresh = useMutation({
    mutationFn: syncAndWait,
    onSuccess: (syncError) => {
      if (syncError) toastError('Failed to sync with Starlink API', syncError);
      else toast.success('Map and data refreshed successfully');
    },
    onError: (error) => toastError('Failed to refresh data', error),
    onSettled: () => toast.dismiss(id),
  });
  return (
    <Button icon={RefreshCw} busy={refresh.isPending} onClick={() => refresh.mutate()}>
      Refresh
    </Button>
  );
}
