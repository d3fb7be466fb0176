import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { MINUTE } from '#shared/time/durations';
import {
  getClientTimeline,
  getLineTimeline,
  type EntryKind,
  type TimelinePage,
} from '#shared/timeline/contracts';
import { callApi } from '../../lib/api';

/** For a line, `clientId` is who has it. */
export type TimelineOf =
  | { serviceLineNumber: string; clientId: string | null }
  | { serviceLineNumber?: undefined; clientId: string };

/** A request searches two weeks of a line's outages, so a quiet line takes several to fill a page. */
const MAX_REQUESTS = 4;
const ENOUGH_ENTRIES = 5;

function request(of: TimelineOf, page: { kind?: EntryKind; cursor?: string }) {
  return of.serviceLineNumber === undefined
    ? callApi(getClientTimeline, { clientId: of.clientId, ...page })
    : callApi(getLineTimeline, { serviceLineNumber: of.serviceLineNumber, ...page });
}

async function readPage(of: TimelineOf, kind?: EntryKind, cursor?: string): Promise<TimelinePage> {
  let page = await request(of, { kind, cursor });
  for (let made = 1; made < MAX_REQUESTS; made++) {
    if (!page.nextCursor || page.items.length >= ENOUGH_ENTRIES) break;
    const older = await request(of, { kind, cursor: page.nextCursor });
    page = { ...older, items: [...page.items, ...older.items] };
  }
  return page;
}

export function useTimeline(of: TimelineOf, kind: EntryKind | undefined) {
  const operation = of.serviceLineNumber === undefined ? getClientTimeline : getLineTimeline;
  return useInfiniteQuery({
    queryKey: [operation.id, of, kind],
    queryFn: ({ pageParam }) => readPage(of, kind, pageParam || undefined),
    initialPageParam: '',
    getNextPageParam: (page) => page.nextCursor,
    meta: { topics: operation.topics },
    refetchInterval: 5 * MINUTE,
    placeholderData: keepPreviousData,
  });
}
