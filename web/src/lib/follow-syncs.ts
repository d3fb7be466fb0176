import { isOpen, type Job } from '#shared/jobs/job';
import { SECOND } from '#shared/time/durations';

/** Rereads `state`, ever less often, until none of its syncs is open. */
export async function followSyncs<State extends { syncs: Job[] }>(
  state: State,
  reread: () => Promise<State>,
  onOpen?: (sync: Job) => void,
): Promise<State> {
  for (let wait = SECOND / 4; ; wait = Math.min(2 * wait, 3 * SECOND)) {
    const open = state.syncs.find(isOpen);
    if (!open) return state;
    onOpen?.(open);
    await new Promise((resolve) => setTimeout(resolve, wait));
    state = await reread();
  }
}
