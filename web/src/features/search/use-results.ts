import { findAnything, findSpareKits } from '#shared/search/contracts';
import { usePages } from '../../lib/pages';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { useActions } from '../../lib/use-actions';
import { actionGroup, kitGroup, pageGroup, recordGroups, type Group } from './results';

/** Fewer characters would match most serials. */
const MIN_KIT_SEARCH = 3;

const hasResults = (group: Group) => group.results.length > 0;

/** What `search` finds, the likeliest group first. Once `isSettled`, the first result stays first. */
export function useResults(search: string) {
  const found = useRead(findAnything, { search }, { staleMs: 0, keepPrevious: true });
  const wantsKits = useCanCall(findSpareKits) && search.length >= MIN_KIT_SEARCH;
  const kits = useRead(findSpareKits, { search }, { enabled: wantsKits, staleMs: 0 });
  const pages = usePages();
  const actions = useActions();

  const records = found.data ? recordGroups(found.data) : [];
  const ranked = [...records, pageGroup(pages, search), actionGroup(actions, search)]
    .filter(hasResults)
    .sort((a, b) => a.fit - b.fit);
  // Kits come from Starlink and may be slow, so they go last and hold nothing else up.
  const spares = kits.data ? [kitGroup(kits.data)].filter(hasResults) : [];
  const isWaitingForKits = ranked.length === 0 && kits.isLoading;
  return {
    groups: [...ranked, ...spares],
    isSettled: !found.isPending && !found.isPlaceholderData && !isWaitingForKits,
    error: found.isPaused ? 'This device is offline' : found.error?.message,
    mayLackKits: kits.isError || kits.data?.isComplete === false,
  };
}
