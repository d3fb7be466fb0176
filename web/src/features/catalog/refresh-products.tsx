import { useIsMutating, useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { toast } from 'sonner';
import { listProducts, syncProducts } from '#shared/catalog/contracts';
import { isOpen, type Job } from '#shared/jobs/job';
import { SECOND } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { refreshTopics } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Button } from '../../ui/button';

const mutationKey = [syncProducts.id];

async function syncAndWait(): Promise<Job[]> {
  let { syncs } = await callApi(syncProducts, {});
  for (let wait = SECOND / 2; syncs.some(isOpen); wait = Math.min(2 * wait, 3 * SECOND)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    ({ syncs } = await callApi(listProducts, {}));
  }
  await refreshTopics(['catalog']);
  return syncs;
}

function tellOutcome(syncs: Job[]): void {
  const error = syncs.find((sync) => sync.error)?.error;
  if (error) toastError('Failed to refresh product data from Starlink API', error);
  else if (syncs.some((sync) => sync.progress?.total === 0))
    toast.warning('No products found in the Starlink API response');
  else toast.success('Product data refreshed successfully from Starlink API');
}

export function RefreshProducts() {
  const refresh = useMutation({
    mutationKey,
    mutationFn: syncAndWait,
    networkMode: 'always',
    onSuccess: tellOutcome,
    onError: (error) => toastError('Failed to refresh product data', error),
  });
  const isBusy = useIsMutating({ mutationKey }) > 0;
  return (
    <Button icon={RefreshCw} busy={isBusy} onClick={() => refresh.mutate()}>
      Refresh from Starlink API
    </Button>
  );
}
