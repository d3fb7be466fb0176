import * as z from 'zod';
import {
  listOrders,
  orderFilterSchema,
  requestStatusSchema,
  WAITING,
  type RequestStatus,
  type RequestSummary,
} from '#shared/requests/contracts';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { listAddress } from '../../lib/list-address';
import { useRead } from '../../lib/queries';
import { REQUEST_NOUNS, workflowPath } from '../../lib/request-paths';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { FilterButtons } from '../../ui/filter-buttons';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { RowLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { PartialSearchNotice } from './partial-search-notice';
import { RequestStatusBadge, STATUSES } from './request-badges';

const addressSchema = z.object({ ...listAddress(20), show: orderFilterSchema.catch('waiting') });

const COLUMNS: Column<RequestSummary>[] = [
  {
    header: 'Order',
    cell: (row) => (
      <RowLink
        to={workflowPath(row)}
        name={row.lineName ?? row.serviceLineNumber ?? row.requestId}
      />
    ),
  },
  { header: 'Kind', cell: (row) => REQUEST_NOUNS[row.type] },
  { header: 'Client', cell: (row) => row.clientName ?? '—' },
  {
    header: 'Status',
    cell: (row) => (
      <div className="py-1">
        <RequestStatusBadge request={row} />
        {row.error && (
          <p
            title={row.error}
            className="mt-1 line-clamp-2 max-w-md text-xs wrap-anywhere text-bad"
          >
            {row.error}
          </p>
        )}
      </div>
    ),
  },
  { header: 'Created', cell: (row) => <DateTime at={row.createdAt} /> },
];

/** Requests of every kind in one list, opening on those that have not ended. */
export function OrdersPage() {
  const [{ pageSize, ...address }, update] = useAddressState(addressSchema);
  const query = useRead(
    listOrders,
    { ...address, limit: pageSize },
    { keepPrevious: true, staleMs: 0, pollMs: 30 * SECOND },
  );
  const counts = query.data?.counts;
  const countOf = (statuses: RequestStatus[]) =>
    counts && statuses.reduce((sum, status) => sum + counts[status], 0);
  const isPlain = address.show === 'waiting' && address.search === '';
  return (
    <Page title="Orders" description="Activations, unlockings and address changes.">
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox
          value={address.search}
          onChange={(search) => update({ search })}
          placeholder="Search orders..."
        />
        <FilterButtons<z.infer<typeof orderFilterSchema>>
          label="Status"
          value={address.show}
          onChange={(show) => update({ show })}
          options={[
            { value: 'waiting', label: 'Waiting', count: countOf(WAITING) },
            ...(['failed', 'completed', 'cancelled'] as const).map((value) => ({
              value,
              label: STATUSES[value].label,
              count: countOf([value]),
            })),
            { value: 'all', label: 'All', count: countOf(requestStatusSchema.options) },
          ]}
        />
      </div>
      <PagedTable
        query={query}
        errorTitle="Failed to load orders"
        summary={({ isSearchPartial }) => isSearchPartial && <PartialSearchNotice />}
        label="Orders"
        noun="orders"
        columns={COLUMNS}
        rowKey={(row) => row.requestId}
        empty={
          <EmptyState title={isPlain ? 'No orders are waiting' : 'No orders match'}>
            {isPlain && 'An order waits here while it is pending, running or has failed.'}
          </EmptyState>
        }
        pageSize={pageSize}
        pageSizes={[10, 20, 50]}
        onPaging={update}
      />
    </Page>
  );
}
