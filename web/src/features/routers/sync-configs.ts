import { getRouterConfigSync, syncRouterConfigs } from '#shared/routers/list-contracts';
import { callApi } from '../../lib/api';
import { followSyncs } from '../../lib/follow-syncs';
import { refreshTopics } from '../../lib/queries';

/** Starts or joins a config sync and follows it to its end. Resolves to the number of configs. */
export async function syncConfigs(accountNumber?: string): Promise<number> {
  const state = await followSyncs(await callApi(syncRouterConfigs, { accountNumber }), () =>
    callApi(getRouterConfigSync, { accountNumber }),
  );
  await refreshTopics(['routers']);
  const failure = state.syncs.find((sync) => sync.error)?.error;
  if (failure) throw new Error(failure);
  return state.total;
}
