import { useMutation } from '@tanstack/react-query';
import { MailWarning, Plus, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import * as z from 'zod';
import {
  submitRequest,
  listRequests,
  requestStatusSchema,
  type RequestSummary,
} from '#shared/requests/contracts';
import type { RequestType } from '#shared/requests/messages';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { listAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { useNewDialog } from '../../lib/use-new-dialog';
import { Button, buttonClass } from '../../ui/button';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { EmptyState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { NewRequestDialog } from './new-request-dialog';
import { PartialSearchNotice } from './partial-search-notice';
import { RejectedMessagesDialog } from './rejected-messages-dialog';
import { PriorityBadge, RequestStatusBadge, STATUSES } from './request-badges';
import { EXPORT_COLUMNS, factsOf, KINDS } from './request-kinds';
import { workflowPath } from '../../lib/request-paths';

const addressSchema = z.object({
  ...listAddress(10),
  status: z.enum(['all', ...requestStatusSchema.options]).catch('all'),
});

function LineCell({ row }: { row: RequestSummary }) {
  const { 'Service Line': line, Name, Client } = factsOf(row);
  return (
    <div className="max-w-64 min-w-32 wrap-break-word">
      {Name && <p className="line-clamp-2">{Name}</p>}
      <div className="line-clamp-2">{line}</div>
      {Client && <p className="truncate text-xs text-muted">{Client}</p>}
    </div>
  );
}

function factColumn(header: string): Column<RequestSummary> {
  if (header === 'Service Line') return { header, cell: (row) => <LineCell row={row} /> };
  const cell = (row: RequestSummary) =>
    header === 'Priority' ? (
      <PriorityBadge priority={row.priority} />
    ) : (
      <div className="line-clamp-2 max-w-64 min-w-32 wrap-break-word">
        {factsOf(row)[header] || '—'}
      </div>
    );
  return { header, cell };
}

const LAST_COLUMNS: Column<RequestSummary>[] = [
  {
    header: 'Status',
    cell: (row) => (
      <div className="py-1">
        <RequestStatusBadge request={row} />
        {row.error && (
          <p title={row.error} className="mt-1 line-clamp-2 w-56 text-xs wrap-anywhere text-bad">
            {row.error}
          </p>
        )}
      </div>
    ),
  },
  {
    header: 'Created',
    cell: (row) => <DateTime at={row.createdAt} />,
  },
  {
    header: 'View',
    align: 'right',
    cell: (row) => (
      <Link to={workflowPath(row)} aria-label={`View ${row.requestId}`} className={buttonClass()}>
        View
      </Link>
    ),
  },
];

function RequestList({ type }: { type: RequestType }) {
  const kind = KINDS[type];
  const canManage = useCanCall(submitRequest);
  const [isAdding, setIsAdding] = useNewDialog();
  const [showsRejected, setShowsRejected] = useState(false);
  const [{ search, status, page, pageSize }, update] = useAddressState(addressSchema);
  const filter = { type, search, status: status === 'all' ? undefined : status };
  const query = useRead(
    listRequests,
    { ...filter, page, limit: pageSize },
    {
      keepPrevious: true,
      staleMs: 0,
      pollMs: (data) => (data?.counts.processing ? 5 : 30) * SECOND,
    },
  );
  // A mutation, so that the button is busy for a click and not for each poll.
  const refresh = useMutation({ mutationFn: () => query.refetch() });
  const { counts, rejectedMessages = 0 } = query.data ?? {};
  const chips = requestStatusSchema.options.map((value) => ({
    value,
    label: STATUSES[value].label,
    count: counts?.[value],
  }));
  const total = counts && Object.values(counts).reduce((a, b) => a + b);

  return (
    <Page
      title={kind.title}
      description={kind.description}
      back={{ to: paths.databaseOperations, label: 'Back to Database Operations' }}
      actions={
        <>
          <ExportButton
            name={`${type}-requests`}
            columns={EXPORT_COLUMNS}
            fetchPage={(paging) => callApi(listRequests, { ...filter, ...paging })}
          />
          <Button icon={RefreshCw} busy={refresh.isPending} onClick={() => refresh.mutate()}>
            Refresh
          </Button>
          <Button
            variant="primary"
            icon={Plus}
            disabledReason={!canManage && 'Only admins can create requests'}
            onClick={() => setIsAdding(true)}
          >
            {kind.createLabel}
          </Button>
        </>
      }
    >
      <div className="flex flex-wrap items-center gap-2">
        <SearchBox
          value={search}
          onChange={(next) => update({ search: next })}
          placeholder="Search requests..."
        />
        <FilterButtons
          label="Status"
          options={[{ value: 'all' as const, label: 'All', count: total }, ...chips]}
          value={status}
          onChange={(next) => update({ status: next })}
        />
        <Button
          variant="ghost"
          className="max-sm:-ml-3 sm:ml-auto"
          icon={MailWarning}
          onClick={() => setShowsRejected(true)}
        >
          {`Rejected messages (${formatCount(rejectedMessages)})`}
        </Button>
      </div>
      <PagedTable
        query={query}
        errorTitle={kind.listFailure}
        summary={({ isSearchPartial }) => isSearchPartial && <PartialSearchNotice />}
        label={kind.title}
        columns={[...kind.columns.map(factColumn), ...LAST_COLUMNS]}
        rowKey={(row) => row.requestId}
        empty={
          <EmptyState title={kind.empty}>
            {status === 'all' && !search
              ? 'They appear here as your business system sends them, or an admin creates them.'
              : 'None matches the search and status.'}
          </EmptyState>
        }
        noun="requests"
        pageSize={pageSize}
        pageSizes={[10, 20, 50]}
        onPaging={update}
      />
      {isAdding && canManage && <NewRequestDialog type={type} onClose={() => setIsAdding(false)} />}
      {showsRejected && <RejectedMessagesDialog onClose={() => setShowsRejected(false)} />}
    </Page>
  );
}

export function requestListPage(type: RequestType) {
  return () => <RequestList type={type} />;
}
