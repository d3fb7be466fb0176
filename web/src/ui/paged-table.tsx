import type { ReactNode } from 'react';
import { DataTable, type DataTableProps } from './data-table';
import { Pagination } from './pagination';
import { QueryState, type QueryStateProps } from './query-state';

interface ListPage {
  items: unknown[];
  page: number;
  total: number;
}

interface PagedTableProps<List extends ListPage, Sort extends string>
  extends
    Omit<QueryStateProps<List>, 'children'>,
    Omit<DataTableProps<List['items'][number], Sort>, 'rows'> {
  /** What the rows are, in the plural. */
  noun: string;
  pageSize: number;
  /** The choices of rows per page. Without them the size is fixed. */
  pageSizes?: number[];
  onPaging(paging: { page: number; pageSize: number }): void;
  /** Shown above the table once the list has loaded, such as its totals. */
  summary?(list: List): ReactNode;
}

/** A list that the server pages: its loading and error states, its table and its page buttons. */
export function PagedTable<List extends ListPage, Sort extends string>({
  query,
  errorTitle,
  loadingText,
  noun,
  pageSize,
  pageSizes,
  onPaging,
  summary,
  ...table
}: PagedTableProps<List, Sort>) {
  return (
    <QueryState query={query} errorTitle={errorTitle} loadingText={loadingText}>
      {(list) => (
        <>
          {summary?.(list)}
          <DataTable {...table} rows={list.items} />
          <Pagination
            page={list.page}
            total={list.total}
            noun={noun}
            pageSize={pageSize}
            pageSizes={pageSizes}
            onPage={(page) => onPaging({ page, pageSize })}
            onPageSize={pageSizes && ((size) => onPaging({ page: 1, pageSize: size }))}
          />
        </>
      )}
    </QueryState>
  );
}
