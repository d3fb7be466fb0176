import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { toast } from 'sonner';
import { getFleetHealth, syncFleet } from '#shared/fleet/contracts';
import { isOpen } from '#shared/jobs/job';
import { SECOND } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { refreshTopics } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

const id = 'fleet-refresh';

/** Starts or joins a sync and follows it to its end. Resolves to why it failed, if it did. */
async function syncAndWait(): Promise<string | null> {
  toast.loading('Refreshing map...', { id });
  let { syncs } = await callApi(syncFleet, {});
  for (let wait = SECOND / 2; syncs.some(isOpen); wait = Math.min(2 * wait, 3 * SECOND)) {
    const step = syncs.find(isOpen)?.progress;
    const description =
      step && `${step.label}: ${formatCount(step.done)} of ${formatCount(step.total)}`;
    toast.loading('Fetching latest data from Starlink...', { id, description });
    await new Promise((resolve) => setTimeout(resolve, wait));
    ({ syncs } = await callApi(getFleetHealth, {}));
  }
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
