import { useMutation } from '@tanstack/react-query';
import { Check, Plus, RefreshCw } from 'lucide-react';
import { useEffect, useState } from 'react';
import { ApiError } from '#shared/api/errors';
import { assignRouterConfig, OTHER_CLIENTS_CONFIG } from '#shared/routers/contracts';
import {
  listRouterConfigs,
  type ConfigRow,
  syncRouterConfigs,
} from '#shared/routers/list-contracts';
import { isTooLongForNickname, looksTruncated } from '#shared/routers/nickname';
import { refreshTopics, useCommand, useRead } from '../../lib/queries';
import { useCanCall } from '../../lib/session';
import { toastError } from '../../lib/toasts';
import { Badge } from '../../ui/badge';
import { Button } from '../../ui/button';
import { DataTable, type Column } from '../../ui/data-table';
import { ConfirmDialog, Dialog, DialogActions } from '../../ui/dialog';
import { Notice } from '../../ui/notice';
import { Pagination } from '../../ui/pagination';
import { QueryState } from '../../ui/query-state';
import { SearchBox } from '../../ui/search-box';
import { CreateDialog, replacementWarning, type ConfigDialogProps } from './create-dialog';
import { syncConfigs } from './sync-configs';

const PAGE_SIZE = 50;

function ConfigName({ config }: { config: ConfigRow }) {
  return (
    <div className="py-0.5">
      <div className="flex flex-wrap items-center gap-1.5">
        {config.nickname ?? 'Unnamed Config'}
        {looksTruncated(config.nickname ?? '') && <Badge>Truncated</Badge>}
        {config.isDefault && <Badge tone="info">Default</Badge>}
        {config.turnsWifiOff && <Badge tone="warn">WiFi off</Badge>}
      </div>
      <p className="font-mono text-[11px] text-muted wrap-anywhere sm:hidden">{config.configId}</p>
      {config.ownerName && <p className="text-xs text-muted">Belongs to {config.ownerName}</p>}
    </div>
  );
}

/** Staff fetch the account's configs from Starlink. A client user rereads the portal. */
function useConfigRefresh(accountNumber: string) {
  const canSync = useCanCall(syncRouterConfigs);
  const refresh = useMutation({
    mutationFn: async () => {
      await (canSync ? syncConfigs(accountNumber) : refreshTopics(['routers']));
    },
    onError: ({ message }) =>
      toastError(
        'Sync Error',
        `Failed to sync router configurations in the background. ${message}`,
      ),
  });
  const { mutate } = refresh;
  useEffect(() => mutate(), [mutate]);
  return refresh;
}

export function AssignDialog({ target, onDone, onClose }: ConfigDialogProps) {
  const [{ search, page }, setList] = useState({ search: '', page: 1 });
  const [selected, setSelected] = useState<ConfigRow | null>(null);
  const [isCreating, setCreating] = useState(false);
  const refresh = useConfigRefresh(target.accountNumber);
  const query = useRead(
    listRouterConfigs,
    { forLine: target.serviceLineNumber, search, page, limit: PAGE_SIZE },
    { keepPrevious: true },
  );
  const assign = useCommand(assignRouterConfig, {
    success: 'Router configuration assigned successfully.',
  });
  const [warning, setWarning] = useState<string | null>(null);
  const onError = (error: Error) => {
    if (error instanceof ApiError && error.code === OTHER_CLIENTS_CONFIG) setWarning(error.message);
    else toastError('Failed to assign router configuration', error);
  };
  const send = (ifOtherClients: 'warn' | 'refuse') => {
    if (!selected) return;
    setWarning(null);
    const input = { configId: selected.configId, routerIds: target.routerIds, ifOtherClients };
    assign.mutate(input, { onSuccess: onDone, onError });
  };

  const selectButton = (config: ConfigRow) => {
    const isSelected = config.configId === selected?.configId;
    return (
      <Button
        variant={isSelected ? 'primary' : 'secondary'}
        icon={isSelected ? Check : undefined}
        onClick={() => setSelected(isSelected ? null : config)}
      >
        {isSelected ? 'Selected' : 'Select'}
      </Button>
    );
  };
  const columns: Column<ConfigRow>[] = [
    { header: 'Router Nickname', cell: (config) => <ConfigName config={config} /> },
    {
      header: 'Config ID',
      cell: ({ configId }) => <span className="font-mono text-xs wrap-anywhere">{configId}</span>,
    },
    { header: 'Action', align: 'right', cell: selectButton },
  ];

  return (
    <Dialog
      title="Assign Router Configuration"
      description={replacementWarning(target)}
      width={700}
      onClose={onClose}
    >
      <div className="flex flex-wrap gap-2">
        <SearchBox
          value={search}
          onChange={(text) => setList({ search: text, page: 1 })}
          placeholder="Search by router nickname or config ID..."
          className="min-w-0 flex-1 basis-64"
        />
        <Button icon={RefreshCw} busy={refresh.isPending} onClick={() => refresh.mutate()}>
          {refresh.isPending ? 'Syncing...' : 'Refresh Configs'}
        </Button>
      </div>
      {isTooLongForNickname(target.lineNickname ?? '') && (
        <p className="text-xs text-muted">
          {
            'Note: Router nicknames are limited to 30 characters. Long service line names will be automatically truncated.'
          }
        </p>
      )}
      <QueryState
        query={query}
        errorTitle="Error Loading Configurations"
        loadingText="Loading configurations..."
      >
        {(list) => (
          <>
            {/* On a phone the id goes under the nickname, which leaves room for the button. */}
            <div className="max-h-[300px] overflow-y-auto rounded-lg border *:border-0 max-sm:[&_tr>:nth-child(2)]:hidden">
              <DataTable
                label="Configurations"
                columns={columns}
                rows={list.items}
                rowKey={(config) => config.configId}
                empty={
                  search
                    ? 'No matching configurations found.'
                    : 'No configurations available. Please create a configuration first.'
                }
              />
            </div>
            {list.total > PAGE_SIZE && (
              <Pagination
                page={list.page}
                pageSize={PAGE_SIZE}
                total={list.total}
                noun="configurations"
                onPage={(next) => setList({ search, page: next })}
              />
            )}
          </>
        )}
      </QueryState>
      {selected?.turnsWifiOff && (
        <Notice tone="warn" title="This configuration turns WiFi off">
          It has bypass mode on or every band off. Undoing that can take a site visit.
        </Notice>
      )}
      <DialogActions>
        <Button icon={Plus} onClick={() => setCreating(true)} className="mr-auto max-sm:w-full">
          Create New Router Config
        </Button>
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          disabled={!selected}
          busy={assign.isPending}
          onClick={() => send('refuse')}
        >
          {assign.isPending ? 'Assigning...' : 'Assign Configuration'}
        </Button>
      </DialogActions>
      {warning && (
        <ConfirmDialog
          title="Use another client's configuration?"
          description={warning}
          confirmLabel="Assign Anyway"
          isDangerous
          onConfirm={() => send('warn')}
          onClose={() => setWarning(null)}
        />
      )}
      {isCreating && (
        <CreateDialog
          target={target}
          onDone={onDone}
          onClose={() => {
            setCreating(false);
            void query.refetch();
          }}
        />
      )}
    </Dialog>
  );
}
