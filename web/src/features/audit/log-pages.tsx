import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import type { Operation } from '#shared/api/operation';
import { MINUTE } from '#shared/time/durations';
import { formatDateTime } from '../../lib/format';
import { Button } from '../../ui/button';

interface LogPage<Item> {
  items: Item[];
  nextCursor: string | null;
  searchedBackTo: string | null;
}

/** The pages of a view of the log that have been fetched so far, as one list. */
export function useLogPages<Item>(
  operation: Operation,
  filter: object,
  fetchPage: (cursor: string) => Promise<LogPage<Item>>,
) {
  return useInfiniteQuery({
    queryKey: [operation.id, filter],
    queryFn: ({ pageParam }) => fetchPage(pageParam),
    initialPageParam: '',
    getNextPageParam: (page) => page.nextCursor,
    select: ({ pages }) => ({
      items: pages.flatMap((page) => page.items),
      searchedBackTo: pages.at(-1)?.searchedBackTo ?? null,
    }),
    meta: { topics: operation.topics },
    refetchInterval: MINUTE,
    staleTime: 0,
    placeholderData: keepPreviousData,
  });
}

/** Says how far back the list reaches, since a search stops before the end of a long log. */
export function OlderEntries<Item>({ query }: { query: ReturnType<typeof useLogPages<Item>> }) {
  if (!query.data?.searchedBackTo) return null;
  return (
    <div className="flex flex-wrap items-center justify-between gap-2 text-muted">
      Searched back to {formatDateTime(query.data.searchedBackTo)}
      <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
        Show older
      </Button>
    </div>
  );
}
