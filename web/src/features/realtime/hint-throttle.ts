import type { Topic } from '#shared/realtime/topics';
import { SECOND } from '#shared/time/durations';

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Refreshes for the first hint at once, and for later ones together, a second apart. Topics are
 * kept while `isHeld`; the next call releases them.
 */
export function throttleHints(refresh: (topics: Topic[]) => Promise<void>, isHeld: () => boolean) {
  const waiting = new Set<Topic>();
  let isBusy = false;

  return async (topics: readonly Topic[]): Promise<void> => {
    for (const topic of topics) waiting.add(topic);
    if (isBusy) return;
    isBusy = true;
    while (waiting.size > 0 && !isHeld()) {
      const due = [...waiting];
      waiting.clear();
      // A refresh cancels the one before, so on a slow link a run of hints would show nothing.
      await Promise.all([pause(SECOND), Promise.race([refresh(due), pause(5 * SECOND)])]);
    }
    isBusy = false;
  };
}
