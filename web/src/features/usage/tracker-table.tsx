import { RotateCw } from 'lucide-react';
import * as z from 'zod';
import { SECOND } from '#shared/time/durations';
import {
  listUsageTracker,
  refreshLineUsage,
  syncStatusSchema,
  trackerSortSchema,
  type TrackerRow,
  type UsageProgress,
} from '#shared/usage/contracts';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { listAddress } from '../../lib/list-address';
import { useCommand, useRead } from '../../lib/queries';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { Select } from '../../ui/controls';
import type { Column } from '../../ui/data-table';
import { DateTime } from '../../ui/date-time';
import { ExportButton } from '../../ui/export-button';
import { FilterButtons } from '../../ui/filter-buttons';
import { PagedTable } from '../../ui/paged-table';
import { LineLink } from '../../ui/row-link';
import { SearchBox } from '../../ui/search-box';
import { rereadRound, whileLive } from './live-reads';

const STATUSES = {
  pending: { label: 'Pending', tone: 'neutral' },
  processing: { label: 'Processing', tone: 'info' },
  synced: { label: 'Synced', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
} as const;

const SORTS = [
  { value: 'serviceLineNumber', label: 'Sort by service line' },
  { value: 'status', label: 'Sort by status' },
  { value: 'lastSyncedAt', label: 'Sort by last synced' },
  { value: 'failureCount', label: 'Sort by failures' },
] as const;

const addressSchema = z.object({
  ...listAddress(20),
  status: z.enum(['all', ...syncStatusSchema.options]).catch('all'),
  sort: trackerSortSchema.catch('serviceLineNumber'),
});

function RetryButton({ serviceLineNumber }: { serviceLineNumber: string }) {
  const retry = useCommand(refreshLineUsage, {
    success: 'Usage data refreshed successfully',
    failure: 'Sync Failed',
  });
  return (
    <Button
      icon={RotateCw}
      aria-label={`Retry ${serviceLineNumber}`}
      busy={retry.isPending}
      onClick={() => retry.mutate({ serviceLineNumber }, { onSettled: rereadRound })}
    >
      Retry
    </Button>
  );
}

const when = (time: string | null) => (time ? <DateTime at={time} /> : 'Never');

const COLUMNS: Column<TrackerRow>[] = [
  {
    header: 'Service Line',
    cell: (row) => <LineLink line={row} showsNumber />,
  },
  {
    header: 'Status',
    cell: ({ status }) => <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>,
  },
  { header: 'Last Synced', cell: (row) => when(row.lastSyncedAt) },
  { header: 'Last Attempt', cell: (row) => when(row.lastAttemptAt) },
  { header: 'Failures', align: 'right', cell: (row) => row.failureCount },
  {
    header: 'Last Error',
    cell: (row) =>
      row.failureMessage && (
        <div className="flex min-w-72 items-center justify-between gap-3">
          <span className="text-bad wrap-anywhere">{row.failureMessage}</span>
          {row.status === 'failed' && <RetryButton serviceLineNumber={row.serviceLineNumber} />}
        </div>
      ),
  },
];

interface TrackerTableProps {
  accountNumber: string;
  progress: UsageProgress;
  isLive: boolean;
}

export function TrackerTable({ accountNumber, progress, isLive }: TrackerTableProps) {
  const [{ search, page, pageSize, status, sort }, setAddress] = useAddressState(addressSchema);
  const filter = { accountNumber, search, sort, status: status === 'all' ? undefined : status };
  const tracker = useRead(
    whileLive(listUsageTracker, isLive),
    { ...filter, page, limit: pageSize },
    { pollMs: isLive ? 10 * SECOND : undefined, staleMs: 0, keepPrevious: true },
  );
  const filters = [
    { value: 'all' as const, label: 'All', count: progress.total },
    ...syncStatusSchema.options.map((value) => ({
      value,
      label: STATUSES[value].label,
      count: progress.counts[value],
    })),
  ];

  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <div className="mr-auto">
          <FilterButtons
            label="Sync status"
            options={filters}
            value={status}
            onChange={(next) => setAddress({ status: next })}
          />
        </div>
        <Select
          label="Sort"
          options={SORTS}
          value={sort}
          onChange={(next) => setAddress({ sort: next })}
        />
        <SearchBox
          value={search}
          placeholder="Search by service line number..."
          onChange={(next) => setAddress({ search: next })}
        />
        <ExportButton
          name="usage-sync"
          fetchPage={(paging) => callApi(listUsageTracker, { ...filter, ...paging })}
          columns={{
            'Service Line Number': (row) => row.serviceLineNumber,
            Status: (row) => row.status,
            'Last Synced': (row) => row.lastSyncedAt,
            'Last Attempt': (row) => row.lastAttemptAt,
            Failures: (row) => row.failureCount,
            'Last Error': (row) => row.failureMessage,
          }}
        />
      </div>
      <PagedTable
        query={tracker}
        errorTitle="Error loading service lines. Please try again."
        label="Service line progress"
        columns={COLUMNS}
        rowKey={(row) => row.serviceLineNumber}
        empty={progress.total > 0 ? 'No matching service lines found.' : 'No service lines yet.'}
        noun="service lines"
        pageSize={pageSize}
        onPaging={setAddress}
      />
    </>
  );
}
