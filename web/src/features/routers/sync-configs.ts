import { isOpen } from '#shared/jobs/job';
import { getRouterConfigSync, syncRouterConfigs } from '#shared/routers/contracts';
import { SECOND } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { refreshTopics } from '../../lib/queries';

/** Starts or joins a config sync and follows it to its end. Resolves to the number of configs. */
export async function syncConfigs(accountNumber?: string): Promise<number> {
  let state = await callApi(syncRouterConfigs, { accountNumber });
  for (let wait = SECOND / 4; state.syncs.some(isOpen); wait = Math.min(2 * wait, 3 * SECOND)) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    state = await callApi(getRouterConfigSync, { accountNumber });
  }
  await refreshTopics(['routers']);
  const failure = state.syncs.find((sync) => sync.error)?.error;
  if (failure) throw new Error(failure);
  return state.total;
}
