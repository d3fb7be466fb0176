import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import * as z from 'zod';
import { listRouters, routerSortSchema, type RouterRow } from '#shared/routers/list-contracts';
import { SECOND } from '#shared/time/durations';
import { useAddressState } from '../../lib/address-state';
import { callApi } from '../../lib/api';
import { formatCount } from '../../lib/format';
import { listAddress, orderAddress } from '../../lib/list-address';
import { paths } from '../../lib/paths';
import { useRead } from '../../lib/queries';
import { ActionMenu } from '../../ui/action-menu';
import { CopyId } from '../../ui/copy-id';
import type { Column } from '../../ui/data-table';
import { ExportButton } from '../../ui/export-button';
import { StatusBadge } from '../../widgets/lines/status-badge';
import { Page } from '../../ui/page';
import { PagedTable } from '../../ui/paged-table';
import { SearchBox } from '../../ui/search-box';
import { AllConfigsSection } from './all-configs-section';
import { AssignDialog } from './assign-dialog';
import type { ConfigTarget } from './create-dialog';
import { LineLink } from './line-link';
import { RemoveDialog } from './remove-dialog';
import { SelectionBar } from './selection-bar';

const addressSchema = z.object({
  ...listAddress(50),
  sort: routerSortSchema.catch('lineNickname'),
  order: orderAddress,
});

const NONE = <span className="text-muted">None</span>;

const COLUMNS: Column<RouterRow, z.infer<typeof routerSortSchema>>[] = [
  { header: 'Service Line Nickname', sort: 'lineNickname', cell: (row) => <LineLink row={row} /> },
  { header: 'Router ID', sort: 'routerId', cell: (row) => <CopyId id={row.routerId} /> },
  {
    header: 'Router Nickname',
    sort: 'nickname',
    cell: (row) => <span className="whitespace-nowrap">{row.nickname ?? NONE}</span>,
  },
  {
    header: 'Config ID',
    sort: 'configId',
    cell: (row) => (row.configId ? <CopyId id={row.configId} /> : NONE),
  },
  { header: 'Status', sort: 'status', cell: (row) => <StatusBadge status={row.status} /> },
];

export function RoutersPage() {
  const navigate = useNavigate();
  const [{ pageSize, ...address }, update] = useAddressState(addressSchema);
  const query = useRead(
    listRouters,
    { ...address, limit: pageSize },
    { keepPrevious: true, pollMs: 45 * SECOND },
  );
  // Whole rows, as a selection outlives the page and search that it was made on.
  const [selected, setSelected] = useState<RouterRow[]>([]);
  const [assigning, setAssigning] = useState<ConfigTarget | null>(null);
  const [removing, setRemoving] = useState<RouterRow | null>(null);

  const select = (ids: Set<string>) => {
    const seen = new Map(
      [...selected, ...(query.data?.items ?? [])].map((row) => [row.routerId, row]),
    );
    setSelected([...seen.values()].filter((row) => ids.has(row.routerId)));
  };
  const actions = (row: RouterRow) => (
    <ActionMenu
      label={`Actions for router ${row.routerId}`}
      items={[
        {
          label: 'Assign Router Config',
          onSelect: () => setAssigning({ ...row, routerIds: [row.routerId] }),
        },
        {
          label: 'Edit Router Config',
          disabled: !row.configId,
          onSelect: () => void navigate(paths.routerConfig(row.routerId)),
        },
        {
          label: 'Remove Config',
          disabled: !row.configId,
          isDangerous: true,
          onSelect: () => setRemoving(row),
        },
      ]}
    />
  );

  return (
    <Page
      title="Router Configurations"
      actions={
        <ExportButton
          name="routers"
          fetchPage={(paging) => callApi(listRouters, { ...address, ...paging })}
          columns={{
            'Service Line Nickname': (row) => row.lineNickname,
            'Service Line Number': (row) => row.serviceLineNumber,
            'Router ID': (row) => row.routerId,
            'Router Nickname': (row) => row.nickname,
            'Config ID': (row) => row.configId,
            Status: (row) => row.status,
          }}
        />
      }
      back={{ to: paths.configs, label: 'Back to Configurations' }}
      description={query.data && `Total Routers: ${formatCount(query.data.fleetTotal)}`}
    >
      <AllConfigsSection />
      <div className="flex flex-wrap items-center justify-between gap-2">
        <SearchBox
          value={address.search}
          onChange={(search) => update({ search })}
          placeholder="Search routers..."
        />
        <SelectionBar selected={selected} onAssign={setAssigning} onClear={() => setSelected([])} />
      </div>
      <PagedTable
        query={query}
        errorTitle="Error Loading Router Configurations"
        loadingText="Loading router configurations..."
        label="Routers"
        columns={[...COLUMNS, { header: 'Actions', align: 'right', cell: actions }]}
        rowKey={(row) => row.routerId}
        sorting={{ ...address, onChange: (next) => update(next) }}
        selection={{
          keys: new Set(selected.map((row) => row.routerId)),
          onChange: select,
          labelOf: (row) => `router ${row.routerId}`,
        }}
        empty={address.search ? 'No matching routers found.' : 'No router configurations found.'}
        noun="routers"
        pageSize={pageSize}
        onPaging={update}
      />
      {assigning && (
        <AssignDialog
          target={assigning}
          onDone={() => {
            setSelected(selected.filter((row) => !assigning.routerIds.includes(row.routerId)));
            setAssigning(null);
          }}
          onClose={() => setAssigning(null)}
        />
      )}
      {removing && <RemoveDialog router={removing} onClose={() => setRemoving(null)} />}
    </Page>
  );
}
