import { useMutation } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { toast } from 'sonner';
import { listRouterConfigs, type ConfigRow } from '#shared/routers/list-contracts';
import { MINUTE } from '#shared/time/durations';
import { callApi } from '../../lib/api';
import { formatCount, formatDateTime } from '../../lib/format';
import { useRead } from '../../lib/queries';
import { toastError } from '../../lib/toasts';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { PagedTable } from '../../ui/paged-table';
import { syncConfigs } from './sync-configs';

const PAGE_SIZE = 10;

const COLUMNS: Column<ConfigRow>[] = [
  { header: 'Config ID', cell: ({ configId }) => <CopyId id={configId} /> },
  {
    header: 'Nickname',
    cell: ({ nickname, isDefault }) => (
      <span className="flex items-center gap-1.5 whitespace-nowrap">
        {nickname ?? 'Unnamed'}
        {isDefault && <Badge tone="info">Default</Badge>}
      </span>
    ),
  },
  { header: 'Account Number', cell: ({ accountNumber }) => <CopyId id={accountNumber} /> },
  {
    header: 'Last Synced',
    cell: ({ syncedAt }) => <span className="whitespace-nowrap">{formatDateTime(syncedAt)}</span>,
  },
  {
    header: 'Networks',
    cell: ({ ssids }) => (
      <span className="flex flex-wrap gap-1 text-muted">
        {ssids.length === 0 ? 'No networks' : ssids.map((ssid) => <Badge key={ssid}>{ssid}</Badge>)}
      </span>
    ),
  },
  {
    header: 'Owner',
    cell: ({ ownerName }) => (
      <div className="whitespace-nowrap">
        {ownerName ?? <span className="text-muted">Staff</span>}
      </div>
    ),
  },
  { header: 'Routers', align: 'right', cell: ({ routerCount }) => formatCount(routerCount) },
];

export function FetchConfigsButton() {
  const sync = useMutation({
    mutationFn: () => syncConfigs(),
    onSuccess: (total) => toast.success(`Retrieved ${formatCount(total)} router configurations.`),
    onError: (error) => toastError('Failed to fetch router configurations', error),
  });
  return (
    <Button icon={RefreshCw} busy={sync.isPending} onClick={() => sync.mutate()}>
      Fetch Latest Configs
    </Button>
  );
}

export function ExportConfigsButton({ search }: { search: string }) {
  return (
    <ExportButton
      name="router-configurations"
      fetchPage={(paging) => callApi(listRouterConfigs, { search, ...paging })}
      columns={{
        'Config ID': (row) => row.configId,
        Nickname: (row) => row.nickname,
        'Account Number': (row) => row.accountNumber,
        'Last Synced': (row) => row.syncedAt,
        Networks: (row) => row.ssids.join(', '),
        Owner: (row) => row.ownerName,
        Routers: (row) => row.routerCount,
      }}
    />
  );
}

export function useConfigList(page: number, search = '') {
  return useRead(
    listRouterConfigs,
    { page, search, limit: PAGE_SIZE },
    { keepPrevious: true, pollMs: 5 * MINUTE },
  );
}

interface ConfigListProps {
  query: ReturnType<typeof useConfigList>;
  isSearching?: boolean;
  onPage(page: number): void;
}

export function ConfigList({ query, isSearching, onPage }: ConfigListProps) {
  return (
    <PagedTable
      query={query}
      errorTitle="Error Loading Configurations"
      loadingText="Loading configurations..."
      label="Router configurations"
      columns={COLUMNS}
      rowKey={(config) => `${config.accountNumber} ${config.configId}`}
      empty={
        isSearching
          ? 'No matching configurations found.'
          : 'No router configurations found. Use the "Fetch Latest Configs" button to retrieve them.'
      }
      noun="configurations"
      pageSize={PAGE_SIZE}
      onPaging={({ page }) => onPage(page)}
    />
  );
}
