import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { listLines, type LineFilter, type LineSummary } from '#shared/fleet/contracts';
import { SECOND } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { unlessHinted } from '../../lib/hinted-polling';
import { Button } from '../../ui/button';
import { EmptyState, QueryState } from '../../ui/query-state';
import { LineCard } from './line-card';

export const STATUS_POLL_MS = 30 * SECOND;

export function useLines(filter: Partial<LineFilter>) {
  return useInfiniteQuery({
    queryKey: [listLines.id, 'pages', filter],
    queryFn: ({ pageParam }) => callApi(listLines, { ...filter, cursor: pageParam }),
    initialPageParam: '',
    getNextPageParam: (page) => page.nextCursor,
    meta: { topics: listLines.topics },
    refetchInterval: unlessHinted(STATUS_POLL_MS),
    staleTime: STATUS_POLL_MS,
    placeholderData: keepPreviousData,
  });
}

function groupByClient(lines: LineSummary[]) {
  const groups = new Map<string, { name: string; lines: Map<string, LineSummary> }>();
  for (const line of lines) {
    const id = line.clientId ?? 'none';
    const group = groups.get(id) ?? {
      name: line.clientName ?? 'Unassigned Service Lines',
      lines: new Map(),
    };
    groups.set(id, group);
    group.lines.set(line.serviceLineNumber, line);
  }
  return [...groups];
}

interface LineListProps {
  query: ReturnType<typeof useLines>;
  emptyText: string;
  /** For a page that names the one client itself. */
  hideClientNames?: boolean;
  /** On a wide screen, as high as the map beside it. */
  isBesideMap?: boolean;
  /** Shown at the end of each line's row, or under it on a phone. */
  action?(line: LineSummary): ReactNode;
}

/** Line cards under their clients' names, fetched 50 at a time. */
export function LineList({
  query,
  emptyText,
  hideClientNames,
  isBesideMap,
  action,
}: LineListProps) {
  return (
    <QueryState query={query} errorTitle="Error Loading Status">
      {({ pages }) => {
        const lines = pages.flatMap((page) => page.items);
        const totals = new Map(pages.flatMap((page) => Object.entries(page.groupTotals)));
        return (
          <div
            className={clsx(
              'max-h-[70vh] overflow-y-auto rounded-lg border bg-surface',
              isBesideMap && 'lg:max-h-none lg:min-h-0 lg:flex-1',
            )}
          >
            {lines.length === 0 && <EmptyState title={emptyText} />}
            {groupByClient(lines).map(([id, group]) => (
              <div key={id} role="group" aria-label={group.name}>
                {!hideClientNames && (
                  <div className="sticky top-0 z-1 flex justify-between gap-2 bg-raised px-3 py-1.5 text-xs">
                    <h2 className="truncate font-semibold">{group.name}</h2>
                    <span className="text-muted">{formatCount(totals.get(id) ?? 0)}</span>
                  </div>
                )}
                <ul className="divide-y">
                  {[...group.lines.values()].map((line) => (
                    <li key={line.serviceLineNumber} className="flex items-center">
                      <LineCard line={line} />
                      {action && <div className="pr-1">{action(line)}</div>}
                    </li>
                  ))}
                </ul>
              </div>
            ))}
            {query.hasNextPage && (
              <div className="flex items-center justify-between border-t p-3 text-muted">
                Showing {formatCount(lines.length)} of {formatCount(pages[0]?.total ?? 0)}
                <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
                  Show more
                </Button>
              </div>
            )}
          </div>
        );
      }}
    </QueryState>
  );
}
