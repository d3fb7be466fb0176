import { RefreshCw } from 'lucide-react';
import { listPools, syncPools } from '#shared/pools/contracts';
import { callApi } from '../../lib/api';
import { followSyncs } from '../../lib/follow-syncs';
import { useCommand } from '../../lib/queries';
import { Button } from '../../ui/button';

async function syncAndWait() {
  const reread = () => callApi(listPools, { limit: 1 });
  const { syncs } = await followSyncs(await callApi(syncPools, {}), reread);
  const error = syncs.find((sync) => sync.error)?.error;
  if (error) throw new Error(error);
  return { syncs };
}

export function useRefreshPools() {
  return useCommand(syncPools, { failure: 'Failed to refresh the pools' }, syncAndWait);
}

export function RefreshPools({ refresh }: { refresh: ReturnType<typeof useRefreshPools> }) {
  return (
    <Button icon={RefreshCw} busy={refresh.isPending} onClick={() => refresh.mutate({})}>
      Refresh
    </Button>
  );
}
